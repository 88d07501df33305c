#include "output/film.h"

namespace metaball {
namespace {

/// What Pillow reads: the number of plays, where 0 is forever, and each frame's milliseconds.
std::string timing(const Sandbox& box, const std::string& name) {
  return box.output_of(with_pillow(name, R"(
print('plays', image.info['loop'], end=':')
for frame in PIL.ImageSequence.Iterator(image):
    frame.load()
    print('', round(frame.info['duration']), end=''))"));
}

TEST(Animation, LoopsForeverWithoutDriftOrAPauseAtTheSeam) {
  const Sandbox box;
  for (const char* name : {"a.gif", "a.apng", "a.webp"}) write_clip(box / name, card_clip(6, {30, 1}));
  EXPECT_EQ(timing(box, "a.gif"), "plays 0: 30 40 30 30 40 30");
  EXPECT_EQ(timing(box, "a.apng"), "plays 0: 33 33 33 33 33 33");
  EXPECT_EQ(timing(box, "a.webp"), "plays 0: 33 34 33 33 34 33");
  write_clip(box / "a.gif", card_clip(2, {30, 1}));
  EXPECT_EQ(timing(box, "a.gif"), "plays 0: 30 40");
}

TEST(Animation, HasTheRightColoursAndAlpha) {
  const Sandbox box;
  for (const bool alpha : {false, true}) {
    const auto film = [&](const std::string& name, const OutputOptions& options) {
      write_clip(box / name, card_clip(4, {25, 1}, alpha), options);
      Film decoded(box, name);
      EXPECT_EQ(decoded.frames(), 4) << name;
      return decoded;
    };
    const Painter card = test_card(alpha);
    const Painter one_bit = [&](int x, int y, int frame) {
      const Color color = card(x, y, frame);
      return Color(glm::dvec3(color), std::round(color.a));
    };
    EXPECT_LT(film("a.gif", {}).largest_error(one_bit), 0.01);
    EXPECT_LE(film("a.apng", {}).largest_error(card), 1);
    EXPECT_LT(film("deep.apng", {.depth = 16}).largest_error(card), 0.01);
    EXPECT_LE(film("a.webp", {}).card_error(card), 3);
    EXPECT_LT(film("exact.webp", {.quality = Quality::Lossless}).largest_error(card), 0.01);
  }
}

TEST(Animation, AMovingShapeLeavesNoTrail) {
  const Sandbox box;
  // One frame is wholly opaque, one is empty, and the shape reaches the last row and column.
  const Painter shape = [](int x, int y, int frame) {
    const bool inside = frame == 1 || (frame != 4 && x / 16 == frame && y >= 16 * (frame % 2));
    return Color(1, 1, 1, inside ? 1 : 0);
  };
  for (const char* name : {"a.gif", "a.apng", "a.webp"}) {
    write_clip(box / name, card_clip(6, {25, 1}, true), {}, shape);

    const Film film(box, name);
    EXPECT_EQ(film.frames(), 6) << name;
    EXPECT_LE(film.largest_error(shape), 1) << name;
  }
}

/// A still gradient of many colours above a flat band, which a square crosses. The square is red in one frame only.
Color rainbow(int x, int y, int frame) {
  if (y < 96) return {x / 255.0, y / 95.0, 0.5 + 0.5 * std::sin(x / 40.0), 1};
  if (x / 16 == frame) return frame == 5 ? Color(1, 0, 0, 1) : Color(1);
  return Color(0x16, 0x17, 0x1a, 255) / 255.0;
}

TEST(Gif, DithersGradientsWithoutFlickerAndKeepsFlatColoursExact) {
  const Sandbox box;
  write_clip(box / "a.gif", {256, 112, {25, 1}, false, 8}, {}, rainbow);
  const Film film(box, "a.gif", 256, 112);
  ASSERT_EQ(film.frames(), 8);
  const Painter still = [&](int x, int y, int frame) { return y < 96 ? film.at(x, y, 0) : rainbow(x, y, frame); };
  EXPECT_LT(film.largest_error(still), 0.01);

  double total = 0;
  for (int block = 0; block < 32 * 12; ++block) {
    Color error(0);
    for (int pixel = 0; pixel < 64; ++pixel) {
      const int x = block % 32 * 8 + pixel % 8;
      const int y = block / 32 * 8 + pixel / 8;
      error += (film.at(x, y) - rainbow(x, y, 0)) * 255.0 / 64.0;
    }
    total += std::max({std::abs(error.r), std::abs(error.g), std::abs(error.b)});
  }
  EXPECT_LT(total / (32 * 12), 3);
}

}  // namespace
}  // namespace metaball
