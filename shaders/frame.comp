// The pass that every pixel of a frame goes through. An invocation works down a block, 8 by 2 pixels at a time:
//
//   the background, or FROM_CANVAS what earlier passes drew
//   with a 2D LAYER over it, and then its OUTLINE
//   TO_CANVAS for later passes, TO_EDGE for an outline, or else on:
//   with MOTION_BLUR, added in linear light to the earlier moments, and TO_EXPOSURE if more are to come, or else
//   packed into the frame's finished bytes.

#if BITS < 32 && (LAYER || !FROM_CANVAS)  // A 3D scene's canvas, and any in floats, can be brighter than white.
#define UNIT_COLORS
#endif

#include "block.glsl"
#include "background.glsl"
#include "color.glsl"
#include "loop_guard.glsl"
#include "pack.glsl"
#if LAYER
#include "plane/layer.glsl"
#endif
#if OUTLINE || TO_EDGE
#include "plane/outline.glsl"
#endif

layout(local_size_x = 32) in;

uniform ivec2 u_blocks;          // BlockList in finish.h.
uniform int u_moments;           // Drawn by this pass.
uniform bool u_exposed_before;   // Whether earlier passes left moments in the exposure.
uniform float u_moment_share;    // One over the frame's moments.

layout(rgba32i, binding = 0) readonly uniform iimageBuffer block_list;
layout(std430, binding = 2) writeonly buffer ExposureOut { vec4 exposure_out[]; };
layout(rgba32f, binding = 2) readonly uniform imageBuffer exposure_in;

vec4 beneath(ivec2 pixel, bool on_canvas) {
  vec4 value = background_at(vec2(pixel) + 0.5);
  if (FROM_CANVAS == 1) value = mix(value, load_canvas(on_canvas ? pixel : ivec2(0, u_strip_top)), bvec4(on_canvas));
  return ALPHA == 1 ? value : vec4(value.rgb, 1.0);
}

void finish(ivec2 corner, vec4 pixels[PIXELS]) {
#if MOTION_BLUR
  for (int i = 0; i < PIXELS; ++i) {
    int index = canvas_index(corner + pixel_offset(i));
    if (u_exposed_before) pixels[i] += imageLoad(exposure_in, index);
#if TO_EXPOSURE
    exposure_out[index] = settled(pixels[i]);
#else
    pixels[i] *= u_moment_share;
    if (ALPHA == 0) pixels[i].a = 1.0;
    if (DATA_VALUES == 0) pixels[i] = to_srgb(pixels[i]);
#endif
  }
#endif
#if TO_CANVAS
  for (int i = 0; i < PIXELS; ++i) store_canvas(corner + pixel_offset(i), pixels[i]);
#elif TO_EDGE
  store_edge(corner, pixels);
#elif !TO_EXPOSURE
  pack_pixels(corner, pixels);
#endif
}

void main() {
  int entry = u_blocks.x + int(gl_GlobalInvocationID.x);
  if (entry >= u_blocks.y) return;
  int listed = one_of_four(imageLoad(block_list, entry >> 2), entry);
  ivec2 place = ivec2(listed & 32767, listed >> 16);
  bool on_canvas = (listed & 32768) != 0;
  ivec2 corner = u_area.xy + place * 8 + ivec2(0, int(gl_WorkGroupID.y) * BLOCK_ROWS);

#if LAYER && !MANY_MOMENTS
  Block block = load_block(corner, 0);
#endif
  int bottom = corner.y + BLOCK_ROWS;
  do {
    vec4 pixels[PIXELS];
    for (int i = 0; i < PIXELS; ++i) pixels[i] = vec4(0.0);
    int moment = 0;
    do {
#if LAYER && MANY_MOMENTS
      Block block = load_block(corner, moment);
#endif
#if LAYER
      vec4 layer[PIXELS];
      draw_layer(block, corner, layer);
#endif
#if OUTLINE
      vec4 outline[PIXELS];
      load_outline(corner, outline);
#endif
      for (int i = 0; i < PIXELS; ++i) {
        vec4 value = beneath(corner + pixel_offset(i), on_canvas);
#if LAYER
        value = ALPHA == 1 ? over(layer[i], value) : vec4(over(layer[i], value).rgb, 1.0);
#endif
#if OUTLINE
        value = over(outline[i], value);
#endif
        if (MOTION_BLUR == 1 && DATA_VALUES == 0) value = to_linear(value);
        pixels[i] = MANY_MOMENTS == 1 ? pixels[i] + value * (LAYER == 1 ? 1.0 : float(u_moments)) : value;
      }
    } while (LAYER == 1 && MANY_MOMENTS == 1 && ++moment < u_moments);
    finish(corner, pixels);
    corner.y += 2;
  } while (corner.y < bottom);
  guard_loops();
}
