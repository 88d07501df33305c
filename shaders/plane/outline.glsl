// A byte for each pixel, row by row: first TO_EDGE, how deep the pixel is in a layer, and then, when the processor has
// stroked that edge, how much of it the OUTLINE covers. See render/plane/outline.h.

#include "block.glsl"
#include "pack.glsl"

layout(std430, binding = 5) buffer OutlineBytes { ivec2 outline_bytes[]; };

uniform vec4 u_outline_color;

// The eight pixels that start at one whose column is a multiple of 8.
int outline_index(ivec2 pixel) { return canvas_index(pixel) >> 3; }

void store_edge(ivec2 corner, vec4 pixels[PIXELS]) {
  ivec4 bytes[4];
  for (int i = 0; i < PIXELS; ++i) bytes[i >> 2][i & 3] = min(int(pixels[i].r * 256.0), 255);
  for (int y = 0; y < 2; ++y) {
    ivec2 words = ivec2(join_bytes(bytes[2 * y]), join_bytes(bytes[2 * y + 1]));
    outline_bytes[outline_index(corner + ivec2(0, y))] = settled(words);
  }
}

// Premultiplied.
void load_outline(ivec2 corner, out vec4 pixels[PIXELS]) {
  ivec4 words = ivec4(outline_bytes[outline_index(corner)], outline_bytes[outline_index(corner + ivec2(0, 1))]);
  for (int i = 0; i < PIXELS; ++i) pixels[i] = u_outline_color * (1.0 / 255.0) * float(words[i >> 2] >> 8 * (i & 3) & 255);
}
