// The floor: a level plane, seen only from above. Two maps hold the light on all of it, a fine one and then a coarse
// one. In each texel, a is the brightness of the light without shadows, and rgb the light with them, relative to that.

layout(rgba32f, binding = 7) readonly uniform imageBuffer floor_texels;

uniform vec3 u_floor_center;
uniform float u_floor_focus;  // Half of a map's width covers this far from the centre.
uniform int u_floor_side;
uniform vec3 u_floor_albedo;
uniform float u_floor_opacity;

const int coarse_floor_side = 32;
const vec3 luminance = vec3(0.2126, 0.7152, 0.0722);

// The buffer holds three squares of the fine map's size, and then the coarse map.
#define FLOOR_FINE 0
#define FLOOR_HALF_BLURRED 1
#define FLOOR_BLURS 2
#define FLOOR_COARSE 3

int floor_texel(int square, ivec2 texel) { return (square * u_floor_side + texel.y) * u_floor_side + texel.x; }

// From a map's coordinates, which run from -1 to 1.
vec3 floor_point(vec2 at) {
  vec2 offset = u_floor_focus * at / (1.0 - abs(at));
  return u_floor_center + vec3(offset.x, 0.0, offset.y);
}

vec4 read_floor_map(int first, int side, vec3 point) {
  vec2 offset = point.xz - u_floor_center.xz;
  vec2 at = clamp((0.5 + 0.5 * offset / (u_floor_focus + abs(offset))) * float(side) - 0.5, 0.0, float(side) - 1.001);
  vec2 share = fract(at);
  int texel = first + int(at.y) * side + int(at.x);
  return mix(mix(imageLoad(floor_texels, texel), imageLoad(floor_texels, texel + 1), share.x),
             mix(imageLoad(floor_texels, texel + side), imageLoad(floor_texels, texel + side + 1), share.x), share.y);
}

vec4 floor_light(vec3 point) { return read_floor_map(0, u_floor_side, point); }

vec4 coarse_floor_light(vec3 point) {
  return read_floor_map(floor_texel(FLOOR_COARSE, ivec2(0)), coarse_floor_side, point);
}

// How far along a ray the floor is, or `otherwise`.
float floor_distance(vec3 origin, vec3 direction, float otherwise) {
  float height = origin.y - u_floor_center.y;
  return direction.y < -1e-9 && u_floor_center.y < 0.0 ? max(height, 0.0) / -direction.y : otherwise;
}
