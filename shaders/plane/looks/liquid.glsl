// A lit, glossy gel. The field shapes its height so that a lone ball of the layer's mean size is a dome.

uniform float u_mean_radius;
uniform float u_thickness;
uniform vec3 u_light;  // Unit vectors, with y down.
uniform vec3 u_halfway;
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
float depth_of(Sum sum) { return log(max(field_of(sum) / u_threshold, 1e-20)) / edge_steepness(); }

// The height is proportional to sqrt(1 - q^2), where q = exp(-depth) is 1 at the edge.
vec3 normal_of(Sum sum) {
  float q_squared = exp(-2.0 * max(depth_of(sum), 0.0));
  vec2 lean = sum.gradient * (u_thickness * u_mean_radius * q_squared / (edge_steepness() * max(field_of(sum), u_threshold)));
  return normalize(vec3(-clamp(lean, -1e9, 1e9), sqrt(1.0001 - q_squared)));
}

vec4 gel(vec4 tint, vec3 n) {
  float facing = dot(n, u_light);
  float grazing = 1.0 - n.z;
  float away = max(-dot(n.xy, u_light.xy), 0.0);

  // Light that enters on one side gathers inside the other, and the thick edge between them is darkest.
  vec3 body = tint.rgb * (0.74 + 0.26 * facing - 0.3 * grazing * grazing);
  body += (0.85 * tint.rgb + 0.15 * tint.a) * (2.4 * u_rim * away * away * n.z * (0.4 + grazing));

  // A soft box: a crisp reflection whose edge blurs with roughness, in a wide sheen.
  float miss = 1.0 - dot(n, u_halfway);
  float softness = 0.002 + 0.2 * u_roughness * u_roughness;
  float box = smoothstep(0.0, 1.0, (0.012 - miss) / softness * 0.5 + 0.5) * (1.0 - 0.7 * u_roughness);
  float sheen = 0.16 / (1.0 + 90.0 * miss * miss + 9.0 * miss);
  float fresnel = grazing * grazing * grazing * grazing;
  float white = clamp(u_specular * (box + sheen) + u_rim * fresnel * (0.7 + 0.6 * facing), 0.0, 1.0);
  return over(vec4(white), vec4(clamp(body, 0.0, tint.a), tint.a));
}

vec4 look_at(Sum sum, Sum probe, vec2 point) {
  vec4 drop = gel(color_of(sum), normal_of(sum)) * share_above(sum, u_threshold);
#if SHADOW
  float darkness = smoothstep(-1.0, 1.0, depth_of(probe) * u_mean_radius / u_shadow_blur);
  return over(drop, u_shadow_color * darkness);
#else
  return drop;
#endif
}
