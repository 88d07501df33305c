// Follows a camera ray through a scene that has a `surface`. The ray itself goes on through glass and alpha; where it
// first hits, a second ray leaves for the mirror direction. One loop serves both, so the tracer is compiled once.

#include "solid/surface.glsl"
#include "solid/unlit.glsl"

#define SEE_THROUGH (GLASS != 0 || TRANSLUCENT != 0)

uniform vec3 u_subject;
uniform float u_exposure;
uniform int u_mirror_bounces;

struct Ray {
  vec3 origin;
  vec3 direction;
  vec3 weight;   // Its share in the sample.
  float spread;  // The standard deviation of the directions that it stands for, in radians.
};

struct Path {
  Ray ray;        // The one to trace next.
  int bounces;    // 0 if that is the camera ray.
  vec3 unhidden;  // What a mirror ray sees if it hits nothing.

  Ray camera_ray;
  int crossings;
  bool unfinished;  // Whether the camera ray has more tracing ahead.
  vec3 absorption;  // Of the glass that it is in, for each unit of length.

  vec3 lit;     // Light that goes through the tone curve,
  float cover;  // and the share of the sample that it stands for.
  vec3 plain;   // Light that is shown as it is.
  float clear;  // The share that no surface has taken.
};

// The Khronos PBR Neutral tone mapper: a colour under white light keeps its sRGB value, and highlights fade to white.
vec3 tone_curve(vec3 light) {
  const float knee = 0.76;
  float darkest = min(light.r, min(light.g, light.b));
  light -= darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04;
  float peak = max(max(light.r, light.g), max(light.b, knee));
  float shown = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
  return mix(vec3(shown), light * (shown / peak), 1.0 / (1.0 + 0.15 * (peak - shown)));
}

// Sends the camera ray on from a hit, bent if `ior` isn't 1.
void pass_through(inout Path path, vec3 point, vec3 facing, float step_off, float ior, vec3 share, float spread) {
  vec3 direction = refract(path.ray.direction, facing, 1.0 / ior);
  bool trapped = direction == vec3(0.0);
  direction = trapped ? reflect(path.ray.direction, facing) : normalize(direction);
  path.camera_ray = Ray(point + facing * (trapped ? step_off : -step_off), direction, path.ray.weight * share, spread);
  path.unfinished = SEE_THROUGH && dot(path.camera_ray.weight, vec3(1.0)) > 1e-3 && ++path.crossings < u_crossings;
}

