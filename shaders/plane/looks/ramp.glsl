// The field mapped through STOPS colours, in STEPS flat bands or smoothly, with or without CONTOURS.

uniform float u_stop_values[STOPS];
uniform vec4 u_stop_colors[STOPS];
HOIST_ARRAY(float, stop_values, STOPS, u_stop_values);
HOIST_ARRAY(vec4, stop_colors, STOPS, u_stop_colors);
uniform float u_steps;
uniform float u_contour_count;
uniform float u_contour_half_width;
uniform vec4 u_contour_color;

// Stops closer than `blur` are an edge, and are spread over that much.
vec4 ramp_at(float value, float blur) {
  vec4 mixed = stop_colors[0];
  for (int stop = 1; stop < STOPS; ++stop) {
    float low = stop_values[stop - 1];
    float high = stop_values[stop];
    float along = (value - 0.5 * (low + high) + 1e-20) / max(max(high - low, blur), 1e-20) + 0.5;
    mixed += (stop_colors[stop] - stop_colors[stop - 1]) * clamp(along, 0.0, 1.0);
  }
  return mixed;
}

// The ramp's value `place` parts of the way along, out of `parts`.
float value_along(float place, float parts) { return mix(stop_values[0], stop_values[STOPS - 1], place / parts); }

// The number of the border nearest to the field, when the ramp is cut into equal parts.
float nearest_border(Sum sum, float parts) {
  float along = (field_of(sum) - stop_values[0]) / max(stop_values[STOPS - 1] - stop_values[0], 1e-20);
  return clamp(round(along * parts), 1.0, parts - 1.0);
}

float contour_share(Sum sum) {
  float level = value_along(nearest_border(sum, u_contour_count), u_contour_count);
  float gap = (abs(field_of(sum) - level) + 1e-12) * inverse_slope(sum);
  if (ANTIALIAS == 0) return step(gap, u_contour_half_width);
  return max(min(gap + u_contour_half_width, 0.5) - max(gap - u_contour_half_width, -0.5), 0.0);
}

vec4 look_at(Sum sum, float probed, vec2 point) {
#if STEPS
  float border = nearest_border(sum, u_steps);
  float band = border - 1.0 + share_above(sum, value_along(border, u_steps));
  vec4 mixed = ramp_at(value_along(band, u_steps - 1.0), 0.0);
#else
  vec4 mixed = ramp_at(field_of(sum), ANTIALIAS == 1 ? length(sum.gradient) : 0.0);
#endif
#if CONTOURS
  mixed = over(u_contour_color * contour_share(sum), mixed);
#endif
  return mixed;
}
