// The field mapped through STOPS colours, in STEPS flat bands or smoothly, with or without CONTOURS.

// For each stop, the stretch of the ramp that leads up to it: its middle, one over its length, and how much the colour
// changes along it. The first stop has only its colour.
uniform float u_stop_middles[STOPS];
uniform float u_stop_rates[STOPS];
uniform vec4 u_stop_changes[STOPS];
HOIST_ARRAY(float, stop_middles, STOPS, u_stop_middles);
HOIST_ARRAY(float, stop_rates, STOPS, u_stop_rates);
HOIST_ARRAY(vec4, stop_changes, STOPS, u_stop_changes);
uniform vec2 u_ramp_ends;  // The first stop's value, and the last's.
uniform float u_steps;
uniform float u_contour_count;
uniform float u_contour_half_width;
uniform vec4 u_contour_color;

// A stretch that is quicker than `most_rate` is an edge, and is slowed to that.
vec4 ramp_at(float value, float most_rate) {
  vec4 mixed = stop_changes[0];
  for (int stop = 1; stop < STOPS; ++stop) {
    // Positive floats are in the same order as their bits, which have no NaN to check for.
    float rate = intBitsToFloat(min(floatBitsToInt(stop_rates[stop]), floatBitsToInt(most_rate)));
    mixed += stop_changes[stop] * clamp((value - stop_middles[stop]) * rate + 0.5, 0.0, 1.0);
  }
  return mixed;
}

// The ramp's value `place` parts of the way along, out of `parts`.
float value_along(float place, float parts) { return mix(u_ramp_ends.x, u_ramp_ends.y, place * (1.0 / parts)); }

// How many parts of the way along the field is.
float place_of(Sum sum, float parts) {
  return (field_of(sum) - u_ramp_ends.x) * (parts / max(u_ramp_ends.y - u_ramp_ends.x, 1e-20));
}

float contour_share(Sum sum, float number) {
  float level = value_along(number, u_contour_count);
  float gap = (abs(field_of(sum) - level) + 1e-12) * inverse_slope(sum);
#if KERNEL <= KERNEL_INVERSE_SQUARE
  // These kernels steepen without end towards a peak, where the slope alone would put the line far too near.
  // The bounds are for carving, under which the field passes 0 and is no longer a power of the distance.
  float least = 0.5 * (u_ramp_ends.y - u_ramp_ends.x) / u_contour_count + 1e-20;
  float height = clamp(max(abs(field_of(sum)), least) / max(abs(level), least), 0.5, 1e9);
  gap *= KERNEL == KERNEL_INVERSE ? height : 2.0 * height / (1.0 + sqrt(height));
#endif
  if (ANTIALIAS == 0) return step(gap, u_contour_half_width);
  return max(min(gap + u_contour_half_width, 0.5) - max(gap - u_contour_half_width, -0.5), 0.0);
}

// Of the lines on both sides, so that those that touch leave no hairline between them.
float contours_share(Sum sum) {
  float below = floor(place_of(sum, u_contour_count));
  vec2 numbers = clamp(below + vec2(0.0, 1.0), 1.0, u_contour_count - 1.0);
  return min(contour_share(sum, numbers.x) + contour_share(sum, numbers.y) * (numbers.y - numbers.x), 1.0);
}

vec4 look_at(Sum sum, float probed, vec2 point) {
#if STEPS
  float border = clamp(round(place_of(sum, u_steps)), 1.0, u_steps - 1.0);
  float band = border - 1.0 + share_above(sum, value_along(border, u_steps));
  vec4 mixed = ramp_at(value_along(band, u_steps - 1.0), 1e20);
#else
  vec4 mixed = ramp_at(field_of(sum), ANTIALIAS == 1 ? inverse_slope(sum) : 1e20);
#endif
#if CONTOURS
  mixed = over(u_contour_color * contours_share(sum), mixed);
#endif
  return mixed;
}
