// Premultiplied sRGB to the bytes that an encoder wants: LAYOUT, BITS and ALPHA are PixelFormat in core/image.h.

#include "block.glsl"
#include "canvas.glsl"
#include "color.glsl"
#include "fast_paths.glsl"

#define LAYOUT_RGB 0
#define LAYOUT_BGRA 1
#define LAYOUT_GBR 2
#define LAYOUT_YUV420 3
#define LAYOUT_YUV422 4
#define LAYOUT_YUV444 5

// Three views of one buffer: a wide store costs little more than a narrow one.
layout(std430, binding = 3) writeonly buffer FrameBy4 { int frame_by_4[]; };
layout(std430, binding = 3) writeonly buffer FrameBy8 { ivec2 frame_by_8[]; };
layout(std430, binding = 3) writeonly buffer FrameBy16 { ivec4 frame_by_16[]; };

uniform ivec4 u_plane_offsets;  // In bytes.
uniform ivec4 u_plane_strides;

const float top_level = float((1 << min(BITS, 16)) - 1);

int row_address(int plane, int row) { return u_plane_offsets[plane] + row * u_plane_strides[plane]; }

void store_words(int address, int words) { frame_by_4[address >> 2] = settled(words); }
void store_words(int address, ivec2 words) { frame_by_8[address >> 3] = settled(words); }
void store_words(int address, ivec4 words) { frame_by_16[address >> 4] = settled(words); }

int join_bytes(ivec4 bytes) { return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24; }
ivec2 join_halves(ivec4 halves) { return halves.xz | halves.yw << 16; }

// What is added to a value before it is rounded down. The dither is Roberts' R2 sequence, in fixed point so that all
// devices agree. It stays clear of 0 and 1, so that whole levels stay as they are.
float rounding_at(ivec2 pixel) {
  if (DITHER == 0) return 0.5;
  int noise = (pixel.x * 49472 + pixel.y * 37345) & 65535;
  return 0.01 + float(noise) * (0.98 / 65536.0);
}

// Straight alpha. A pixel that rounds to no alpha has no colour.
vec4 straighten(vec4 premultiplied) {
  if (ALPHA == 0) return vec4(clamp(premultiplied.rgb, 0.0, 1.0), 1.0);
  vec4 straight = clamp(vec4(unpremultiply(premultiplied), premultiplied.a), 0.0, 1.0);
  return straight * step(0.5 / top_level, straight.a);
}

// ITU-R BT.709, in levels of limited range.
vec3 to_yuv(vec3 rgb) {
  float luma = dot(rgb, vec3(0.2126, 0.7152, 0.0722));
  vec3 unit = vec3(luma, (rgb.b - luma) / 1.8556, (rgb.r - luma) / 1.5748);
  return (unit * vec3(219.0, 224.0, 224.0) + vec3(16.0, 128.0, 128.0)) * ((top_level + 1.0) / 256.0);
}

// A pixel's samples, in the order that the layout stores them.
ivec4 samples_of(vec4 premultiplied, ivec2 pixel) {
  if (BITS == 32) return floatBitsToInt((DATA_VALUES == 1 ? premultiplied : to_linear(premultiplied)).gbra);
  vec4 straight = straighten(premultiplied);
  vec4 levels = straight * top_level;
  if (LAYOUT == LAYOUT_BGRA) levels = levels.bgra;
  if (LAYOUT == LAYOUT_GBR) levels = levels.gbra;
  if (LAYOUT >= LAYOUT_YUV420) levels.xyz = to_yuv(straight.rgb);
  ivec4 samples = ivec4(levels + rounding_at(pixel));
  return LAYOUT == LAYOUT_RGB && BITS == 16 ? samples >> 8 | (samples & 255) << 8 : samples;
}

// Eight samples that follow each other, starting with sample number `first` of a row.
void store_samples(int address, int first, ivec4 left, ivec4 right) {
  if (BITS == 8) {
    store_words(address + first, ivec2(join_bytes(left), join_bytes(right)));
  } else if (BITS == 32) {
    store_words(address + first * 4, left);
    store_words(address + first * 4 + 16, right);
  } else {
    store_words(address + first * 2, ivec4(join_halves(left), join_halves(right)));
  }
}

void store_row(int x, int row, ivec4 s[8]) {
  int address = row_address(0, row);
#if LAYOUT == LAYOUT_RGB && !ALPHA
  store_samples(address, x * 3, ivec4(s[0].rgb, s[1].r), ivec4(s[1].gb, s[2].rg));
  store_samples(address, x * 3 + 8, ivec4(s[2].b, s[3].rgb), ivec4(s[4].rgb, s[5].r));
  store_samples(address, x * 3 + 16, ivec4(s[5].gb, s[6].rg), ivec4(s[6].b, s[7].rgb));
#elif LAYOUT <= LAYOUT_BGRA && BITS == 8
  store_words(address + x * 4, ivec4(join_bytes(s[0]), join_bytes(s[1]), join_bytes(s[2]), join_bytes(s[3])));
  store_words(address + x * 4 + 16, ivec4(join_bytes(s[4]), join_bytes(s[5]), join_bytes(s[6]), join_bytes(s[7])));
#elif LAYOUT == LAYOUT_RGB
  for (int i = 0; i < 8; i += 2) store_samples(address, (x + i) * 4, s[i], s[i + 1]);
#else
#define STORE_PLANE(p) \
  store_samples(row_address(p, row), x, ivec4(s[0][p], s[1][p], s[2][p], s[3][p]), ivec4(s[4][p], s[5][p], s[6][p], s[7][p]))
  STORE_PLANE(0);
#if LAYOUT != LAYOUT_YUV420 && LAYOUT != LAYOUT_YUV422
  STORE_PLANE(1);
  STORE_PLANE(2);
#endif
#if ALPHA
  STORE_PLANE(3);
#endif
#endif
}

// Half as many chroma samples as pixels across, each the mean of rows `upper` and `lower`, weighted by alpha.
void store_chroma(ivec2 corner, int row, vec4 pixels[PIXELS], int upper, int lower) {
  ivec4 u, v;
  for (int i = 0; i < 4; ++i) {
    vec4 sum = pixels[upper * 8 + 2 * i] + pixels[upper * 8 + 2 * i + 1] + pixels[lower * 8 + 2 * i] +
               pixels[lower * 8 + 2 * i + 1];
    ivec4 samples = samples_of(sum * 0.25, ivec2(corner.x / 2 + i, row));
    u[i] = samples.y;
    v[i] = samples.z;
  }
#if BITS == 8
  store_words(row_address(1, row) + (corner.x >> 1), join_bytes(u));
  store_words(row_address(2, row) + (corner.x >> 1), join_bytes(v));
#else
  store_words(row_address(1, row) + corner.x, join_halves(u));
  store_words(row_address(2, row) + corner.x, join_halves(v));
#endif
}

void pack_pixels(ivec2 corner, vec4 pixels[PIXELS]) {
  int row = corner.y - u_strip_top;
  ivec4 upper[8], lower[8];
  for (int i = 0; i < 8; ++i) {
    upper[i] = samples_of(pixels[i], corner + ivec2(i, 0));
    lower[i] = samples_of(pixels[8 + i], corner + ivec2(i, 1));
  }
  store_row(corner.x, row, upper);
  store_row(corner.x, row + 1, lower);
#if LAYOUT == LAYOUT_YUV420
  store_chroma(corner, row >> 1, pixels, 0, 1);
#elif LAYOUT == LAYOUT_YUV422
  store_chroma(corner, row, pixels, 0, 0);
  store_chroma(corner, row + 1, pixels, 1, 1);
#endif
}
