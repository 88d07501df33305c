#include "output/prores.h"

#include "output/film.h"

namespace metaball {
namespace {

std::string first_frame(const Sandbox& box, const std::string& name) {
  return box.output_of("ffmpeg -v error -i " + name + " -c copy -frames:v 1 -f rawvideo -");
}

TEST(ProRes, AlphaEndsWithItsLastRun) {
  const Sandbox box;
  write_clip(box / "a.mov", {16, 16, {25, 1}, true}, {}, [](int x, int y, int) { return Color(1, 1, 1, x + y < 30); });
  const std::string frame = first_frame(box, "a.mov");
  EXPECT_EQ(frame.at(11), 1) << "the format's version";
  // No change from opaque, 254 repeats, a change of 1 that wraps round to transparent, and no repeat.
  EXPECT_THAT(frame, testing::EndsWith(std::string("\x80\x00\x00\x7f\x00\x40", 6)));
}

TEST(ProRes, MendedFramesDecodeAndNeedNoMoreMending) {
  const Sandbox box;
  const Painter painter = [](int x, int y, int) { return Color(1, 1, 1, (x * x + 7 * y) % 256 / 255.0); };
  for (const char* option : {"alpha_bits=16", "alpha_bits=8", "mbs_per_slice=2"}) {
    for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(240, 160), glm::ivec2(333, 67)}) {
      write_clip(box / "a.mov", {size.x, size.y, {25, 1}, true}, {.encoder_options = {option}}, painter);
      EXPECT_LE(Film(box, "a.mov", size.x, size.y).largest_error(painter), 2) << option << ' ' << size.x;
      const std::string frame = first_frame(box, "a.mov");
      EXPECT_TRUE(text_of(mend_prores(bytes_of(frame))) == frame) << option << ' ' << size.x;
    }
  }
}

}  // namespace
}  // namespace metaball
