// What happens to files when things go wrong.

#include <algorithm>
#include <csignal>

#include "cli/command_test.h"

namespace metaball {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Flags that make a render outlast any test.
const std::string endless = " --duration 400000";

class Safety : public CommandTest {
 protected:
  Safety() { write("out/clip.mp4", "earlier"); }

  void expect_only_the_earlier_file() const {
    EXPECT_THAT(files("out"), ElementsAre("clip.mp4"));
    EXPECT_EQ(read("out/clip.mp4"), "earlier");
  }

  void wait_for_files(std::size_t count) const {
    wait_until([&] { return files("out").size() >= count; });
  }
};

TEST_F(Safety, PartsNeedAnExplicitOutput) {
  for (const char* flag : {"--frames 0", "--time 0", "--shard 1/2"}) {
    expect_refusal(fmt::format("render a.json {}", flag), "explicit -o");
  }
}

TEST_F(Safety, AnInputIsNeverTheOutput) {
  output_of(R"(cp "$SOURCE"/scenes/pointers.* .; cp a.json 3.png; ln -s a.json soft.png; ln a.json hard.png
               ffmpeg -v error -f lavfi -i sine=d=1 sound.mp4)");
  for (const char* arguments :
       {"a.json -o ./a.json --format png", "a.json -o soft.png", "a.json -o hard.png", "3.png -o '#.png'",
        "- -o a.json --format png <a.json", "pointers.json -o pointers.glsl --format png",
        "a.json -o sound.mp4 --audio sound.mp4", "a.json -o - --format rgb24 >>a.json"}) {
    expect_refusal(fmt::format("render {}", arguments), "would replace the input");
  }
}

TEST_F(Safety, AReportNeverReplacesASceneOrAPicture) {
  output_of(R"(cp "$SOURCE"/scenes/pointers.* .; metaball check a.json --references r --update)");
  for (const char* arguments :
       {"check --references r --junit *.json", "check a.json --references r --junit r/a/0000.png",
        "check pointers.json --references r --junit pointers.glsl", "compare r r --junit r/a/0003.png"}) {
    expect_refusal(arguments, "--junit would replace");
  }
}

TEST_F(Safety, AWriteThatFailsMidwayLeavesTheEarlierFile) {
  for (const char* format : {"png", "exr", "mp4", "mov", "webm", "mkv", "gif", "apng", "webp", "y4m"}) {
    expect_failure(
        fmt::format("ulimit -f 1; metaball render a.json --size 320x180 -o out/clip.mp4 --format {}", format), 4,
        "File too large");
    expect_only_the_earlier_file();
  }
}

TEST_F(Safety, AFullDiskExitsWithFour) {
  for (const char* format : {"png", "mp4", "gif", "rgb24"}) {
    expect_failure(fmt::format("metaball render a.json -o /dev/full --format {}", format), 4, "No space left");
  }
}

TEST_F(Safety, AnUnwritableFolderExitsWithFour) {
  // Root can write anywhere, so root runs a copy of the program as somebody else.
  const std::string program = R"sh(cp "$(command -v metaball)" .; chmod -R a+rX .; chmod a-w out
      user=(); if ((EUID == 0)); then user=(setpriv --reuid=65534 --regid=65534 --clear-groups); fi
      trap 'chmod u+w out' EXIT; "${user[@]}" ./metaball )sh";
  for (const char* output : {"out/clip.mp4", "'out/#.png'", "out/new/still.png"}) {
    expect_failure(program + "render a.json -o " + output, 4, "Permission denied");
    expect_only_the_earlier_file();
  }
  expect_failure("metaball render a.json -o out/clip.mp4/still.png", 4, "clip.mp4");
}

TEST_F(Safety, ASignalLeavesTheEarlierFile) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Process process = start("env --default-signal metaball render a.json --json -o out/clip.mp4" + endless);
    wait_for_files(2);
    process.signal(signal);
    process.signal(signal);  // As `timeout` does.
    const CommandResult result = process.wait();
    EXPECT_EQ(result.code, 128 + signal);
    EXPECT_THAT(result.out, HasSubstr(fmt::format(R"("code":{})", 128 + signal)));
    expect_only_the_earlier_file();
  }
}

