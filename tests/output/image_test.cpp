#include <random>

#include "output/film.h"
#include "output/png.h"

namespace metaball {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::StartsWith;

/// Incompressible, and exact at a depth.
Painter noise(int bits, bool alpha) {
  return [=](int x, int y, int frame) {
    std::minstd_rand random((x * 7919 + y) * 7907U + frame + 1);
    random.discard(3);
    const auto level = [&] { return static_cast<double>(random() % (1 << bits)) / ((1 << bits) - 1); };
    return Color{level(), level(), level(), alpha ? level() : 1};
  };
}

/// The bytes of an image's rows, without their padding.
std::string packed(const Image& image) {
  std::string bytes;
  for (std::size_t plane = 0; plane < image.planes().size(); ++plane)
    for (int y = 0; y < image.planes()[plane].rows; ++y)
      bytes += text_of({image.row(y, plane), image.planes()[plane].row_bytes});
  return bytes;
}

TEST(Png, DecodesToTheSameBytesAtEveryDepthAndWidth) {
  const Sandbox box;
  for (const PixelFormat format : {PixelFormat{PixelLayout::Rgb, 8, false}, PixelFormat{PixelLayout::Rgb, 8, true},
                                   PixelFormat{PixelLayout::Rgb, 16, false}, PixelFormat{PixelLayout::Rgb, 16, true}}) {
    for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(3, 50), glm::ivec2(1366, 200), glm::ivec2(16384, 20)}) {
      const Image image = paint(format, size.x, size.y, noise(format.bits, format.alpha));
      box.write("a.png", text_of(encode_png(image)));
      const std::string decoded = box.output_of("ffmpeg -v error -err_detect crccheck+explode -i a.png -f rawvideo -");
      EXPECT_TRUE(decoded == packed(image)) << format.bits << " bits, " << size.x << " wide";
    }
  }
}

TEST(Png, IsTaggedSrgbAndSatisfiesAStrictReader) {
  const Sandbox box;
  write_clip(box / "a.png", {1366, 768});
  EXPECT_EQ(box.output_of(with_pillow("a.png", "image.load(); print(image.info['srgb'], image.text['metaball'])")),
            "0 source=digest first=0 frames=1 shard=1/1\n");
}

TEST(Png, BytesDoNotDependOnWhatTheThreadEncodedBefore) {
  const Image image = paint({}, 700, 300, [](int x, int y, int) { return Color(x / 700.0, x * y / 21e4, 0, 1); });
  const Bytes first = encode_png(image);
  encode_png(paint({}, 500, 500, noise(8, false)));
  EXPECT_TRUE(encode_png(image) == first);
}

TEST(Png, TextIsReadBackOnlyFromAWholeFile) {
  Bytes file = encode_png(paint({}, 8, 8, noise(8, false)), {{"Device", "llvmpipe"}, {"Empty", ""}});
  EXPECT_THAT(read_png_text(file).value(), ElementsAre(Pair("Device", "llvmpipe"), Pair("Empty", "")));
  for (std::size_t size = 0; size < file.size(); ++size) EXPECT_FALSE(read_png_text(ByteView(file).first(size)));
  for (std::uint8_t& byte : file) {
    byte ^= 1;
    EXPECT_FALSE(read_png_text(file));
    byte ^= 1;
  }
}

TEST(ImageSink, NamesAndRecordsEachFrameWhicheverShardWroteIt) {
  const Sandbox box;
  write_clip(box / "all/##.png", card_clip(4));
  write_clip(box / "part/##.png", card_clip(2), {}, {}, Provenance{"digest", 2, 2, 2, 2});
  EXPECT_THAT(box.files("part"), ElementsAre("02.png", "03.png"));
  EXPECT_EQ(box.read("part/03.png"), box.read("all/03.png"));
  EXPECT_EQ(read_provenance(box / "part/03.png"), frame_provenance("digest", 3));
}

TEST(Provenance, IsAbsentFromAnythingElse) {
  const Sandbox box;
  box.write("plain.png", text_of(encode_png(paint({}, 1, 1, test_card(false)))));
  box.output_of("touch empty.png; echo hello >text.mp4; mkdir folder.png; mkfifo pipe.png");
  for (const char* name : {"plain.png", "empty.png", "text.mp4", "folder.png", "pipe.png", "missing.png"}) {
    EXPECT_FALSE(read_provenance(box / name)) << name;
    EXPECT_FALSE(claimed_provenance(box / name)) << name;
  }
}

TEST(RawSink, WritesRowsFromTheTopWithoutPadding) {
  const Sandbox box;
  for (const int width : {1, 3, 64, 1366}) {
    for (const bool alpha : {false, true}) {
      const Painter painter = noise(8, alpha);
      write_clip(box / "raw", {width, 100, {}, alpha, 2}, {.format = alpha ? "rgba" : "rgb24"}, painter);
      const auto frame = [&](int number) { return packed(paint({.alpha = alpha}, width, 100, painter, number)); };
      EXPECT_TRUE(box.read("raw") == frame(0) + frame(1)) << width;
    }
  }
}

TEST(RawSink, Y4mHasItsRateRangeAndColours) {
  const Sandbox box;
  for (const int depth : {10, 8}) {
    write_clip(box / "a.y4m", card_clip(3, {30000, 1001}), {.depth = depth});
    const Film film(box, "a.y4m");
    EXPECT_EQ(film.frames(), 3);
    EXPECT_LE(film.card_error(test_card(false)), 3);
  }
  EXPECT_THAT(box.read("a.y4m"), StartsWith("YUV4MPEG2 W96 H64 F30000:1001 Ip A1:1 C420jpeg"));
  EXPECT_THAT(probe(box, "a.y4m", "stream=color_range"), HasSubstr("=tv"));
}

}  // namespace
}  // namespace metaball
