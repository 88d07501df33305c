// Lists the pixels that break from the trend of their neighbours: silhouettes, creases and edges seen in reflections.

#include "solid/edges.glsl"

layout(local_size_x = 64) in;
layout(rgba32f, binding = 0) readonly uniform imageBuffer samples;

const float least_contrast = 0.03;

vec4 center_of(ivec2 pixel, bool same_row) {
  pixel = clamp(pixel, ivec2(0), ivec2(u_resolution) - 1);
  return min(same_row || in_strip(pixel) ? load_canvas(pixel) : imageLoad(samples, margin_index(pixel)), 2.0);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, u_strip_top);
  vec4 twice = 2.0 * center_of(pixel, true);
  vec4 across = center_of(pixel - ivec2(1, 0), true) + center_of(pixel + ivec2(1, 0), true) - twice;
  vec4 down = center_of(pixel - ivec2(0, 1), false) + center_of(pixel + ivec2(0, 1), false) - twice;
  if (pixel.x < int(u_resolution.x) && any(greaterThan(max(abs(across), abs(down)), vec4(least_contrast)))) add_edge(pixel);
}
