// The tables that Geometry uploads. Positions are in ray space (see space.h), and every threshold is 1.

#include "kernels.glsl"

layout(rgba32i, binding = 2) readonly uniform iimageBuffer cell_texels;
layout(r32i, binding = 3) readonly uniform iimageBuffer cell_words;  // The same memory.
layout(rgba32f, binding = 4) readonly uniform imageBuffer table_texels;

uniform int u_layers;
uniform int u_bodies;  // Where the bodies start in the table, after the layers.
uniform int u_lists;   // Where the leaves' lists start in the texels.

int cell_word(int index) { return imageLoad(cell_words, index).x; }

vec4 layer_texel(int layer, int texel) { return imageLoad(table_texels, 5 * layer + texel); }

struct Field {
  int kernel;
  float blobbiness;
  float strength;  // A factor on every body's.
  int far_channels;
};

Field load_field(int layer) {
  vec4 texel = layer_texel(layer, 0);
  return Field(int(texel.x), texel.y, STRENGTHS != 0 ? 1.0 : texel.z, FAR_CHANNELS > 0 ? int(texel.w) : 0);
}

// KERNELS has a bit for each kernel in the scene, and only those are compiled. A bounded kernel's constants are
// already part of its bodies' sizes and strengths.
#define TRY_KERNEL(kind)                                                       \
  if (KERNELS == 1 << kind || ((KERNELS >> kind & 1) != 0 && field.kernel == kind)) \
  result = kernel(kind, vec2(kind == KERNEL_GAUSSIAN ? field.blobbiness : 1.0, 1.0), q_squared)

vec2 field_kernel(Field field, float q_squared) {
  vec2 result = vec2(0.0);
  TRY_KERNEL(KERNEL_INVERSE);
  TRY_KERNEL(KERNEL_INVERSE_SQUARE);
  TRY_KERNEL(KERNEL_GAUSSIAN);
  TRY_KERNEL(KERNEL_QUARTIC);
  TRY_KERNEL(KERNEL_SEXTIC);
  TRY_KERNEL(KERNEL_WYVILL);
  return result;
}

struct Body {
  vec3 center;
  float sharpness;  // The most that q squared can be, one unit from the centre.
  float strength;
  vec4 color;  // Linear and premultiplied.
#if SHAPES
  vec3 extent;
  mat3 to_own;
#endif
};

// Body 0 pads the lists, and is too far away to count.
Body load_body(int index) {
  int texel = u_bodies + index * (1 + COLORS + STRENGTHS + 3 * SHAPES);
  vec4 sphere = imageLoad(table_texels, texel);
  vec4 more = STRENGTHS != 0 ? imageLoad(table_texels, texel + 1 + COLORS) : vec4(1.0);
  Body body;
  body.center = sphere.xyz;
  body.sharpness = sphere.w;
  body.strength = more.w;
  body.color = COLORS != 0 ? imageLoad(table_texels, texel + 1) : vec4(0.0);
#if SHAPES
  body.extent = more.xyz;
  body.to_own = mat3(imageLoad(table_texels, texel + 2 + COLORS).xyz, imageLoad(table_texels, texel + 3 + COLORS).xyz,
                     imageLoad(table_texels, texel + 4 + COLORS).xyz);
#endif
  return body;
}

// See Node in cell_tree.h.
struct Node {
  vec3 low;
  int first;
  vec3 high;
  int count;
};

Node load_node(int index) {
  ivec4 low = imageLoad(cell_texels, 2 * index);
  ivec4 high = imageLoad(cell_texels, 2 * index + 1);
  return Node(intBitsToFloat(low.xyz), low.w, intBitsToFloat(high.xyz), high.w);
}
