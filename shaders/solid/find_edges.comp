// Lists the pixels that break from the trend of their neighbours: silhouettes, creases and edges seen in reflections.

#include "solid/edges.glsl"

layout(local_size_x = 8, local_size_y = 8) in;  // A block.
layout(rgba32f, binding = 0) readonly uniform imageBuffer samples;
layout(r32i, binding = 3) readonly uniform iimageBuffer cell_words;

uniform ivec2 u_blocks;  // Where their corners start in the words, and their number.

const float least_contrast = 0.03;

vec4 center_of(ivec2 pixel, bool same_row) {
  pixel = clamp(pixel, ivec2(0), ivec2(u_resolution) - 1);
  return min(same_row || in_strip(pixel) ? load_canvas(pixel) : imageLoad(samples, margin_index(pixel)), 2.0);
}

void main() {
  int block = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
  ivec2 pixel = unpack_pixel(imageLoad(cell_words, u_blocks.x + block).x) + ivec2(gl_LocalInvocationID.xy);
  if (block >= u_blocks.y || pixel.x >= int(u_resolution.x) || !in_strip(pixel)) return;
  vec4 twice = 2.0 * center_of(pixel, true);
  vec4 across = center_of(pixel - ivec2(1, 0), true) + center_of(pixel + ivec2(1, 0), true) - twice;
  vec4 down = center_of(pixel - ivec2(0, 1), false) + center_of(pixel + ivec2(0, 1), false) - twice;
  if (any(greaterThan(max(abs(across), abs(down)), vec4(least_contrast)))) add_edge(pixel);
}
