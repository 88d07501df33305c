// Blurs the floor's fine map along one axis, just enough to join the shadows of neighbouring samples. A texel spreads
// no further than its own blur, so contact shadows and sharp edges stay as they are.

#include "fast_paths.glsl"
#include "solid/floor.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
layout(std430, binding = 4) writeonly buffer FloorMaps { vec4 floor_maps[]; };

uniform int u_axis;

const int taps = 8;  // On each side.

float blur_at(ivec2 texel) {
  vec2 blurs = imageLoad(floor_texels, floor_texel(FLOOR_BLURS, texel)).xy;
  return max(u_axis == 0 ? blurs.x : blurs.y, 1.5);
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  float own_blur = blur_at(texel);
  float step = max(own_blur / float(taps), 1.0);
  vec4 sum = vec4(0.0);
  float total = 0.0;
  int tap = -taps;
  do {
    int offset = int(floor(float(tap) * step + 0.5));
    ivec2 other = clamp(texel + offset * ivec2(1 - u_axis, u_axis), 0, u_floor_side - 1);
    float reach = float(offset) / min(own_blur, 1.5 * blur_at(other));
    float weight = max(1.0 - reach * reach, 0.0);
    sum += weight * weight * imageLoad(floor_texels, floor_texel(u_axis == 0 ? FLOOR_FINE : FLOOR_HALF_BLURRED, other));
    total += weight * weight;
  } while (++tap <= taps);
  floor_maps[floor_texel(u_axis == 0 ? FLOOR_HALF_BLURRED : FLOOR_FINE, texel)] = settled(sum / total);
}
