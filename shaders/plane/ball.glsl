// One ball's contribution to a 2D field. Lengths are in pixels, and y points down.

#include "fast_paths.glsl"
#include "kernels.glsl"

// The field is summed in channels: the field itself, then with COLORED balls their red, green and blue times their
// positive contributions, and with WEIGHTED ones (some translucent, or some carving) their alpha and 1 times the same.
// The last, for a look that is SIZED, is their contributions' magnitudes over their radii.
#define CHANNELS (1 + 3 * COLORED + 2 * WEIGHTED + SIZED)
#define STEPPED (CUTOFF || BANDS)

layout(rgba32f, binding = 3) readonly uniform imageBuffer ball_texels;  // See PlacedBalls in plane/placed_balls.h.
layout(rgba32i, binding = 4) readonly uniform iimageBuffer ball_lists;

uniform vec2 u_kernel_constants;
uniform float u_cutoff;
uniform float u_bands;

struct Ball {
  vec2 origin;  // The point that the caller measures from, as seen from the ball's centre.
  float inverse_radius;
  float strength;
  vec2 extent;     // In radii.
  mat2 to_local;   // From pixels to radii along the ball's own axes.
  float shares[CHANNELS];
};

int listed_ball(int entry) { return one_of_four(imageLoad(ball_lists, entry >> 2), entry); }

Ball load_ball(int number, vec2 origin) {
  int texel = number * (2 + COLORED + SHAPED);
  vec4 centre = imageLoad(ball_texels, texel);
  vec4 size = imageLoad(ball_texels, texel + 1);
  Ball ball;
  precise vec2 from_centre = (origin - centre.xy) - centre.zw;
  ball.origin = from_centre;
  ball.inverse_radius = size.x;
  ball.strength = size.y;
  ball.extent = size.zw;
#if SHAPED
  ball.to_local = mat2(imageLoad(ball_texels, texel + 2 + COLORED));
#endif
  ball.shares[0] = 1.0;
#if COLORED
  vec4 tint = imageLoad(ball_texels, texel + 2);
  for (int c = 0; c < 3 + WEIGHTED; ++c) ball.shares[1 + c] = tint[c];
#endif
#if WEIGHTED
  ball.shares[5] = float(ball.strength > 0.0);
#endif
#if SIZED  // Under the two power kernels, strength adds to a ball's size.
  float magnitude = max(abs(ball.strength), 1e-15);
  float growth = KERNEL == KERNEL_INVERSE ? magnitude : KERNEL == KERNEL_INVERSE_SQUARE ? sqrt(magnitude) : 1.0;
  ball.shares[CHANNELS - 1] = sign(ball.strength) * ball.inverse_radius / growth;
#endif
  return ball;
}

// llvmpipe can go on adding to a sum in lanes that have left a loop, so past the end of its list a ball must add nothing.
Ball while_listed(Ball ball, int entry, int end) {
  ball.strength = entry < end ? ball.strength : 0.0;
  return ball;
}

// The contribution at `offset` from the ball's origin, before cutoff and bands, and its gradient.
vec3 smooth_contribution(Ball ball, vec2 offset) {
#if SHAPED
  vec2 arm = beyond_box(ball.to_local * (ball.origin + offset), ball.extent);
  vec2 outward = arm * ball.to_local;
#else
  vec2 arm = (ball.origin + offset) * ball.inverse_radius;
  vec2 outward = arm * ball.inverse_radius;
#endif
  float q_squared = arm.x * arm.x + arm.y * arm.y;
  vec2 k = kernel(KERNEL, u_kernel_constants, q_squared);
#if KERNEL <= KERNEL_INVERSE_SQUARE
  // Within a pixel or two of its centre a peak is steeper than it is tall, and would pass for an edge.
  float peak_radius = ball.inverse_radius * float(KERNEL + 1);
  k.y *= min(q_squared * (1.0 / max(peak_radius * peak_radius, 1e-30)), 1.0);
#endif
  return vec3(k.x * ball.strength, outward * (k.y * (2.0 * ball.strength)));
}

// A contribution after cutoff and bands, averaged over a pixel across which it changes by `slope`: the mean, then
// the values below and above a step that crosses the pixel. All three are equal where none does, or `slope` is 0.
vec3 stepped(float contribution, float slope) {
  float magnitude = abs(contribution);
  vec3 values = vec3(magnitude);
#if BANDS
  float level = magnitude * u_bands;
  float width = min(slope * u_bands, 1.0);
  float upper = floor(level + 0.5 * width);
  float shortfall = clamp((upper - level + 0.5 * width) / max(width, 1e-20), 0.0, 1.0);
  values = max(upper - vec3(shortfall, ceil(shortfall), 0.0), 0.0) / u_bands;
#endif
#if CUTOFF
  float lost = clamp((u_cutoff - magnitude + 0.5 * slope) / max(slope, 1e-30), 0.0, 1.0);
  values *= 1.0 - vec3(lost, ceil(lost), floor(lost));
#endif
  return contribution < 0.0 ? -values.xzy : values;
}