// Returns whether `path.ray` has become a mirror ray.
bool meet_surface(inout Path path, Eye eye, Hit hit) {
  Ray ray = path.ray;
  vec3 point = ray.origin + hit.t * ray.direction;
  FieldPoint surface = field_at(hit.layer, load_node(hit.leaf), point);
  Material material = load_material(hit.layer);
  vec3 base = min(unpremultiply(surface.color), 1.0);
  vec3 facing = normalize(surface.gradient) * (hit.from_inside ? 1.0 : -1.0);
  float cosine = clamp(-dot(facing, ray.direction), 0.0, 1.0);
  bool from_camera = path.bounces == 0;
  bool first = from_camera && path.crossings == 0;
  bool unlit = LOOKS != 1 << LOOK_SURFACE && look_of(hit.layer) != LOOK_SURFACE;
  bool glass = GLASS != 0 && !unlit && material.transmission > 0.0;
  bool leaving = glass && hit.from_inside;
  if (GLASS == 0) material.transmission = 0.0;

  vec4 unlit_light = LOOKS != 1 << LOOK_SURFACE ? to_linear(unlit_color(eye, hit.layer, surface, point, ray.direction)) : vec4(0.0);
  float opacity = TRANSLUCENT == 0 ? 1.0 : hit.from_inside && !first && !glass ? 0.0 : unlit ? unlit_light.a : surface.color.a;
  if (!from_camera) {
    // A blurred ray that grazes a ball sees partly past it.
    float margin = (1.0 - sqrt(1.0 - cosine * cosine)) / max(surface.curvature * hit.t * ray.spread, 1e-9);
    opacity *= smoothstep(0.0, 2.5, margin);
    path.lit += ray.weight * (1.0 - opacity) * path.unhidden;
  }

  vec3 absorption = -log(max(base, 1e-3)) * material.density;
  if (GLASS != 0 && from_camera) {
    ray.weight *= exp(-hit.t * mix(path.absorption, absorption, leaving ? (first ? 1.0 : 0.5) : 0.0));
    path.ray.weight = ray.weight;
  }

  float ior = glass ? mix(1.0, material.ior, opacity) : 1.0;
  float outer_cosine = leaving ? sqrt(max(1.0 - ior * ior * (1.0 - cosine * cosine), 0.0)) : cosine;
  bool trapped = leaving && outer_cosine == 0.0;
  if (leaving) material = Material(material.roughness, 0.0, 1.0, material.ior, 0.0, 0.0);

  // A sample covers a patch of a curved surface, whose normals differ. Blurring by as much keeps highlights steady.
  // Those seen at second hand are mere glints, and need more.
  float footprint = length(u_pixel_to_ray[0]) * length(point) + (hit.from_inside ? 0.0 : 3.0 * hit.t * ray.spread);
  float patch_turn = footprint * surface.curvature * inversesqrt(max(cosine, 0.04));
  float alpha = min(length(vec3(material.roughness * material.roughness, 0.4 * patch_turn, 0.5 * ray.spread)), 1.0);
  float spread = 1.4 * alpha;
  bool bounces_on = (first || !from_camera) && path.bounces < u_mirror_bounces && !leaving;
  bool matte = (1.0 - material.metallic) * (1.0 - material.transmission) > 0.0 || material.roughness > 0.25;
  bool thorough = matte && (from_camera || dot(ray.weight, luminance) > 0.3);
  const int turns = (EDGE_SAMPLES + 4) / 3;  // The samples of one pixel share the environment's maps out.
  ivec2 sky_maps = !thorough ? ivec2(4, 8) : eye.number < 0 ? all_maps : ivec2(eye.number % turns, turns);
  Shading shading = shade_surface(material, base, point, facing, -ray.direction, outer_cosine, max(alpha, 2e-3),
                                  hit.from_inside, sky_maps, thorough ? all_maps : ivec2(2, 4));

  vec3 mirror = reflect(ray.direction, facing);
  vec3 around = surroundings(point, mirror, spread);
  vec3 weight = ray.weight * (trapped ? 0.0 : opacity);
  vec3 mirrored = unlit ? vec3(0.0) : weight * shading.mirrored;
  // Other balls don't show in a blurred reflection, nor in one that is faint and either second-hand or a few pixels wide.
  float strong = smoothstep(0.03, 0.1, dot(mirrored, luminance));
  float large = 1.0 - smoothstep(0.07, 0.12, footprint * surface.curvature * (1.0 - material.metallic));
  vec3 traced = bounces_on ? mirrored * (1.0 - smoothstep(0.1, 0.3, spread)) * (first ? large : strong) : vec3(0.0);
  path.lit += (mirrored - traced) * around * shading.open;
  if (unlit)
    path.plain += weight * unpremultiply(unlit_light);
  else
    path.lit += weight * shading.radiance;
  if (glass && !from_camera) path.lit += weight * shading.passed * base * path.unhidden;

  float step_off = clearance(surface, point);
  if (from_camera) {
    path.cover += unlit ? 0.0 : path.clear * opacity;
    path.clear *= 1.0 - opacity;
    if (glass && !trapped) path.absorption = leaving ? vec3(0.0) : absorption * opacity;
    // Paths that are trapped again and again are chaotic, and would sparkle. Their mean is the light all around.
    float scattered = trapped && path.crossings > 1 ? 0.6 : 0.0;
    path.lit += ray.weight * scattered * shading.ambient;
    vec3 share = trapped ? vec3(1.0 - scattered) : 1.0 - opacity + (glass ? opacity * shading.passed : vec3(0.0));
    float blur = (ior - 1.0) * length(vec2(material.roughness * material.roughness, 0.4 * patch_turn));
    pass_through(path, point, facing, step_off, leaving ? 1.0 / ior : ior, share, length(vec2(ray.spread, blur)));
  }
  path.ray = Ray(point + facing * step_off, mirror, traced, spread);
  path.unhidden = around;
  ++path.bounces;
  return traced != vec3(0.0);
}

