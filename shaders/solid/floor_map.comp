// Gathers the light on some rows of the floor's fine map, and finds how far apart the shadows of neighbouring
// samples fall there.

#include "fast_paths.glsl"
#include "loop_guard.glsl"
#include "solid/floor.glsl"
#include "solid/shadows.glsl"
#include "solid/sky.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
layout(std430, binding = 4) writeonly buffer FloorMaps { vec4 floor_maps[]; };

uniform int u_first_row;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, u_first_row);
  vec2 at = 2.0 * (vec2(texel) + 0.5) / float(u_floor_side) - 1.0;
  vec3 point = floor_point(at);
  const vec3 up = vec3(0.0, 1.0, 0.0);
  vec3 sky = sky_over(up).rgb;
  vec3 possible = vec3(1e-9);
  vec3 received = possible;
  vec2 shade = 1e-3 * vec2(1.0, 4.0 / u_floor_focus);  // Blocked light, and the same over its shadows' spacing.
  int index = 0;
  do {
    Source source = load_source(index);
    if (index >= u_first_sharp) source.side = 0;
    Exposure exposure = exposure_to(source, point, up, up, 0.0, all_maps);
    vec3 light = index == 0 ? sky : light_at(source, point) * exposure.facing;
    possible += light;
    received += light * exposure.matte;
    float size = source.point ? source.size / distance(point, source.place) : source.size;
    float spacing = (index == 0 ? 2.4 : 4.0 * size + 1e-4) * inversesqrt(float(source.samples));
    shade += exposure.shade * vec2(1.0, 1.0 / spacing) * dot(light, luminance) / max(dot(sky, luminance), 0.05);
  } while (++index < u_sources);

  // Without a colour of its own, the floor only dims the background, so the light's colour is divided out.
  float brightness = dot(possible, luminance);
  vec3 relative = received / (FLOOR_COLOR != 0 ? vec3(brightness) : possible);
  floor_maps[floor_texel(FLOOR_FINE, texel)] = settled(vec4(relative, brightness));
  vec2 texels_per_unit = 0.5 * float(u_floor_side) / u_floor_focus * (1.0 - abs(at)) * (1.0 - abs(at));
  floor_maps[floor_texel(FLOOR_BLURS, texel)] = vec4(texels_per_unit * shade.x / shade.y, 0.0, 0.0);
  guard_loops();
}
