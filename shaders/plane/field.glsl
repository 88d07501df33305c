// A 2D layer's field in one block of pixels: its tile's far field, plus its near balls one by one.

#include "color.glsl"
#include "plane/far_tile.glsl"
#include "plane/sum.glsl"

layout(rgba32i, binding = 6) readonly uniform iimageBuffer block_plans;  // BlockPlan in plane/tile_plan.h.
layout(rgba32f, binding = 7) readonly uniform imageBuffer crowd_in;

uniform float u_threshold;
uniform vec4 u_ball_color;  // Premultiplied; every ball's, unless they are COLORED.

struct Block {
  FarTile far_tile;
  Basis columns[8];
  ivec2 near_list;
  ivec2 crowd_tasks;
};

Block load_block(ivec2 corner, int moment) {
  ivec2 grid = (u_area.zw + 7) >> 3;
  ivec2 place = (corner - u_area.xy) >> 3;
  ivec4 plan = imageLoad(block_plans, (moment * grid.y + place.y) * grid.x + place.x);
  Block block;
  block.far_tile = load_far_tile(plan.x, corner);
  for (int x = 0; x < 8; ++x)
    block.columns[x] = basis_at(float(corner.x + x) + 0.5 - block.far_tile.centre.x, block.far_tile.inverse_half_size);
  block.near_list = plan.yz;
  block.crowd_tasks = (plan.w >> 10) + ivec2(0, plan.w & 1023);
  return block;
}

void sum_far_field(Block block, ivec2 corner, out Sum sums[PIXELS]) {
  float top = float(corner.y) + 0.5 - block.far_tile.centre.y;
  Basis rows[2] = Basis[](basis_at(top, block.far_tile.inverse_half_size),
                          basis_at(top + 1.0, block.far_tile.inverse_half_size));
  float values[2][CHANNELS][6], slopes[2][6];
  for (int y = 0; y < 2; ++y) {
    for (int c = 0; c < CHANNELS; ++c) values[y][c] = row_of(block.far_tile.channels[c], rows[y].weights);
    slopes[y] = row_of(block.far_tile.channels[0], rows[y].slopes);
  }
  for (int i = 0; i < PIXELS; ++i) {
    ivec2 at = pixel_offset(i);
    sums[i] = empty_sum();
    for (int c = 0; c < CHANNELS; ++c) sums[i].channels[c] = weigh(values[at.y][c], block.columns[at.x].weights);
#if !BANDS
    sums[i].gradient =
        vec2(weigh(values[at.y][0], block.columns[at.x].slopes), weigh(slopes[at.y], block.columns[at.x].weights));
#endif
  }
}

// Adds what crowd.comp summed, carried along its slope to `points`.
void add_crowds(inout Sum sums[PIXELS], Block block, ivec2 corner, vec2 points[PIXELS]) {
#if CROWDS
  for (int task = block.crowd_tasks.x; task < block.crowd_tasks.y; ++task) {
    for (int i = 0; i < PIXELS; ++i) {
      int texel = crowd_texel(task, corner + pixel_offset(i));
      mat2x4 channels = mat2x4(imageLoad(crowd_in, texel), imageLoad(crowd_in, texel + 1));
      vec4 slopes = imageLoad(crowd_in, texel + 2);
      for (int c = 0; c < CHANNELS; ++c) sums[i].channels[c] += channels[c >> 2][c & 3];
      sums[i].channels[0] += dot(slopes.xy, points[i] - (vec2(pixel_offset(i)) + 0.5));
      sums[i].gradient += slopes.xy;
      sums[i].sides += slopes.zw;
    }
  }
#endif
}

void add_near_field(inout Sum sums[PIXELS], Block block, ivec2 corner, vec2 points[PIXELS]) {
#if NEAR_BALLS
  add_balls(sums, block.near_list, corner, points);
#endif
  add_crowds(sums, block, corner, points);
#if BANDS  // The sum is a whole number of bands, and often just the threshold: take out its rounding errors.
  for (int i = 0; i < PIXELS; ++i)
    sums[i].channels[0] = round((sums[i].channels[0] + sums[i].sides.x) * u_bands) / u_bands - sums[i].sides.x;
#endif
}

// At the pixels' centres.
void sum_field(Block block, ivec2 corner, out Sum sums[PIXELS]) {
  sum_far_field(block, corner, sums);
  add_near_field(sums, block, corner, pixel_centres());
}

// At up to u_margin from each pixel's centre. The channels are exact there, but the far part of the gradient is
// the pixel's own.
void probe_field(Block block, ivec2 corner, vec2 shift, out Sum sums[PIXELS]) {
  sum_far_field(block, corner, sums);
  vec2 points[PIXELS] = pixel_centres();
  for (int i = 0; i < PIXELS; ++i) {
    points[i] += shift;
    vec2 offset = vec2(corner) - block.far_tile.centre + points[i];
    Basis across = basis_at(offset.x, block.far_tile.inverse_half_size);
    Basis down = basis_at(offset.y, block.far_tile.inverse_half_size);
    for (int c = 0; c < CHANNELS; ++c)
      sums[i].channels[c] = weigh(row_of(block.far_tile.channels[c], down.weights), across.weights);
  }
  add_near_field(sums, block, corner, points);
}

float field_of(Sum sum) { return sum.channels[0]; }

// Pixels for each unit that the field changes by.
float inverse_slope(Sum sum) { return inversesqrt(clamp(dot(sum.gradient, sum.gradient), 1e-36, 1e36)); }

// The share of the pixel in which the field is at least `level`.
float share_above(Sum sum, float level) {
  level -= abs(level) * 1e-6 + 1e-17;  // A plateau at just that level counts.
  vec2 excess = field_of(sum) + sum.sides - level;
  vec2 shares = ANTIALIAS == 1 && BANDS == 0 ? clamp(excess * inverse_slope(sum) + 0.5, 0.0, 1.0) : step(0.0, excess);
#if STEPPED && ANTIALIAS
  return mix(shares.x, shares.y, -sum.sides.x / max(sum.sides.y - sum.sides.x, 1e-30));
#else
  return shares.x;
#endif
}

// The balls' mean colour, in premultiplied sRGB.
vec4 color_of(Sum sum) {
#if WEIGHTED
  float alpha = clamp(sum.channels[4] / max(sum.channels[5], 1e-36), 0.0, 1.0);
  float weight = sum.channels[4];
#else
  float alpha = float(field_of(sum) > 0.0);
  float weight = field_of(sum);
#endif
#if COLORED
  vec3 light = vec3(sum.channels[1], sum.channels[2], sum.channels[3]) * (1.0 / max(weight, 1e-36));
  return premultiply(vec4(unit_to_srgb(clamp(light, 0.0, 1.0)), alpha));
#else
  return u_ball_color * alpha;
#endif
}
