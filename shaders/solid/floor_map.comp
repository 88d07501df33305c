// Gathers the light on some rows of the floor's fine map.

#include "loop_guard.glsl"
#include "solid/floor.glsl"
#include "solid/shadows.glsl"
#include "solid/sky.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
layout(std430, binding = 4) writeonly buffer FloorMaps { vec4 floor_maps[]; };

uniform int u_first_row;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, u_first_row);
  vec3 point = floor_point(2.0 * (vec2(texel) + 0.5) / float(u_floor_side) - 1.0);
  const vec3 up = vec3(0.0, 1.0, 0.0);
  vec3 sky = sky_over(up).rgb;
  vec3 possible = vec3(1e-9);
  vec3 received = possible;
  int index = 0;
  do {
    Source source = load_source(index);
    Exposure exposure = exposure_to(source, point, up, up, 0.0, 1);
    vec3 light = index == 0 ? sky : light_at(source, point) * exposure.facing;
    possible += light;
    received += light * exposure.matte;
  } while (++index < u_sources);

  // Without a colour of its own, the floor only dims the background, so the light's colour is divided out.
  float brightness = dot(possible, luminance);
  floor_maps[texel.y * u_floor_side + texel.x] = vec4(received / (FLOOR_COLOR != 0 ? vec3(brightness) : possible), brightness);
  guard_loops();
}
