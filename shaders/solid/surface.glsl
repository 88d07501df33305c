// The light that leaves a point of a `surface`: glTF's metallic-roughness material, under the environment and the
// lights. Radiance is scaled so that a white matte surface in a white environment is 1.

#include "solid/floor.glsl"
#include "solid/material.glsl"
#include "solid/shadows.glsl"
#include "solid/sky.glsl"

// A studio lights a pool of its floor. An endless bright one would wash out all modelling.
const float far_floor_light = 0.3;

// The floor has the sheen that the tone curve takes off, and so keeps its colour.
vec3 floor_radiance(vec4 light) { return mix(u_floor_albedo, vec3(1.0), LINEAR_OUTPUT != 0 ? 0.0 : 0.04) * light.rgb * light.a; }

// What floor_light() gives, with the shadows that its map leaves out.
vec4 shadowed_floor_light(vec3 point) {
  vec4 light = floor_light(point);
#if SHARP_LIGHTS
  const vec3 up = vec3(0.0, 1.0, 0.0);
  vec3 lost = vec3(0.0);
  for (int index = u_first_sharp; index < u_sources; ++index) {
    Source source = load_source(index);
    Exposure exposure = exposure_to(source, point, up, up, 0.0, all_maps);
    vec3 full = light_at(source, point) * exposure.facing;
    lost += (FLOOR_COLOR != 0 ? full : vec3(dot(full, luminance))) * (1.0 - exposure.matte);
  }
  light.rgb = max(light.rgb - lost / light.a, 0.0);
#endif
  return light;
}

// The environment and the floor, as a lobe from a point sees them if no ball is in the way.
vec3 surroundings(vec3 point, vec3 direction, float spread) {
  vec4 sky = sky_along(direction, spread);
#if FLOOR
  float range = max(point.y - u_floor_center.y, 0.0) / max(-direction.y, 0.02 + spread);
  vec3 ground = point + range * direction;
  float blur = smoothstep(0.0, 0.06, range * spread / u_floor_focus);
  float pool = mix(far_floor_light, 1.0, u_floor_focus / (u_floor_focus + 0.7 * range));
  sky.rgb += sky.a * pool * floor_radiance(mix(shadowed_floor_light(ground), coarse_floor_light(ground), blur));
#endif
  return sky.rgb;
}

vec3 matte_surroundings(vec3 point, vec3 normal) {
  vec4 sky = sky_over(normal);
#if FLOOR
  vec3 ground = point + 1.5 * max(point.y - u_floor_center.y, 0.0) * normal;
  sky.rgb += sky.a * far_floor_light * floor_radiance(coarse_floor_light(ground));
#endif
  return sky.rgb;
}

// What blocks the light returns some of it, and is taken to be of the same colour. Never above 1.
vec3 with_bounces(vec3 open, vec3 albedo) { return open / (1.0 - 0.7 * albedo * (1.0 - open)); }

// Schlick's approximation, lowered at grazing angles for rough surfaces and for indices near 1.
vec3 reflectance(vec3 head_on, float cosine, float roughness) {
  float rest = 1.0 - cosine;
  vec3 grazing = max(vec3((1.0 - roughness) * min(50.0 * head_on.g, 1.0)), head_on);
  return mix(head_on, grazing, rest * rest * rest * rest * rest);
}

// GGX with Smith's masking, towards the point of a round light that is nearest to the mirror direction. Karis, "Real
// shading in Unreal Engine 4", 2013. Includes the cosine, but not the Fresnel term.
float highlight(vec3 towards, float sine, vec3 normal, vec3 view, float alpha) {
  vec3 mirror = reflect(-view, normal);
  vec3 aside = mirror - towards;
  vec3 light = normalize(towards + aside * min(sine * inversesqrt(max(dot(aside, aside), 1e-12)), 1.0));
  vec3 tilt = cross(normal, normalize(light + view + 1e-6 * normal));
  float squared = alpha * alpha;
  float lobe = squared / (squared + dot(tilt, tilt) * (1.0 - squared));
  float lit = max(dot(normal, light), 0.0);
  float seen = max(dot(normal, view), 1e-3);
  float widened = alpha + 0.5 * sine;
  return lobe * lobe / (widened * widened) * 0.5 * lit / mix(2.0 * lit * seen, lit + seen, alpha);
}

struct Shading {
  vec3 radiance;  // All but the reflection of the surroundings.
  vec3 mirrored;  // The share of light that is reflected.
  vec3 passed;    // The share that goes on through glass.
  vec3 open;      // How much of the surroundings a blurred reflection sees.
  vec3 ambient;   // What a white matte surface would show of them.
};

// `normal` faces the viewer. `cosine` is that of the angle outside of the surface, which Fresnel's law is written for.
// `alpha` is the roughness squared, widened by the pixel's blur. `sky_maps` and `light_maps` are for exposure_to().
Shading shade_surface(Material material, vec3 base, vec3 point, vec3 normal, vec3 view, float cosine, float alpha,
                      bool inside, ivec2 sky_maps, ivec2 light_maps) {
  float ratio = (material.ior - 1.0) / (material.ior + 1.0);
  vec3 coat = reflectance(vec3(ratio * ratio), cosine, material.roughness);
  vec3 beneath = (1.0 - coat) * (1.0 - material.metallic);
  vec3 albedo = base * beneath * (1.0 - material.transmission);
  Shading shading = Shading(base * material.emission, mix(coat, reflectance(base, cosine, material.roughness), material.metallic),
                            beneath * material.transmission, vec3(1.0), matte_surroundings(point, normal));

  vec3 mirror = reflect(-view, normal);
  int index = 0;
  do {
    Source source = load_source(index);
    Exposure exposure = exposure_to(source, point, normal, mirror, 1.2, index == 0 ? sky_maps : light_maps);
    if (inside) exposure.matte = exposure.glossy = vec3(1.0);
    if (LIGHTS == 0 || index == 0) {
      shading.radiance += albedo * shading.ambient * with_bounces(exposure.matte, base);
      shading.open = with_bounces(exposure.glossy, base);
    } else {
      vec3 offset = source.point ? source.place - point : source.place;
      float nearness = inversesqrt(max(dot(offset, offset), 1e-20));
      float gloss = highlight(offset * nearness, min(source.size * nearness, 1.0), normal, view, alpha);
      if (inside) gloss = 0.0;
      shading.radiance += light_at(source, point) * exposure.matte * (albedo * exposure.facing + shading.mirrored * gloss);
    }
  } while (LIGHTS != 0 && ++index < u_sources);
  return shading;
}