TEST_F(Safety, CtrlCAlsoStopsTheScriptThatRunsIt) {
  write("script.sh", "metaball render a.json -o out/clip.mp4" + endless + "; touch out/next");
  const CommandResult result =
      run(R"({ until compgen -G 'out/.metaball-*' >/dev/null; do sleep 0.05; done; printf '\3'; } |
      env --default-signal SHELL=/bin/sh script -qec 'exec bash script.sh' /dev/null)");
  EXPECT_EQ(result.code, 130);
  expect_only_the_earlier_file();
}

TEST_F(Safety, ASignalEndsAWaitForAPipe) {
  output_of("mkfifo pipe");
  for (const char* arguments : {"- <>pipe", "a.json --size 640x360 -o - --format rgb24 1<>pipe"}) {
    expect_failure(fmt::format("timeout --preserve-status -k 60 -s INT 1 metaball render {}", arguments), 130, "");
  }
}

TEST_F(Safety, AfterSigkillFilesAreWholeAndARerunCleansUp) {
  for (const char* output : {"out/clip.mp4", "'out/####.png'"}) {
    Process process = start(fmt::format("metaball render a.json --size 640x360 -o {}{}", output, endless));
    wait_for_files(output[0] == 'o' ? 2 : 12);
    process.signal(SIGKILL);
    EXPECT_EQ(process.wait().code, -SIGKILL);
    EXPECT_EQ(read("out/clip.mp4"), "earlier");
  }
  render("a.json --size 640x360 -o 'whole/####.png' --frames \"$(ls out | grep -o '^[0-9]\\+' | paste -sd ,)\"" +
         endless);
  output_of("cd whole; for frame in *; do cmp $frame ../out/$frame; done");
  render("a.json -o 'out/####.png'");
  EXPECT_THAT(files("out"), testing::Each(Not(testing::StartsWith("."))));
}

TEST_F(Safety, AClosedPipeEndsTheRun) {
  const std::string reader = " | head -c 10 >/dev/null";
  EXPECT_EQ(run("metaball render a.json -o - --format y4m" + endless + reader).code, 128 + SIGPIPE);
  EXPECT_EQ(run("metaball render a.json --json -o out/clip.mp4" + endless + reader).code, 128 + SIGPIPE);
  expect_only_the_earlier_file();
}

TEST_F(Safety, LinksAndPipesAreWrittenThrough) {
  output_of(R"(ln -s out/clip.mp4 link.png; metaball render a.json -o link.png; test -L link.png
               mkfifo pipe.png; cat pipe.png >piped & metaball render a.json -o pipe.png; wait; test -p pipe.png)");
  EXPECT_THAT(read("piped"), testing::StartsWith("\x89PNG"));
  EXPECT_EQ(read("out/clip.mp4"), read("piped"));
}

TEST_F(Safety, ClosedStreamsDontEndUpInTheOutput) {
  render("a.json -o open.mkv");
  render("a.json -o closed.mkv --verbose <&- >&- 2>&-");
  EXPECT_EQ(decode("closed.mkv"), decode("open.mkv"));
  EXPECT_THAT(read("closed.mkv"), Not(HasSubstr("Device")));
}

using Memory = CommandTest;

TEST_F(Memory, DoesNotGrowWithTheFramesSentToASlowReader) {
  const auto peak_kib = [&](int frames) {
    const CommandResult result = run(fmt::format(
        "metaball render a.json --size 128x72 --fps 100 --duration {} -o - --format rgb24 | (sleep 1; wc -c)",
        frames / 100));
    EXPECT_EQ(result.out, fmt::format("{}\n", frames * 128 * 72 * 3)) << result;
    return result.peak_kib;
  };
  peak_kib(100);  // Compiling shaders takes memory too.
  const long short_clip = peak_kib(100);
  EXPECT_LT(peak_kib(10'000), short_clip + 4096);
}

}  // namespace
}  // namespace metaball
