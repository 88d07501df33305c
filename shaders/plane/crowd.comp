// Sums part of a block's near list, where the whole list is too long for one invocation.

#include "loop_guard.glsl"
#include "plane/sum.glsl"

layout(local_size_x = 32) in;

layout(rgba32i, binding = 6) readonly uniform iimageBuffer tasks;  // CrowdTask in plane/tile_plan.h.
layout(std430, binding = 4) writeonly buffer CrowdOut { vec4 crowd_out[]; };

uniform ivec2 u_tasks;  // The first, and the end.

void main() {
  int task = u_tasks.x + int(gl_GlobalInvocationID.x >> 2);
  if (task >= u_tasks.y) return;
  ivec4 work = imageLoad(tasks, task);
  ivec2 corner = work.xy + ivec2(0, 2 * int(gl_GlobalInvocationID.x & 3u));

  Sum sums[PIXELS];
  for (int i = 0; i < PIXELS; ++i) sums[i] = empty_sum();
  add_balls(sums, work.zw, corner, pixel_centres());

  for (int i = 0; i < PIXELS; ++i) {
    mat2x4 channels = mat2x4(0.0);
    for (int c = 0; c < CHANNELS; ++c) channels[c >> 2][c & 3] = sums[i].channels[c];
    int texel = crowd_texel(task, corner + pixel_offset(i));
    crowd_out[texel] = channels[0];
    crowd_out[texel + 1] = channels[1];
    crowd_out[texel + 2] = vec4(sums[i].gradient, sums[i].sides);
  }
  guard_loops();
}
