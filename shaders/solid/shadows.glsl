// Sources of light, and how their shadow maps are laid over the scene. See sources.h.

layout(rgba32f, binding = 0) readonly uniform imageBuffer source_texels;
layout(r32i, binding = 6) readonly uniform iimageBuffer shadow_words;  // Depths, each with a tint if TINTED_SHADOWS.

uniform int u_sources;  // The first is the environment.
uniform int u_first_sharp;  // From this one on, their shadows are too fine for the floor's maps.
uniform vec4 u_casters;
uniform float u_casters_zoom;  // How much finer a directional map is at its centre than an even one would be.

const float brightest_tint = 4.0;

struct Source {
  vec3 color;
  bool point;
  int first_sample;
  int samples;
  int side;
  int first_texel;
  vec3 place;
  float size;
  vec4 aim;
};

Source load_source(int index) {
  vec4 light = imageLoad(source_texels, 4 * index);
  ivec4 maps = ivec4(imageLoad(source_texels, 4 * index + 1));
  vec4 shape = imageLoad(source_texels, 4 * index + 2);
  return Source(light.rgb, POINT_LIGHTS != 0 && light.w == 2.0, maps.x, maps.y, maps.z, 64 * maps.w, shape.xyz, shape.w,
                imageLoad(source_texels, 4 * index + 3));
}

// Duff and others, "Building an orthonormal basis, revisited", 2017.
mat3 axes_around(vec3 z) {
  float side = z.z < 0.0 ? -1.0 : 1.0;
  float a = -1.0 / (side + z.z);
  float b = z.x * z.y * a;
  return mat3(1.0 + side * z.x * z.x * a, side * b, -side * z.x, b, side + z.y * z.y * a, -z.y, z);
}

// Each map's grid is shifted by a different part of a texel, so that their steps average out.
vec2 map_shift(int map) { return vec2((ivec2(map) * ivec2(193, 146) + 128) & 255) / 256.0; }

// The ray through a point of a map that runs from -1 to 1. Depths count from `zero` along it. A point light's maps
// are in Lambert's azimuthal projection, which can cover all directions.
void map_ray(Source source, vec3 place, vec2 at, out vec3 origin, out vec3 direction, out float zero) {
  vec2 chord = at * source.aim.w;
  float squared = min(dot(chord, chord), 4.0);
  vec2 aside = u_casters.w * at / (u_casters_zoom - (u_casters_zoom - 1.0) * min(abs(at), 1.0));
  vec3 from_point = axes_around(source.aim.xyz) * vec3(chord * sqrt(1.0 - 0.25 * squared), 1.0 - 0.5 * squared);
  origin = source.point ? place : u_casters.xyz + axes_around(place) * vec3(aside, u_casters.w);
  direction = source.point ? normalize(from_point) : -place;
  zero = source.point ? 0.0 : u_casters.w;
}

// The reverse: where a point lies in a map, and its depth.
vec3 map_point(Source source, vec3 place, vec3 point) {
  vec3 own = (point - (source.point ? place : u_casters.xyz)) * axes_around(source.point ? source.aim.xyz : place);
  float range = length(own);
  if (source.point) return vec3(own.xy * inversesqrt(max(0.5 * range * (range + own.z), 1e-20)) / source.aim.w, range);
  return vec3(own.xy * u_casters_zoom / (u_casters.w + (u_casters_zoom - 1.0) * abs(own.xy)), -own.z);
}

// About the width of a source's texels at a point.
float texel_width(Source source, vec3 point) {
  float stretch = 1.0 + (u_casters_zoom - 1.0) * distance(point, u_casters.xyz) / u_casters.w;
  float reach = source.point ? distance(point, source.place) * source.aim.w : u_casters.w * stretch * stretch / u_casters_zoom;
  return 2.0 * reach / float(max(source.side, 1));
}

#if TINTED_SHADOWS
#define Passage vec3
vec3 texel_tint(int texel) { return brightest_tint * unpackUnorm4x8(uint(imageLoad(shadow_words, 2 * texel + 1).x)).rgb; }
#else
#define Passage float
float texel_tint(int texel) { return 0.0; }
#endif

// The share of one sample's light that reaches a point. `shade` is the share that something blocks, and then the same
// over that thing's distance.
Passage passage(Source source, int map, vec3 place, vec3 point, out vec2 shade) {
  vec3 projected = map_point(source, place, point);
  float side = float(source.side);
  vec2 at = clamp((0.5 + 0.5 * projected.xy) * side - map_shift(map), 0.0, max(side - 1.001, 0.0));
  vec2 share = fract(at);
  int corner = source.first_texel + (map * source.side + int(at.y)) * source.side + int(at.x);
  float depth = source.side == 0 ? -1e30 : projected.z;
  Passage open = Passage(1.0);
  shade = vec2(0.0);
  for (int i = 0; i < 4; ++i) {
    int texel = corner + (i & 1) + (i >> 1) * source.side;
    float gap = depth - intBitsToFloat(imageLoad(shadow_words, (1 + TINTED_SHADOWS) * texel).x);
    float weight = ((i & 1) == 0 ? 1.0 - share.x : share.x) * (i < 2 ? 1.0 - share.y : share.y);
    float blocked = gap > 0.0 ? weight : 0.0;
    open += blocked * (texel_tint(texel) - 1.0);
    shade += blocked * vec2(1.0, 1.0 / max(gap, 1e-6));
  }
  return open;
}

const ivec2 all_maps = ivec2(0, 1);

struct Exposure {
  vec3 matte;    // The share of the source's light on a matte surface that isn't blocked.
  vec3 glossy;   // The same for a broad lobe around the mirror direction.
  float facing;  // The mean cosine between the normal and the samples.
  vec2 shade;    // The blocked share, and the sum of its parts over their blockers' distances.
};

// How much of a source a point sees, judged by some of its samples: `maps` is the first, and the step to the next. `lift`
// is the distance, in texels, that keeps a surface from shading itself.
Exposure exposure_to(Source source, vec3 point, vec3 normal, vec3 mirror, float lift, ivec2 maps) {
  point += normal * (lift * texel_width(source, point));
  const float least = 1e-6;
  Passage matte = Passage(least), glossy = Passage(least);
  vec3 totals = vec3(least);
  vec2 shade = vec2(0.0);
  int map = min(maps.x, source.samples - 1);
  do {
    vec4 part = imageLoad(source_texels, source.first_sample + map);
    vec3 towards = source.point ? normalize(part.xyz - point) : part.xyz;
    float cosine = max(dot(towards, normal), 0.0) * part.w;
    float lobe = 0.5 + 0.5 * dot(towards, mirror);
    lobe *= lobe;
    lobe *= lobe;
    lobe *= lobe * cosine;
    vec2 blocked;
    Passage open = passage(source, map, part.xyz, point, blocked);
    shade += cosine * blocked;
    matte += open * cosine;
    glossy += open * lobe;
    totals += vec3(cosine, lobe, part.w);
    map += maps.y;
  } while (map < source.samples);
  return Exposure(vec3(matte) / totals.x, vec3(glossy) / totals.y, totals.x / totals.z, shade / totals.x);
}

// What a white matte surface would show if it faced a light from a point.
vec3 light_at(Source source, vec3 point) {
  vec3 offset = source.place - point;
  return source.point ? source.color / max(dot(offset, offset), max(source.size * source.size, 1e-12)) : source.color;
}
