// The list of pixels at edges, which get EDGE_SAMPLES samples each.

#include "canvas.glsl"

layout(std430, binding = 5) buffer Edges {
  int edge_count;
  int edge_pixels[];
};

uniform int u_strip_rows;
uniform int u_first_edge;  // Of those being sampled; -1 while pixels' centres are.

void add_edge(ivec2 pixel) { edge_pixels[atomicAdd(edge_count, 1)] = pixel.y << 16 | pixel.x; }

ivec2 unpack_pixel(int bits) { return ivec2(bits & 0xffff, bits >> 16); }

ivec2 edge_pixel(int edge) { return unpack_pixel(edge_pixels[u_first_edge + edge]); }

bool in_strip(ivec2 pixel) { return pixel.y >= u_strip_top && pixel.y < u_strip_top + u_strip_rows; }

// The rows just above and below the strip are kept at the start of the samples' buffer.
int margin_index(ivec2 pixel) { return pixel.x + (pixel.y < u_strip_top ? 0 : int(u_resolution.x)); }
