// Faults that users of similar tools report, from the scene file to the decoded output.

#include <cstdint>

#include "cli/command_test.h"

namespace metaball {
namespace {

using Pictures = CommandTest;

int level(const std::string& bytes, std::size_t index) { return static_cast<std::uint8_t>(bytes.at(index)); }

TEST_F(Pictures, TheTopLeftIsTheTopLeftAndKeepsItsColourInEveryFormat) {
  write("b.json", R"({"size": [256, 256], "duration": 0.02, "background": "#faf9f7",
                      "balls": [{"position": [-0.25, 0.25], "radius": 0.24, "color": "#00ff00"}]})");
  constexpr std::size_t ball = std::size_t{64 * 256 + 64} * 3;
  constexpr std::size_t below = std::size_t{208 * 256 + 64} * 3;
  const std::string exact = render("b.json -o - --format rgb24");
  EXPECT_EQ(exact.substr(ball, 3) + exact.substr(below, 3), std::string("\0\xff\0\xfa\xf9\xf7", 6));
  for (const char* format : {"png", "mp4", "mov", "webm", "mkv", "gif", "apng"}) {
    render(fmt::format("b.json -o x.{}", format));
    const std::string decoded = decode(fmt::format("x.{} -sws_flags accurate_rnd+full_chroma_int", format));
    for (const std::size_t index : {ball, ball + 1, ball + 2, below, below + 1, below + 2}) {
      EXPECT_NEAR(level(decoded, index), level(exact, index), 3) << format;
    }
  }
}

TEST_F(Pictures, ACentredBallIsSymmetricAtAnyWidth) {
  write("b.json", R"({"balls": [{"radius": 0.4}]})");
  for (const std::size_t width : {1, 3, 1366}) {
    render(fmt::format("b.json --size {}x9 -o x.png", width));
    const std::string pixels = decode("x.png");
    ASSERT_EQ(pixels.size(), width * 9 * 3);
    EXPECT_EQ(level(pixels, (4 * width + width / 2) * 3), 255);
    for (std::size_t index = 0; index < pixels.size(); ++index) {
      ASSERT_NEAR(level(pixels, index), level(pixels, pixels.size() - 1 - index), 1) << width;
    }
  }
}

TEST_F(Pictures, ShortClipsKeepTheirLastFrame) {
  for (const int frames : {1, 2, 3, 4, 29}) {
    render(fmt::format("a.json --fps 100 --duration 0.{:02}", frames));
    EXPECT_EQ(probe("a.mp4", "stream=duration,nb_read_frames"), fmt::format("0.{:02}0000 {}\n", frames, frames));
  }
}

TEST_F(Pictures, VideoWithEdgesIsNearlyAsSmallAsFfmpegsDefault) {
  write("b.json", R"({"size": [1280, 720], "duration": 0.5, "look": "liquid", "balls": [{"count": 9, "color": "gold",
                      "orbit": {"radius": {"random": [[0, 0], [0.7, 0.4]]}, "period": 5, "phase": {"spread": [0, 360]}}}]})");
  render("b.json");
  output_of("metaball render b.json -o - --format y4m | ffmpeg -v error -i - theirs.mp4");
  EXPECT_LT(read("b.mp4").size(), 5 * read("theirs.mp4").size() / 2);
}

TEST_F(Pictures, AFractionalRateIsExact) {
  render("a.json --fps 29.97");
  EXPECT_EQ(probe("a.mp4", "stream=avg_frame_rate"), "30000/1001\n");
  EXPECT_TRUE(render("a.json --fps 29.97 --duration 2000 --frames 30000 -o - --format rgb24") ==
              render("a.json --time 1001 -o - --format rgb24"));
}

TEST_F(Pictures, MotionIsAsExactAfterADay) {
  EXPECT_TRUE(render("a.json --time 86400 -o - --format rgb24") == render("a.json --time 0 -o - --format rgb24"));
}

TEST_F(Pictures, ALoopHasNoDuplicateAtItsSeam) {
  const std::string frames = render("a.json --fps 4 --duration loop -o - --format rgb24");
  constexpr std::size_t frame = std::size_t{64} * 36 * 3;
  ASSERT_EQ(frames.size(), 4 * frame);
  EXPECT_TRUE(frames.substr(3 * frame) == render("a.json --time 0.75 -o - --format rgb24"));
  EXPECT_FALSE(frames.substr(3 * frame) == frames.substr(0, frame));
}

TEST_F(Pictures, EveryRunGivesTheSameBytesOnAnyNumberOfCores) {
  const std::string command = R"(metaball render "$SOURCE/scenes/glow.json" --size 200x120 --frames 0-5 )";
  output_of(command + "-o 'first/#.png'");
  output_of(R"sh(LC_ALL=C taskset -c "$(taskset -pc $$ | grep -o '[0-9]*$')" )sh" + command + "-o 'second/#.png'");
  EXPECT_EQ(run("diff -r first second").code, 0);
}

}  // namespace
}  // namespace metaball
