// The camera, and the looks that need no light.

#define DIMENSIONS 3

#include "background.glsl"
#include "color.glsl"
#include "solid/material.glsl"
#include "solid/trace.glsl"

#define HAS_LOOK(look) ((LOOKS >> look & 1) != 0)

#if HAS_LOOK(LOOK_SHADER)
#include "sample.glsl"
#endif

uniform mat3 u_pixel_to_ray;
uniform mat3 u_ray_to_pixel;
uniform vec4 u_world;  // The camera's position, and the length of a unit.
uniform vec2 u_clock;  // Time and progress.
uniform int u_user_layer;
uniform int u_crossings;  // The most surfaces that a camera ray passes through.

// The picture's point, in pixels from its top left, the tile that it lies in, and its number in a pixel at an edge.
struct Eye {
  vec2 point;
  int tile;
  int number;  // -1 for a centre.
  vec3 direction;
};

// What a sample shows: premultiplied sRGB, and the first layer that its ray met.
struct Sight {
  vec4 color;
  int layer;
};

// A step along the normal that is sure to leave the surface.
float clearance(FieldPoint surface, vec3 point) {
  return max(3e-3 * inversesqrt(dot(surface.gradient, surface.gradient)), 1e-6 * length(point));
}

// Passes hold numbers, not colours, so where the canvas will be made linear they are encoded to survive that.
vec4 pass_value(vec3 value) { return vec4(LINEAR_OUTPUT != 0 ? to_srgb(value) : value, 1.0); }

// Premultiplied sRGB.
vec4 unlit_color(Eye eye, int layer, FieldPoint surface, vec3 point, vec3 direction) {
  int look = look_of(layer);
  vec3 normal = -normalize(surface.gradient);
  vec2 depths = layer_texel(layer, 4).zw;
  float depth = clamp((u_ray_to_pixel * point).z * depths.x + depths.y, 0.0, 1.0);
  if (LOOKS == 1 << LOOK_NORMAL || (HAS_LOOK(LOOK_NORMAL) && look == LOOK_NORMAL)) return pass_value(0.5 + 0.5 * normal);
  if (LOOKS == 1 << LOOK_DEPTH || (HAS_LOOK(LOOK_DEPTH) && look == LOOK_DEPTH)) return pass_value(vec3(depth));

  vec4 color = to_srgb(surface.color);
#if HAS_LOOK(LOOK_SHADER)
  if (layer == u_user_layer) {
    float threshold = layer_texel(layer, 1).z;
    vec2 pixel = floor(eye.point) + 0.5;
    color = shade_afresh(Sample(surface.value * threshold, threshold, 1.0, vec4(unpremultiply(color), color.a),
                         u_world.xyz + point * u_world.w, surface.gradient * (threshold / u_world.w), normal, -direction,
                         vec2(pixel.x, u_resolution.y - pixel.y), u_resolution, u_clock.x, u_clock.y));
    color = mix(color, vec4(0.0), isnan(color));
    color = premultiply(clamp(color, vec4(0.0), vec4(vec3(LINEAR_OUTPUT != 0 ? 1e6 : 1.0), 1.0)));
  }
#endif
  return color;
}

// For scenes without a `surface`. Where a surface has alpha, the ray goes on to the next one that faces it.
Sight look_unlit(Eye eye) {
  Sight sight = Sight(vec4(0.0), -1);
  vec3 origin = vec3(0.0);
  int crossings = 0;
  bool more;
  do {
    Hit hit = trace(origin, eye.direction, nowhere, crossings == 0 ? eye.tile : -1);
    if (crossings == 0) sight.layer = hit.layer;
    more = hit.layer >= 0;
    if (more) {
      vec3 point = origin + hit.t * eye.direction;
      FieldPoint surface = field_at(hit.layer, load_node(hit.leaf), point);
      vec4 color = unlit_color(eye, hit.layer, surface, point, eye.direction);
      if (crossings == 0 || !hit.from_inside) sight.color = over(sight.color, color);
      origin = point + normalize(surface.gradient) * clearance(surface, point) * (hit.from_inside ? -1.0 : 1.0);
    }
  } while (TRANSLUCENT != 0 && more && sight.color.a < 0.999 && ++crossings < 4 * u_crossings);
  sight.color = over(sight.color, background_at(eye.point));
  return sight;
}
