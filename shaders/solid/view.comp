// Traces the centres of a strip's pixels, or the samples of some of its edges.

#include "solid/edges.glsl"
#include "solid/unlit.glsl"
#if LIT
#include "solid/lit.glsl"
#endif

layout(std430, binding = 4) writeonly buffer Samples { vec4 samples[]; };

uniform ivec2 u_tiles;        // The shift from pixels to tiles, and the tiles in a row.
uniform ivec2 u_traced_rows;  // The first, and the one after the last.
uniform int u_first_block;    // Where the corners of the blocks to trace start in the words.
uniform int u_edge_step;
uniform int u_only_layer;  // Unless -1, samples that first meet any other layer stay as they are.

void main() {
  int job = my_job();
  ivec2 pixel = unpack_pixel(cell_word(u_first_block + (job >> 6))) + block_texel(job);
  vec2 offset = vec2(0.5);
  bool centers = EDGE_SAMPLES == 0 || u_first_edge < 0;
  int index = -1;
#if EDGE_SAMPLES > 0
  if (!centers) {
    pixel = edge_pixel(max(job, 0) / EDGE_SAMPLES);
    index = max(job, 0) % EDGE_SAMPLES;
    offset = (vec2(index, (index * u_edge_step + u_edge_step / 2) % EDGE_SAMPLES) + 0.5) / float(EDGE_SAMPLES);
  }
#endif
  ivec2 traced = clamp(pixel, ivec2(0, u_traced_rows.x), ivec2(u_resolution.x, u_traced_rows.y) - 1);
  vec2 point = vec2(traced) + offset;
  ivec2 tile = traced >> u_tiles.x;
  Eye eye = Eye(point, tile.y * u_tiles.y + tile.x, index, normalize(u_pixel_to_ray * vec3(point, 1.0)));
#if LIT
  Sight sight = look_lit(eye);
#else
  Sight sight = look_unlit(eye);
#endif

  if (!finish_job(job) || traced != pixel || (u_only_layer >= 0 && sight.layer != u_only_layer)) return;
  sight.color = settled(sight.color);
  if (EDGE_SAMPLES == 0 || (centers && in_strip(pixel)))
    store_canvas(pixel, sight.color);
  else
    samples[centers ? margin_index(pixel) : job] = sight.color;
}
