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

#if SHADOW
#define PROBES
vec2 probe_shift(Sum sum) { return -u_shadow_offset; }
#endif

// How fast the logarithm of a lone ball's field falls at its edge, for each radius.
float edge_steepness() { return -2.0 * kernel(KERNEL, u_kernel_constants, 1.0).y; }

// Roughly how far inside the edge a point is, in radii.
float depth_of(Sum sum) { return log(max(field_of(sum) * (1.0 / u_threshold), 1e-20)) * (1.0 / edge_steepness()); }

// A pixel's width in radii, of the balls that make up the field there.
float pixel_in_radii(Sum sum) {
  float shrinkage = KERNEL == KERNEL_INVERSE ? u_threshold : KERNEL == KERNEL_INVERSE_SQUARE ? sqrt(u_threshold) : 1.0;
  return clamp(sum.channels[CHANNELS - 1] * shrinkage / max(field_of(sum), 1e-30), 1e-9, 1e3);
}

// With x towards the light's side. The height is proportional to sqrt(1 - q^2), where q = exp(-depth) is 1 at the edge.
vec3 normal_of(Sum sum) {
  float q_squared = exp(-2.0 * max(depth_of(sum), 0.0));
  float scale = q_squared * (u_thickness / edge_steepness()) / (pixel_in_radii(sum) * max(field_of(sum), u_threshold));
  vec2 lean = clamp(sum.gradient * -scale, -1e9, 1e9);
  return normalize(vec3(mat2(u_light_side.x, -u_light_side.y, u_light_side.yx) * lean, sqrt(1.0001 - q_squared)));
}

float soft_step(float value, float sharpness) { return smoothstep(0.0, 1.0, value * sharpness + 0.5); }

// Light enters on one side and gathers inside the other. The thick edge looks through the most gel, and is deepest.
vec3 body(vec3 hue, vec3 n) {
  vec3 deep = hue * (0.2 + 0.5 * hue);
  vec3 bright = hue * (1.7 - 0.9 * hue) + 0.06;
  float grazing = 1.0 - n.z;
  float away = max(0.25 - n.x * u_light.x * 1.35, 0.0);
  float gathered = away * away * n.z * n.z;
  return min(mix(hue, deep, clamp(1.15 * grazing + 0.45 * n.x * u_light.x + 0.1, 0.0, 1.0)) + bright * (1.3 * u_rim * gathered), 1.0);
}

// How much of a studio shows in the surface: a soft box in a pale sky, and a strip light behind the far side.
float reflection(vec3 n, float pixel) {
  vec3 mirrored = 2.0 * n.z * n - vec3(0.0, 0.0, 1.0);
  float ahead = dot(mirrored.xz, u_light);
  float blur = 1.2 * u_roughness * u_roughness + 4.0 * pixel;
  float sharpness = 1.0 / blur;

  vec2 on_box = vec2(mirrored.x * u_light.y - mirrored.z * u_light.x, mirrored.y);
  float outside = length(max(abs(on_box) - vec2(0.06, 0.27) * ahead, 0.0)) - 0.2 * ahead;
  float box = soft_step(-outside, sharpness) * clamp(0.92 + 0.9 * on_box.x, 0.0, 1.0) * min(0.5 * sharpness, 1.0);
  float lit = max(ahead, 0.0);
  float sky = soft_step(mirrored.x - 0.2, 0.5 * sharpness) * 0.1 * mirrored.x + 0.1 * lit * lit * lit * lit;

  float away = max(-n.x, 0.0);
  float strip = soft_step(away * away * 0.16 - 0.06 - abs(n.z - 0.42), 2.5 * sharpness) * away * away;
  float grazing = 1.0 - n.z;
  return clamp(u_specular * (box + sky) + u_rim * (0.9 * strip + 0.4 * grazing * grazing * grazing), 0.0, 1.0);
}

// A drop that is small beside the blur casts a fainter shadow, and one that ends within its kernel's reach.
float darkness(Sum probe) {
  float blur = u_shadow_blur * pixel_in_radii(probe);
  float spread = inversesqrt(1.0 + 0.5 * blur * blur);
  return smoothstep(-1.0, 1.0, depth_of(probe) / (blur * spread)) * spread * spread;
}

vec4 look_at(Sum sum, Sum probe, vec2 point) {
  vec3 n = normal_of(sum);
  vec4 tint = color_of(sum);
  vec4 gel = over(vec4(reflection(n, pixel_in_radii(sum))), premultiply(vec4(body(unpremultiply(tint), n), tint.a)));
  vec4 drop = gel * share_above(sum, u_threshold);
#if SHADOW
  return over(drop, u_shadow_color * darkness(probe));
#else
  return drop;
#endif
}
