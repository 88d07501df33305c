// The field at one pixel, as a sum over balls. What a look doesn't read is never worked out.

#include "block.glsl"
#include "plane/ball.glsl"

#define SUM_TEXELS 3

struct Sum {
  float channels[CHANNELS];
  vec2 gradient;
  vec2 sides;  // Where steps cross the pixel, how far the field goes below and above its mean.
};

Sum empty_sum() {
  Sum sum;
  for (int c = 0; c < CHANNELS; ++c) sum.channels[c] = 0.0;
  sum.gradient = vec2(0.0);
  sum.sides = vec2(0.0);
  return sum;
}

void add_ball(inout Sum sum, Ball ball, vec2 offset) {
  vec3 contribution = smooth_contribution(ball, offset);
#if STEPPED
  vec3 values = stepped(contribution.x, ANTIALIAS == 1 ? length(contribution.yz) : 0.0);
  sum.sides += values.yz - values.x;
  contribution.x = values.x;
  // Bands are level, but a look that is SIZED is lit by the slope that they stand for.
  if (BANDS == 1 && SIZED == 0 || values.x == 0.0) contribution.yz = vec2(0.0);
#endif
  for (int c = 0; c < CHANNELS; ++c) sum.channels[c] += contribution.x * ball.shares[c];
  sum.gradient += contribution.yz;
}

// Adds a list of balls, which is never empty, at `points` measured from `corner`.
void add_balls(inout Sum sums[PIXELS], ivec2 list, ivec2 corner, vec2 points[PIXELS]) {
  int entry = list.x;
  do {
    Ball ball = while_listed(load_ball(listed_ball(entry), vec2(corner)), entry, list.y);
    for (int i = 0; i < PIXELS; ++i) add_ball(sums[i], ball, points[i]);
  } while (++entry < list.y);
}

vec2[PIXELS] pixel_centres() {
  vec2 centres[PIXELS];
  for (int i = 0; i < PIXELS; ++i) centres[i] = vec2(pixel_offset(i)) + 0.5;
  return centres;
}

// Where crowd.comp keeps a task's sum for a pixel. Blocks start at multiples of 8.
int crowd_texel(int task, ivec2 pixel) { return (task * 64 + (pixel.y & 7) * 8 + (pixel.x & 7)) * SUM_TEXELS; }
