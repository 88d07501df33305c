#pragma once

#include <gmock/gmock.h>

#include <string>

#include "core/error.h"
#include "support/sandbox.h"

namespace metaball {

/// A folder that holds a.json: twelve small frames at 24 fps, no two alike.
class CommandTest : public testing::Test, public Sandbox {
 protected:
  static constexpr const char* small_scene = R"({"size": [64, 36], "fps": 24, "duration": 0.5,
      "balls": [{"radius": 0.2, "color": "tomato", "orbit": {"radius": 0.3, "period": 1}}]})";

  CommandTest() { write("a.json", small_scene); }

  /// Runs `metaball render`, which has to succeed, and returns its standard output.
  std::string render(const std::string& arguments) const { return output_of("metaball render " + arguments); }

  void expect_failure(const std::string& script, int code, const std::string& message) const {
    const CommandResult result = run(script);
    EXPECT_EQ(result.code, code) << script << '\n' << result;
    EXPECT_THAT(result.err, testing::HasSubstr(message)) << script;
  }

  /// `metaball ARGUMENTS` must exit with 2, say `message`, and leave the folder as it was.
  void expect_refusal(const std::string& arguments, const std::string& message) const {
    const std::string before = snapshot();
    expect_failure("metaball " + arguments, 2, message);
    EXPECT_EQ(snapshot(), before) << arguments;
  }

  /// Each file's and folder's name, and what changes when a file is written.
  std::string snapshot() const { return output_of(R"(find . -type d -print -o -printf '%p %i %s %T@\n' | sort)"); }

  /// A file's frames as RGB bytes.
  std::string decode(const std::string& file) const {
    return output_of("ffmpeg -v error -i " + file + " -vsync passthrough -f rawvideo -pix_fmt rgb24 -");
  }

  std::string probe(const std::string& file, const std::string& entries) const {
    return output_of("ffprobe -v error -count_frames -of default=nw=1:nk=1 -show_entries " + entries + " " + file +
                     " | xargs");
  }
};

}  // namespace metaball
