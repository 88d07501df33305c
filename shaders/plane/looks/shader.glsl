// The user's own look.

#define DIMENSIONS 2
#include "sample.glsl"

uniform vec2 u_view_center;
uniform float u_pixel_size;  // In scene units.
uniform float u_clip_time;
uniform float u_clip_progress;

vec4 look_at(Sum sum, float probed, vec2 point) {
  vec4 tint = color_of(sum);
  Sample s;
  s.field = field_of(sum);
  s.threshold = u_threshold;
  s.coverage = share_above(sum, u_threshold);
  s.color = vec4(unpremultiply(tint), tint.a);
  s.pixel = vec2(point.x, u_resolution.y - point.y);
  s.position = u_view_center + (s.pixel - 0.5 * u_resolution) * u_pixel_size;
  s.gradient = sum.gradient * vec2(1.0, -1.0) / u_pixel_size;
  s.resolution = u_resolution;
  s.time = u_clip_time;
  s.progress = u_clip_progress;
  return premultiply(min(max(shade_afresh(s), 0.0), vec4(vec3(BITS == 32 ? 1e12 : 1.0), 1.0)));
}
