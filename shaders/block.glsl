// Shaders hold 8 by 2 pixels at a time in registers, so that each load and store serves many pixels.

#define PIXELS 16

uniform ivec4 u_area;  // The part of the picture that a pass covers: left, top, width and height.

ivec2 pixel_offset(int i) { return ivec2(i & 7, i >> 3); }
