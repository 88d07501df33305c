// Averages the floor's fine map into its coarse one.

#include "solid/floor.glsl"

layout(local_size_x = 32) in;
layout(std430, binding = 4) writeonly buffer FloorMaps { vec4 floor_maps[]; };

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  int block = u_floor_side / coarse_floor_side;
  vec4 sum = vec4(0.0);
  for (int y = texel.y * block; y < (texel.y + 1) * block; ++y)
    for (int x = texel.x * block; x < (texel.x + 1) * block; ++x) sum += imageLoad(floor_texels, y * u_floor_side + x);
  int first = floor_texel(FLOOR_COARSE, ivec2(0));
  floor_maps[first + texel.y * coarse_floor_side + texel.x] = sum / float(block * block);
}
