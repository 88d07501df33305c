// One 2D layer. Each look defines `vec4 look_at(Sum sum, float probed, vec2 point)`, in premultiplied sRGB. A look that
// needs the field at a second place defines PROBES, `vec2 probe_shift()` to say where, and
// `float read_probe(Sum probe)` to give `probed`. If that varies slowly, SPARSE_PROBES interpolates it.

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
  Sum probes[PIXELS];
  probe_field(block, corner, probe_shift(), probes);
  for (int i = 0; i < PIXELS; ++i) probed[i] = read_probe(probes[i]);
#endif
#ifdef SPARSE_PROBES  // A parabola through three probes of each row. The compiler drops the others.
  for (int i = 0; i < PIXELS; ++i) {
    float x = float(i & 7);
    vec3 weights = vec3((x - 4.0) * (x - 7.0) / 28.0, x * (7.0 - x) / 12.0, x * (x - 4.0) / 21.0);
    probed[i] = clamp(dot(weights, vec3(probed[i & 8], probed[i & 8 | 4], probed[i | 7])), 0.0, 1.0);
  }
#endif
  for (int i = 0; i < PIXELS; ++i) pixels[i] = look_at(sums[i], probed[i], vec2(corner + pixel_offset(i)) + 0.5);
}
