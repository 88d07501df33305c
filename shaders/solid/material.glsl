// A layer's look, from the table that Geometry uploads. Numbered as LookType in scene/style.h.

#include "solid/geometry.glsl"

#define LOOK_SURFACE 4
#define LOOK_NORMAL 5
#define LOOK_DEPTH 6
#define LOOK_SHADER 7

int look_of(int layer) { return int(layer_texel(layer, 1).y); }

struct Material {
  float roughness;
  float metallic;
  float transmission;
  float ior;
  float emission;
  float density;  // One over the attenuation distance.
};

Material load_material(int layer) {
  vec4 first = layer_texel(layer, 3);
  vec4 second = layer_texel(layer, 4);
  return Material(first.x, first.y, first.z, first.w, second.x, second.y);
}
