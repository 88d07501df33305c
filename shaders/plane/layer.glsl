// One 2D layer. Each look defines `vec4 look_at(Sum sum, Sum probe, vec2 point)`, in premultiplied sRGB. A look that
// needs the field at a second place defines PROBES, and `vec2 probe_shift(Sum sum)` to say where.

#include "plane/field.glsl"

// Numbered as LookType in scene/style.h.
#if LOOK == 0
#include "plane/looks/flat.glsl"
#elif LOOK == 1
#include "plane/looks/glow.glsl"
#elif LOOK == 2
#include "plane/looks/ramp.glsl"
#elif LOOK == 3
#include "plane/looks/liquid.glsl"
#else
#include "plane/looks/shader.glsl"
#endif

void draw_layer(Block block, ivec2 corner, out vec4 pixels[PIXELS]) {
  Sum sums[PIXELS];
  sum_field(block, corner, sums);
  Sum probes[PIXELS] = sums;
#ifdef PROBES
  vec2 shifts[PIXELS];
  for (int i = 0; i < PIXELS; ++i) shifts[i] = probe_shift(sums[i]);
  probe_field(block, corner, shifts, probes);
#endif
  for (int i = 0; i < PIXELS; ++i) pixels[i] = look_at(sums[i], probes[i], vec2(corner + pixel_offset(i)) + 0.5);
}
