#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace metaball {
namespace {

constexpr const char* scene = R"({"size": [64, 36], "duration": 0.05, "balls": [{"radius": 0.2}]})";

TEST(Ffmpeg, IsLoadedOnlyForAFormatThatNeedsIt) {
  const Sandbox box;
  box.write("a.json", scene);
  const auto libraries = [&](const std::string& arguments) {
    return box.output_of("LD_DEBUG=files metaball render a.json " + arguments + " 2>&1 | grep -o 'file=lib[a-z]*'");
  };
  EXPECT_THAT(libraries("-o a.mp4"), testing::HasSubstr("libavformat"));
  EXPECT_THAT(libraries("-o '#.png' --resume"), testing::Not(testing::HasSubstr("libavformat")));
}

TEST(Ffmpeg, ALibraryThatDoesNotLoadIsNamedAndPngStillWorks) {
  const Sandbox box;
  box.write("a.json", scene);
  for (int major = 59; major < 99; ++major) box.write(fmt::format("libavformat.so.{}", major), "not a library");
  const CommandResult video = box.run("LD_LIBRARY_PATH=$PWD metaball render a.json");
  EXPECT_EQ(video.code, 2);
  EXPECT_THAT(video.err, testing::ContainsRegex("can't load FFmpeg: .*libavformat"));
  EXPECT_EQ(box.run("LD_LIBRARY_PATH=$PWD metaball render a.json -o a.png").code, 0);
}

}  // namespace
}  // namespace metaball
