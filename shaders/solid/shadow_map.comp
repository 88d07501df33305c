// Traces all the shadow maps of one source, stacked from top to bottom.

#include "color.glsl"
#include "solid/material.glsl"
#include "solid/shadows.glsl"
#include "solid/trace.glsl"

layout(std430, binding = 4) writeonly buffer ShadowMaps { int shadow_maps[]; };

uniform int u_source;

// The light that passes a surface. Glass is a lens: it darkens the rim of its shadow and brightens the middle, though
// the environment's light, which comes from all sides, never gains by it.
vec3 tint_behind(Hit hit, vec3 point, vec3 direction) {
  FieldPoint surface = field_at(hit.layer, load_node(hit.leaf), point);
  Material material = load_material(hit.layer);
  float squarely = abs(dot(normalize(surface.gradient), direction));
  float lens = u_source == 0 ? 0.35 + 0.65 * squarely * squarely : 0.2 + 0.4 * squarely + 3.0 * pow(max(squarely, 0.01), 16.0);
  float glass = look_of(hit.layer) == LOOK_SURFACE ? material.transmission * (1.0 - material.metallic) : 0.0;
  return 1.0 - surface.color.a + surface.color.rgb * glass * mix(1.0, lens, min(4.0 * (material.ior - 1.0), 1.0));
}

void main() {
  int job = my_job();
  Source source = load_source(u_source);
  int block = max(job, 0) >> 6;
  int row = int((float(block) + 0.5) / float(source.side >> 3));
  ivec2 texel = ivec2(8 * block - row * source.side, 8 * row) + block_texel(job);
  int map = int((float(texel.y) + 0.5) / float(source.side));
  vec2 at = 2.0 * (vec2(texel.x, texel.y - map * source.side) + map_shift(map)) / float(source.side) - 1.0;

  vec3 origin, direction;
  float zero;
  map_ray(source, imageLoad(source_texels, source.first_sample + map).xyz, at, origin, direction, zero);
  Hit hit = trace(origin, direction, nowhere, -1);

  int place = source.first_texel + texel.y * source.side + texel.x;
#if TINTED_SHADOWS
  vec3 tint = hit.layer < 0 ? vec3(1.0) : tint_behind(hit, origin + hit.t * direction, direction);
  if (!finish_job(job)) return;
  shadow_maps[2 * place] = floatBitsToInt(hit.t - zero);
  shadow_maps[2 * place + 1] = int(packUnorm4x8(vec4(floor(tint * (255.0 / brightest_tint)) / 255.0, 0.0)));
#else
  if (finish_job(job)) shadow_maps[place] = floatBitsToInt(hit.t - zero);
#endif
}
