// A lit, glossy gel. The field shapes its height, so that a lone ball of any size is a dome.

uniform float u_thickness;
uniform vec2 u_light_side;  // The unit vector within the picture that points to the light's side.
uniform vec2 u_light;       // The unit vector to the light: along that side, and towards the viewer.
uniform float u_roughness;
uniform float u_specular;
uniform float u_rim;
uniform vec2 u_shadow_offset;
uniform float u_shadow_blur;
uniform vec4 u_shadow_color;

// How fast the logarithm of a lone ball's field falls at its edge, for each radius.
float edge_steepness() { return -2.0 * kernel(KERNEL, u_kernel_constants, 1.0).y; }

// Roughly how far inside the edge a point with this field is, in radii.
float depth_at(float field) { return (log2(field) - log2(u_threshold)) * (log(2.0) / edge_steepness()); }

// A pixel's width, in radii of the balls that make up the field there. `field` is the sum's, kept above 0.
float pixel_in_radii(Sum sum, float field) {
  float shrinkage = KERNEL == KERNEL_INVERSE ? u_threshold : KERNEL == KERNEL_INVERSE_SQUARE ? sqrt(u_threshold) : 1.0;
  return clamp(sum.channels[CHANNELS - 1] * shrinkage * (1.0 / field), 1e-9, 1e3);
}

#if SHADOW
#define PROBES
#if WIDE_SHADOW
#define SPARSE_PROBES
#endif

vec2 probe_shift() { return -u_shadow_offset; }

// A drop that is small beside the blur casts a fainter shadow, and one that ends within its kernel's reach.
float read_probe(Sum probe) {
  float field = max(field_of(probe), 1e-30);
  float blur = u_shadow_blur * pixel_in_radii(probe, field);
  float dilution = 1.0 + 0.5 * blur * blur;
  return smoothstep(-1.0, 1.0, depth_at(field) * sqrt(dilution) / blur) / dilution;
}
#endif

// With x towards the light's side. The height is proportional to sqrt(1 - q^2), where q = exp(-depth) is 1 at the edge.
vec3 normal_of(Sum sum, float field, float pixel) {
  float q_squared = exp(-2.0 * depth_at(field));
  vec2 side = u_light_side * (-u_thickness / edge_steepness());
  vec2 lean = mat2(side.x, -side.y, side.yx) * sum.gradient * (q_squared * (1.0 / field));
  return normalize(vec3(lean, pixel * sqrt(1.0001 - q_squared)));
}

// Light enters on one side and gathers inside the other. The thick edge looks through the most gel, and is deepest.
vec3 body(vec3 hue, vec3 n) {
  float depth = clamp(1.25 - 1.15 * n.z + 0.45 * u_light.x * n.x, 0.0, 1.0);
  float away = clamp(0.2 - u_light.x * n.x, 0.0, 1.0) * n.z;
  float gathered = 2.3 * u_rim * away * away;
  vec3 gain = (1.0 - 0.8 * depth + 1.7 * gathered) + hue * (0.5 * depth - 0.9 * gathered);
  return clamp(hue * gain + 0.06 * gathered, 0.0, 1.0);
}

float soft_step(float value, float sharpness) { return clamp(value * sharpness + 0.5, 0.0, 1.0); }

// How much of a studio shows in the surface: a soft box in a pale sky, and a strip light behind the far side.
float reflection(vec3 n, float pixel) {
  vec3 mirrored = 2.0 * n.z * n - vec3(0.0, 0.0, 1.0);
  float ahead = clamp(dot(mirrored.xz, u_light), 0.0, 1.0);
  float sharpness = 1.0 / (1.2 * u_roughness * u_roughness + 4.0 * pixel);

  // The box is long and tapers, so that a straight edge catches some of it at most angles.
  float up = mirrored.x * u_light.y - mirrored.z * u_light.x;
  float box = soft_step(0.36 * ahead - 0.16 - abs(up), sharpness);
  float lit = ahead * ahead * ahead;
  float glare = (box * box * (3.0 - 2.0 * box) * (0.9 + up) * clamp(0.4 * sharpness, 0.0, 1.0) + 0.13) * lit;

  float away = clamp(-n.x, 0.0, 1.0);
  float strip = soft_step(0.17 * away - 0.07 - abs(n.z - 0.42), 2.5 * sharpness) * away * away;
  float grazing = 1.0 - n.z;
  return clamp(u_specular * glare + u_rim * (strip + (0.25 + 0.3 * away) * grazing * grazing * grazing), 0.0, 1.0);
}

vec4 look_at(Sum sum, float probed, vec2 point) {
  float field = max(field_of(sum), u_threshold);
  float pixel = pixel_in_radii(sum, field);
  vec3 n = normal_of(sum, field, pixel);
  vec4 tint = color_of(sum);
  vec4 gel = over(vec4(reflection(n, pixel)), premultiply(vec4(body(unpremultiply(tint), n), tint.a)));
  vec4 drop = gel * share_above(sum, u_threshold);
  return SHADOW == 1 ? over(drop, u_shadow_color * probed) : drop;
}
