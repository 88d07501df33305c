// The inside in plain colour. Any outline is laid over it afterwards; see plane/outline.glsl.

vec4 look_at(Sum sum, float probed, vec2 point) {
#if !TO_EDGE
  return color_of(sum) * share_above(sum, u_threshold);
#else
  // Pixels inside the edge, which the share of the pixel stands for where the field has steps.
  float depth = CUTOFF + BANDS > 0 ? share_above(sum, u_threshold) - 0.5 : (field_of(sum) - u_threshold) * inverse_slope(sum);
  return vec4(vec3(clamp(0.5 + 0.25 * depth, 0.0, 1.0)), 1.0);
#endif
}
