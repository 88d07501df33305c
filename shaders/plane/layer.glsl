// One 2D layer. Each look defines `vec4 look_at(Sum sum, float probed, vec2 point)`, in premultiplied sRGB. A look that
// needs the field at a second place defines PROBES, `vec2 probe_shift(Sum sum)` to say where, and
// `float read_probe(Sum sum, Sum probe)` to give `probed`. If that varies slowly, SPARSE_PROBES interpolates it.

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
  float probed[PIXELS];
  for (int i = 0; i < PIXELS; ++i) probed[i] = 0.0;
#ifdef PROBES
  vec2 shifts[PIXELS];
  for (int i = 0; i < PIXELS; ++i) shifts[i] = probe_shift(sums[i]);
  Sum probes[PIXELS];
  probe_field(block, corner, shifts, probes);
  for (int i = 0; i < PIXELS; ++i) probed[i] = read_probe(sums[i], probes[i]);
#endif
#ifdef SPARSE_PROBES  // Only each row's ends are then read, and the compiler drops the other probes.
  for (int i = 0; i < PIXELS; ++i) probed[i] = mix(probed[i & ~7], probed[i | 7], float(i & 7) / 7.0);
#endif
  for (int i = 0; i < PIXELS; ++i) pixels[i] = look_at(sums[i], probed[i], vec2(corner + pixel_offset(i)) + 0.5);
}
