// The inside in plain colour, with or without an OUTLINE centred on its edge.

#if OUTLINE
#define PROBES

uniform float u_outline_half_width;
uniform vec4 u_outline_color;

// A pixel is in the outline if half its width, towards the edge, leads to the other side. That keeps the width even
// however steeply the field falls.
vec2 probe_shift(Sum sum) {
  return sum.gradient * inverse_slope(sum) * (field_of(sum) < u_threshold ? u_outline_half_width : -u_outline_half_width);
}

float read_probe(Sum sum, Sum probe) {
  float reached = share_above(probe, u_threshold);
  float share = field_of(sum) < u_threshold ? reached : 1.0 - reached;
#if !BANDS
  // The probe can jump a narrow gap or neck. Close to the edge the slope alone tells the distance well enough.
  float excess = abs(field_of(sum) - u_threshold);
  float gap = excess * inverse_slope(sum);
  if (excess < 0.5 * u_threshold && gap < 0.5 * u_outline_half_width - 0.5) share = 1.0;
  if (ANTIALIAS == 1) share -= clamp(0.5 - u_outline_half_width - gap, 0.0, share);  // Thinner than the pixel.
#endif
  return share;
}
#endif

vec4 look_at(Sum sum, float probed, vec2 point) {
  vec4 fill = color_of(sum) * share_above(sum, u_threshold);
#if OUTLINE
  return over(u_outline_color * probed, fill);
#else
  return fill;
#endif
}
