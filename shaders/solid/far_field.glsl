// The summed field of the bodies that are far from a leaf: a tricubic polynomial over its box. See far_field.h.

#include "solid/geometry.glsl"

struct Tricubic {
  mat4 z0, z1, z2, z3;
};

mat4 load_bicubic(int texel) {
  return mat4(intBitsToFloat(imageLoad(cell_texels, texel)), intBitsToFloat(imageLoad(cell_texels, texel + 1)),
              intBitsToFloat(imageLoad(cell_texels, texel + 2)), intBitsToFloat(imageLoad(cell_texels, texel + 3)));
}

Tricubic load_far_channel(Field field, Node leaf, int channel) {
  int texel = u_lists + leaf.first + 16 * (channel - field.far_channels);
  return Tricubic(load_bicubic(texel), load_bicubic(texel + 4), load_bicubic(texel + 8), load_bicubic(texel + 12));
}

vec4 bernstein(float t) {
  float s = 1.0 - t;
  return vec4(s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t);
}

vec4 bernstein_slopes(float t) {
  float s = 1.0 - t;
  return 3.0 * vec4(-s * s, s * (s - 2.0 * t), t * (2.0 * s - t), t * t);
}

float weigh(Tricubic cubic, vec4 x, vec4 y, vec4 z) {
  return dot(z, vec4(dot(x * cubic.z0, y), dot(x * cubic.z1, y), dot(x * cubic.z2, y), dot(x * cubic.z3, y)));
}

float tricubic_at(Tricubic cubic, vec3 at) { return weigh(cubic, bernstein(at.x), bernstein(at.y), bernstein(at.z)); }

vec3 inverse_size(Node leaf) { return 1.0 / max(leaf.high - leaf.low, 1e-20); }

// The far field's gradient, and then its value.
vec4 far_field_at(Field field, Node leaf, vec3 point) {
  Tricubic cubic = load_far_channel(field, leaf, 0);
  vec3 at = (point - leaf.low) * inverse_size(leaf);
  vec4 x = bernstein(at.x), y = bernstein(at.y), z = bernstein(at.z);
  vec3 slopes = vec3(weigh(cubic, bernstein_slopes(at.x), y, z), weigh(cubic, x, bernstein_slopes(at.y), z),
                     weigh(cubic, x, y, bernstein_slopes(at.z)));
  return field.far_channels > 0 ? vec4(slopes * inverse_size(leaf), weigh(cubic, x, y, z)) : vec4(0.0);
}

// Adds the far bodies' colours, weighted by their contributions, and the sum of those weights.
void add_far_colors(Field field, Node leaf, vec3 point, inout vec4 color, inout float weight) {
  vec3 at = (point - leaf.low) * inverse_size(leaf);
  if (field.far_channels <= 1) return;
  color += vec4(tricubic_at(load_far_channel(field, leaf, 1), at), tricubic_at(load_far_channel(field, leaf, 2), at),
                tricubic_at(load_far_channel(field, leaf, 3), at), tricubic_at(load_far_channel(field, leaf, 4), at));
  weight += tricubic_at(load_far_channel(field, leaf, 5), at);
}

// The far field along a segment: a quartic in a parameter that runs from -1/2 to 1/2.
struct FarProfile {
  float constant;
  vec4 powers;
};

FarProfile far_profile(Field field, Node leaf, vec3 start, vec3 course) {
  if (FAR_CHANNELS == 0 || field.far_channels == 0) return FarProfile(0.0, vec4(0.0));
  Tricubic cubic = load_far_channel(field, leaf, 0);
  vec3 quarter = 0.25 * course * inverse_size(leaf);
  vec3 middle = (start - leaf.low) * inverse_size(leaf) + 2.0 * quarter;
  float center = tricubic_at(cubic, middle);
  vec2 after = vec2(tricubic_at(cubic, middle + quarter), tricubic_at(cubic, middle + 2.0 * quarter)) - center;
  vec2 before = vec2(tricubic_at(cubic, middle - quarter), tricubic_at(cubic, middle - 2.0 * quarter)) - center;
  vec2 odd = after - before;
  vec2 even = after + before;
  return FarProfile(center, vec4(dot(odd, vec2(8.0, -1.0)), dot(even, vec2(32.0, -2.0)), dot(odd, vec2(-32.0, 16.0)),
                                 dot(even, vec2(-128.0, 32.0))) / 3.0);
}

// Its values at a and b, and then the least and the greatest bulge between them, as in field.glsl.
vec4 far_bounds(FarProfile profile, float a, float b) {
  vec4 c = profile.powers;
  vec2 x = vec2(a, b);
  vec2 values = profile.constant + x * (c.x + x * (c.y + x * (c.z + x * c.w)));
  vec2 divided_difference = c.y + c.z * (a + b + x) + c.w * (a * a + a * b + b * b + x * (a + b + x));
  float squared = (b - a) * (b - a);
  vec2 bulge = -divided_difference * squared;
  float slack = 0.25 * abs(c.w) * squared * squared;
  return vec4(values, min(bulge.x, bulge.y) - slack, max(bulge.x, bulge.y) + slack);
}
