// A strip's pixels as floats, between passes: premultiplied, sRGB-encoded and unclamped.
// Pixels count from the top left of the whole picture. There is room for whole 64 by 32 groups of them.

#include "fast_paths.glsl"

uniform vec2 u_resolution;
uniform int u_strip_top;
uniform int u_canvas_stride;

layout(std430, binding = 1) writeonly buffer CanvasOut { vec4 canvas_out[]; };
layout(rgba32f, binding = 1) readonly uniform imageBuffer canvas_in;

int canvas_index(ivec2 pixel) { return (pixel.y - u_strip_top) * u_canvas_stride + pixel.x; }

vec4 load_canvas(ivec2 pixel) { return imageLoad(canvas_in, canvas_index(pixel)); }

void store_canvas(ivec2 pixel, vec4 value) { canvas_out[canvas_index(pixel)] = settled(value); }