// Adds what the camera ray sees beyond all balls, and returns the sample's alpha.
float reach_background(inout Path path, Eye eye) {
  Ray ray = path.camera_ray;
  vec2 point = eye.point;
#if GLASS
  // The background is a backdrop behind the scene. Light that glass bends far aside comes from the surroundings.
  float aside = max(1.0 - smoothstep(0.5, 0.95, dot(ray.direction, eye.direction)), smoothstep(0.0, 1.0, ray.spread));
  path.lit += ray.weight * aside * surroundings(ray.origin, ray.direction, ray.spread + 0.03);
  ray.weight *= 1.0 - aside;
  vec3 projected = u_ray_to_pixel * ray.direction;
  if (path.crossings > 0) point = projected.xy / max(projected.z, 0.01);
#endif
  vec4 backdrop = to_linear(background_at(point));

#if FLOOR
  float range = floor_distance(ray.origin, ray.direction, -1.0);
  vec3 ground = ray.origin + max(range, 0.0) * ray.direction;
  vec4 light = shadowed_floor_light(ground);
  if (GLASS != 0) light = mix(light, coarse_floor_light(ground), smoothstep(0.0, 0.06, range * ray.spread / u_floor_focus));
#if FLOOR_COLOR
  // It fades into the background far away, like a studio's sweep.
  float distant = distance(ground.xz, u_subject.xz) / max(-u_floor_center.y, max(length(u_subject), 1.0));
  float present = range < 0.0 ? 0.0 : u_floor_opacity * (1.0 - smoothstep(0.7, 3.0, distant));
  path.lit += ray.weight * present * floor_radiance(light);
  path.cover += path.clear * present;
  ray.weight *= 1.0 - present;
#else
  vec3 dimming = range < 0.0 ? vec3(1.0) : light.rgb;
  backdrop = vec4(backdrop.rgb * dimming, 1.0 - (1.0 - backdrop.a) * min(dot(dimming, luminance), 1.0));
#endif
#endif
  path.plain += ray.weight * backdrop.rgb;
  return 1.0 - dot(ray.weight, luminance) * (1.0 - backdrop.a);
}

Sight look_lit(Eye eye) {
  Ray from_eye = Ray(vec3(0.0), eye.direction, vec3(1.0), 0.0);
  Path path = Path(from_eye, 0, vec3(0.0), from_eye, 0, false, vec3(0.0), vec3(0.0), 0.0, vec3(0.0), 1.0);
  int first_layer = -1;
  int tile = eye.tile;
  bool more;
  do {
    float limit = FLOOR != 0 ? floor_distance(path.ray.origin, path.ray.direction, nowhere) : nowhere;
    Hit hit = trace(path.ray.origin, path.ray.direction, limit, tile);
    if (tile >= 0) first_layer = hit.layer;
    tile = -1;
    more = false;
    if (hit.layer >= 0)
      more = meet_surface(path, eye, hit);
    else if (path.bounces > 0)
      path.lit += path.ray.weight * path.unhidden;

    if (SEE_THROUGH && !more && path.unfinished) {
      path.ray = path.camera_ray;
      path.bounces = 0;
      path.unfinished = false;
      more = true;
    }
  } while (more && trips_left >= 0);

  float opacity = reach_background(path, eye);
  vec3 light = max(path.lit, 0.0) * u_exposure;
  if (LINEAR_OUTPUT == 0) light = tone_curve(light / max(path.cover, 1e-6)) * path.cover;
  light += path.plain;
  if (LINEAR_OUTPUT == 0) light = min(light, 1.0);
  opacity = max(opacity, min(max(light.r, max(light.g, light.b)), 1.0));  // A highlight on clear glass is opaque.
  return Sight(to_srgb(vec4(light, opacity)), first_layer);
}
