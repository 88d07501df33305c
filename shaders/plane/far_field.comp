// Works out far tiles of one size: each takes over its parent's far field, and adds the balls that have become far.

#include "loop_guard.glsl"
#include "plane/far_tile.glsl"
#include "fast_paths.glsl"

layout(local_size_x = 32) in;

layout(rgba32i, binding = 6) readonly uniform iimageBuffer tasks;  // FarTask in plane/tile_plan.h.
layout(std430, binding = 4) writeonly buffer NodesOut { vec4 nodes_out[]; };

uniform ivec2 u_tasks;  // The first, and the end.

void main() {
  int task = u_tasks.x + int(gl_GlobalInvocationID.x);
  if (task >= u_tasks.y) return;
  ivec4 place = imageLoad(tasks, 2 * task);
  ivec4 work = imageLoad(tasks, 2 * task + 1);
  vec2 centre = vec2(place.xy + (place.z >> 1));
  float half_size = 0.5 * float(place.z) + u_margin;
  int slot = place.w;

  Channel sums[CHANNELS];
  FarTile parent = load_far_tile(work.x, place.xy);
  Basis across[6], down[6];
  for (int i = 0; i < 6; ++i) {
    vec2 node = centre - parent.centre + half_size * node_places[i];
    across[i] = basis_at(node.x, parent.inverse_half_size);
    down[i] = basis_at(node.y, parent.inverse_half_size);
  }
  for (int c = 0; c < CHANNELS; ++c) {
    for (int y = 0; y < 6; ++y) {
      float row[6] = row_of(parent.channels[c], down[y].weights);
      for (int x = 0; x < 6; ++x) sums[c].nodes[x][y] = weigh(row, across[x].weights);
    }
  }

  int helper = work.w;
  do {
    for (int c = 0; c < CHANNELS; ++c) {
      Channel part = load_channel(helper > 0 ? slot + helper : -1, c);
      for (int x = 0; x < 6; ++x)
        for (int y = 0; y < 6; ++y) sums[c].nodes[x][y] += part.nodes[x][y];
    }
  } while (--helper > 0);

  int entry = work.y;
  // Balls are fetched a trip early and their numbers two, so that the arithmetic hides the wait for memory.
  Ball coming = load_ball(listed_ball(entry), centre);
  int next = listed_ball(entry + 1);
  do {
    Ball ball = while_listed(coming, entry, work.z);
    coming = load_ball(next, centre);
    next = listed_ball(entry + 2);
    for (int x = 0; x < 6; ++x) {
      for (int y = 0; y < 6; ++y) {
        float contribution = smooth_contribution(ball, half_size * vec2(node_places[x], node_places[y])).x;
#if STEPPED
        contribution = stepped(contribution, 0.0).x;
#endif
        for (int c = 0; c < CHANNELS; ++c) sums[c].nodes[x][y] += contribution * ball.shares[c];
      }
    }
  } while (++entry < work.z);

  for (int c = 0; c < CHANNELS; ++c) {
    vec4 texels[NODE_TEXELS];
    for (int x = 0; x < 6; ++x)
      for (int y = 0; y < 6; ++y) texels[(6 * x + y) / 4][(6 * x + y) % 4] = sums[c].nodes[x][y];
    for (int i = 0; i < NODE_TEXELS; ++i) nodes_out[(slot * CHANNELS + c) * NODE_TEXELS + i] = settled(texels[i]);
  }
  guard_loops();
}
