// The environment, at any blur. See Sky in sky.h.

layout(rgba32f, binding = 5) readonly uniform imageBuffer sky_texels;

uniform vec3 u_sky_tint;
uniform vec2 u_sky_turn;  // The cosine and sine of its rotation.

const float pi = 3.14159265;
const int matte_level = 6;
const float first_spread = 0.025;

// GLSL's atan has no stated precision. Abramowitz and Stegun, 4.4.47: within 1e-5.
float angle_of(float y, float x) {
  float t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-20);
  float s = t * t;
  float angle = t * (0.9998660 + s * (-0.3302995 + s * (0.1801410 + s * (-0.0851330 + s * 0.0208351))));
  angle = abs(y) > abs(x) ? 0.5 * pi - angle : angle;
  angle = x < 0.0 ? pi - angle : angle;
  return y < 0.0 ? -angle : angle;
}

vec2 sky_coordinates(vec3 direction) {
  vec2 level = mat2(u_sky_turn, -u_sky_turn.y, u_sky_turn.x) * direction.xz;
  return vec2(0.5 + angle_of(level.x, -level.y) / (2.0 * pi), angle_of(length(level), direction.y) / pi);
}

vec4 sky_level(vec2 coordinates, int level) {
  vec3 header = imageLoad(sky_texels, level).xyz;  // Where the level starts, and its size.
  vec2 at = coordinates * header.yz - 0.5;
  vec2 corner = floor(at);
  vec2 share = at - corner;
  ivec2 columns = ivec2(corner.x < 0.0 ? header.y - 1.0 : corner.x, corner.x + 1.0 >= header.y ? 0.0 : corner.x + 1.0);
  ivec2 rows = ivec2(header.x + header.y * clamp(corner.y + vec2(0.0, 1.0), 0.0, header.z - 1.0));
  vec4 top = mix(imageLoad(sky_texels, rows.x + columns.x), imageLoad(sky_texels, rows.x + columns.y), share.x);
  vec4 bottom = mix(imageLoad(sky_texels, rows.y + columns.x), imageLoad(sky_texels, rows.y + columns.y), share.x);
  return mix(top, bottom, share.y) * vec4(u_sky_tint, 1.0);
}

// The mean radiance in a lobe whose standard deviation is `spread` radians, and the share that the floor hides.
vec4 sky_along(vec3 direction, float spread) {
  vec2 coordinates = sky_coordinates(direction);
  float ratio = spread / first_spread;
  float level = min(ratio < 1.0 ? ratio : 1.0 + log2(ratio), float(matte_level));
  int sharper = min(int(level), matte_level - 1);
  return mix(sky_level(coordinates, sharper), sky_level(coordinates, sharper + 1), level - float(sharper));
}

// The same for all that a matte surface sees.
vec4 sky_over(vec3 normal) { return sky_level(sky_coordinates(normal), matte_level); }
