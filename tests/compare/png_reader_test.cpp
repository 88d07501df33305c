#include "compare/png_reader.h"

#include <gmock/gmock.h>
#include <png.h>

#include <array>
#include <random>

#include "canvas.h"
#include "core/error.h"
#include "support/sandbox.h"

namespace metaball {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// A PNG of any kind, full of seeded random samples, and the pixels that the specification says they mean.
struct Specimen {
  static constexpr int width = 13;
  static constexpr int height = 9;

  int type;
  int bits;
  bool interlaced;
  bool transparency;  ///< A tRNS chunk: alphas for the palette, or the first pixel's colour as the transparent one.

  int channels() const { return type == PNG_COLOR_TYPE_PALETTE ? 1 : 1 + (type & 2) + (type & 4) / 4; }

  int sample(int x, int y, int channel) const {
    return static_cast<int>(std::minstd_rand((y * width + x) * 4 + channel + 1)() * 40503 >> 9) % (1 << bits);
  }

  Pixel meaning(int x, int y) const {
    const auto scaled = [&](int channel) { return sample(x, y, channel) * (full_scale / ((1 << bits) - 1)); };
    if (type == PNG_COLOR_TYPE_PALETTE) {
      const int entry = sample(x, y, 0) * one_level;
      return {entry, full_scale - entry, one_level, transparency ? entry : full_scale};
    }
    Pixel pixel = type & 2 ? Pixel{scaled(0), scaled(1), scaled(2)} : Pixel{scaled(0), scaled(0), scaled(0)};
    bool keyed = transparency;
    for (int channel = 0; channel < channels(); ++channel) keyed &= sample(x, y, channel) == sample(0, 0, channel);
    pixel.a = type & 4 ? scaled(channels() - 1) : full_scale * !keyed;
    return pixel;
  }

  void describe_colours(png_structp png, png_infop info) const {
    std::array<png_color, 256> palette{};
    std::array<png_byte, 256> alphas{};
    for (int i = 0; i < 256; ++i) {
      alphas[i] = i;
      palette[i] = {alphas[i], static_cast<png_byte>(255 - i), 1};
    }
    const auto first = [&](int channel) { return static_cast<png_uint_16>(sample(0, 0, channel)); };
    png_color_16 key{0, first(0), first(1), first(2), first(0)};
    const int entries = type == PNG_COLOR_TYPE_PALETTE ? 1 << bits : 0;
    if (entries > 0) png_set_PLTE(png, info, palette.data(), entries);
    if (transparency) png_set_tRNS(png, info, alphas.data(), entries, entries > 0 ? nullptr : &key);
    png_set_gAMA(png, info, 1);
  }

  void save(const std::filesystem::path& name) const {
    std::array<std::vector<png_byte>, height> bytes;
    std::array<png_bytep, height> rows{};
    for (int y = 0; y < height; ++y) {
      for (int i = 0; i < width * channels(); ++i) {
        const int value = sample(i / channels(), y, i % channels());
        if (bits == 16) bytes[y].push_back(value >> 8);
        bytes[y].push_back(value);
      }
      rows[y] = bytes[y].data();
    }
    std::FILE* file = std::fopen(name.c_str(), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, bits, type, interlaced, 0, 0);
    describe_colours(png, info);
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&png, &info);
    std::fclose(file);
  }
};

void expect_read_right(const Specimen& specimen) {
  const Sandbox box;
  specimen.save(box / "a.png");
  const Image image = read_png(box / "a.png").image;
  const auto channels = [](const Pixel& pixel) { return std::array{pixel.r, pixel.g, pixel.b, pixel.a}; };
  for (int i = 0; i < Specimen::width * Specimen::height; ++i) {
    const auto [y, x] = std::div(i, Specimen::width);
    ASSERT_EQ(channels(Pixels(image)(x, y)), channels(specimen.meaning(x, y)))
        << "type " << specimen.type << ", " << specimen.bits << " bits, interlaced " << specimen.interlaced;
  }
}

TEST(PngReader, ReadsEveryKindOfPng) {
  const std::map<int, std::vector<int>> depths{{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                               {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                               {PNG_COLOR_TYPE_RGB, {8, 16}},
                                               {PNG_COLOR_TYPE_GRAY_ALPHA, {8, 16}},
                                               {PNG_COLOR_TYPE_RGB_ALPHA, {8, 16}}};
  for (const auto& [type, all_bits] : depths) {
    for (const int bits : all_bits) {
      for (const bool interlaced : {false, true}) {
        expect_read_right({type, bits, interlaced, false});
        if (!(type & PNG_COLOR_MASK_ALPHA)) expect_read_right({type, bits, interlaced, true});
      }
    }
  }
}

class BadPng : public testing::Test {
 protected:
  static std::string whole() {
    const std::vector<std::uint8_t> bytes = encode_png(paint(8, 8, disc(4, 4, 3, 1)));
    return {bytes.begin(), bytes.end()};
  }

  void expect_refused(const std::string& bytes, const std::string& cause) const {
    box.write("a.png", bytes);
    EXPECT_THAT([&] { read_png(box / "a.png"); }, ThrowsMessage<InputError>(HasSubstr(cause))) << bytes.size();
  }

  Sandbox box;
};

TEST_F(BadPng, IsRefusedWhereverItIsCut) {
  for (std::size_t size = 0; size < whole().size(); ++size)
    expect_refused(whole().substr(0, size), size < 8 ? "not a PNG" : "cut short");
}

TEST_F(BadPng, IsRefusedWithItsCause) {
  std::string flipped = whole();
  flipped[flipped.find("IDAT") + 12] ^= 1;
  expect_refused(flipped, "damaged");
  expect_refused("version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
  EXPECT_THAT([&] { read_png(box / "none.png"); }, ThrowsMessage<InputError>(HasSubstr("none.png: No such file")));
  EXPECT_THAT([&] { read_png(box.path()); }, ThrowsMessage<InputError>(HasSubstr("Is a directory")));
}

TEST_F(BadPng, IsRefusedBeforeAHugePictureIsAllocated) {
  // 100,000 pixels a side, and the header's checksum.
  const std::string header("\0\1\x86\xa0\0\1\x86\xa0\x08\6\0\0\0\xa8\x52\x0b\xc8", 17);
  expect_refused(whole().replace(16, header.size(), header), "100000x100000 has more pixels than the limit");
}

}  // namespace
}  // namespace metaball
