// The scene's background: one colour, or a CSS linear gradient through BACKGROUND_COLORS evenly spaced ones.

#include "canvas.glsl"

uniform vec4 u_background_colors[BACKGROUND_COLORS];
HOIST_ARRAY(vec4, background_colors, BACKGROUND_COLORS, u_background_colors);
uniform vec2 u_background_direction;  // The share of the gradient that one pixel covers.

// Premultiplied sRGB at a point, in pixels from the top left.
vec4 background_at(vec2 point) {
  float along = (dot(point - 0.5 * u_resolution, u_background_direction) + 0.5) * float(BACKGROUND_COLORS - 1);
  vec4 value = background_colors[0];
  for (int stop = 1; stop < BACKGROUND_COLORS; ++stop)
    value += (background_colors[stop] - background_colors[stop - 1]) * clamp(along - float(stop - 1), 0.0, 1.0);
  return value;
}
