// Batches, restarts, and what the program reports of them.

#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/command_test.h"

namespace metaball {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The events of one kind among JSON Lines.
std::vector<json> events(const std::string& lines, const std::string& name) {
  std::vector<json> found;
  std::istringstream in(lines);
  for (std::string line; std::getline(in, line);) {
    if (json event = json::parse(line); event.at("event") == name) found.push_back(std::move(event));
  }
  return found;
}

class Batch : public CommandTest {
 protected:
  Batch() { write("b.json", R"({"size": [30, 50], "duration": 0.1, "look": "glow", "balls": [{}, {"radius": 0.3}]})"); }
};

TEST_F(Batch, GivesTheSameBytesAsSeparateCalls) {
  render("a.json b.json -o 'batch/{scene}/##.png'");
  render("b.json -o 'single/b/##.png'");
  render("a.json -o 'single/a/##.png'");
  EXPECT_EQ(files("batch").size(), 12 + 6);
  output_of("diff -r batch single");
}

TEST_F(Batch, AllScenesAreCheckedBeforeAnyIsRendered) {
  write("c.json", R"({"fsp": 1})");
  write("d.json", R"({"size": [65, 36]})");
  expect_refusal("render a.json c.json d.json", "c.json:1:2");
  expect_refusal("render a.json c.json d.json", "d.json: ");
}

TEST_F(Batch, TwoJobsMayNotWriteOneFile) {
  write("other/a.json", small_scene);
  write("a1.json", small_scene);
  output_of("ln -s a.mp4 b.mp4");
  expect_refusal("render a.json b.json -o x.mp4", "put {scene} in");
  expect_refusal("render a.json b.json -o 'f/#.png'", "would both write");
  expect_refusal("render a.json b.json -o - --format rgb24", "both write to standard output; render them in separate");
  expect_refusal("render a.json a.json", "a.json is given twice");
  expect_refusal("render a.json other/a.json", "would both write a.mp4");
  expect_refusal("render a.json b.json", "would both write");
  expect_refusal("render a.json a1.json -o '{scene}%d.png'", "frames of the same name");
}

TEST_F(Batch, AFailingSceneDoesNotStopTheRest) {
  write("out/a", "a file where a folder should be");
  const CommandResult result = run("metaball render a.json b.json -o 'out/{scene}/still.png' --json");
  EXPECT_EQ(result.code, 4);
  EXPECT_THAT(files("out"), ElementsAre("a", "b/still.png"));
  EXPECT_THAT(result.err, testing::ContainsRegex("Rendered 1 of 2 scenes.*failed: a"));
  EXPECT_EQ(events(result.out, "error").at(0).at("scene"), "a");
  EXPECT_EQ(events(result.out, "done").at(0).at("scene"), "b");
  EXPECT_EQ(events(result.out, "summary").at(0).at("failed"), 1);
}

TEST_F(Batch, AShaderThatFailsWhileRenderingDoesNotStopTheRest) {
  write("c.json", R"({"size": [8, 8], "look": {"type": "shader", "file": "c.glsl"}, "balls": [{}]})");
  write("c.glsl", R"(vec4 shade(Sample s) {
    float x = s.pixel.x;
    for (int i = 0; i < 100000 + int(s.time); ++i) x = sin(x);
    return vec4(x);
  })");
  const CommandResult result = run("metaball render c.json a.json -o 'out/{scene}.png' --device software");
  EXPECT_GE(result.code, 2) << result;
  EXPECT_THAT(files("out"), ElementsAre("a.png"));
  render("a.json -o a.png --device software");
  EXPECT_EQ(read("out/a.png"), read("a.png"));
}

using Reports = CommandTest;

TEST_F(Reports, JsonGivesProgressAndResults) {
  const std::string lines = render("a.json -o a.mp4 --json --verbose");
  EXPECT_TRUE(events(lines, "device").at(0).at("software").is_boolean());
  EXPECT_EQ(events(lines, "start").at(0).at("frames"), 12);
  EXPECT_EQ(events(lines, "start").at(0).at("encoder"), "libx264");
  EXPECT_EQ(events(lines, "start").at(0).at("encoder_options").at("preset"), "ultrafast");
  ASSERT_THAT(events(lines, "progress"), Not(IsEmpty()));
  EXPECT_EQ(events(lines, "progress").back().at("done"), 12);
  EXPECT_EQ(events(lines, "done").at(0).at("output"), "a.mp4");
  EXPECT_GT(events(lines, "stages").at(0).at("seconds").at("encode"), 0);
  EXPECT_EQ(events(run("metaball render missing.json --json").out, "error").at(0).at("code"), 2);
}

TEST_F(Reports, EveryCommandThatWorksOnFilesTakesVerbose) {
  render("a.json -o a.png");
  render("a.json --shard 1/1 -o part.mp4");
  for (const char* command : {"validate a.json", "compare a.png a.png", "join part.mp4 -o a.mp4"}) {
    const std::string lines = output_of(fmt::format("metaball {} --json --verbose", command));
    EXPECT_THAT(events(lines, "stages").at(0).at("seconds"), testing::SizeIs(1)) << command;
  }
  EXPECT_THAT(run("metaball compare a.png a.png -v").err, HasSubstr("a.png: passed: identical"));
}

TEST_F(Reports, ALogGetsPlainLinesAndATerminalABar) {
  const CommandResult log = run("metaball render a.json");
  EXPECT_THAT(log.err, testing::MatchesRegex("Device: [^\r\033]*a.mp4: 12 frames in [^\r\033]*"));
  EXPECT_EQ(log.out, "");
  EXPECT_THAT(output_of("TERM=xterm script -qec 'metaball render a.json' /dev/null"),
              testing::ContainsRegex(R"(\[#{24}\] 12/12 +[0-9.]+ fps +0:00 left)"));
  EXPECT_EQ(run("metaball render a.json --quiet --device software").err, "");
}

TEST_F(Reports, PicturesAreNotSentToATerminal) {
  EXPECT_EQ(run("script -qec 'metaball render a.json -o - --format rgb24' /dev/null").code, 2);
}

TEST_F(Reports, AGifSaysThatItIsSlowedToFiftyFps) {
  EXPECT_THAT(run("metaball render - --fps 60 -o a.gif <a.json").err, HasSubstr("50 fps"));
  EXPECT_EQ(probe("a.gif", "stream=nb_read_frames"), "25\n");
}

TEST_F(Reports, OldFramesAfterAShorterSequenceAreNamedAndKept) {
  EXPECT_THAT(run("metaball render a.json -o 'f/##.png'").err, Not(HasSubstr("old frames")));
  EXPECT_THAT(run("metaball render a.json --duration 0.25 -o 'f/##.png'").err,
              HasSubstr("old frames remain after the last one: 6 files, from f/06.png to f/11.png"));
  EXPECT_EQ(files("f").size(), 12);
}

class Resume : public CommandTest {
 protected:
  /// How many frames a render with --resume had to do.
  int redone(const std::string& arguments) const {
    return events(render(arguments + " --resume --json"), "done").at(0).at("frames");
  }
};

TEST_F(Resume, RedoesMissingCutAndMisplacedFrames) {
  for (const char* format : {"png", "exr"}) {
    const std::string arguments = fmt::format("a.json -o f/%d --format {}", format);
    EXPECT_EQ(redone(arguments), 12);
    output_of("cp -r f whole; rm f/1; truncate -s -5 f/2; : >f/3; cp f/5 f/4");
    EXPECT_EQ(redone(arguments), 4);
    EXPECT_EQ(redone(arguments), 0);
    output_of("diff -r f whole; rm -r whole");
  }
}

TEST_F(Resume, RedoesAllThatAChangeMadeStale) {
  output_of(R"(cp "$SOURCE"/scenes/pointers.* .)");
  const std::string arguments = "pointers.json --size 18x32 --frames 0-2 -o 'f/#.png'";
  EXPECT_EQ(redone(arguments), 3);
  for (const char* change : {"echo >>pointers.glsl", "sed -i s/260/261/ pointers.json"}) {
    output_of(change);
    EXPECT_EQ(redone(arguments), 3) << change;
  }
  for (const char* flag : {" --set seed=1", " --fps 30", " --depth 16", " --quality high"}) {
    redone(arguments);
    EXPECT_EQ(redone(arguments + flag), 3) << flag;
  }
}

TEST_F(Resume, KeepsFramesWhereverTheSceneIsAndHoweverTheyWereChosen) {
  render("a.json --frames 0-3 -o 'f/#.png'");
  render("a.json --shard 4/4 -o 'f/#.png'");
  EXPECT_EQ(redone("$PWD/a.json -o 'f/#.png'"), 5);
}

TEST_F(Resume, TellsStillsOfDifferentTimesApart) {
  EXPECT_EQ(redone("a.json --time 0.1 -o x.png"), 1);
  EXPECT_EQ(redone("a.json --time 0.1 -o x.png"), 0);
  EXPECT_EQ(redone("a.json --time 0.2 -o x.png"), 1);
}

TEST_F(Resume, KeepsAWholeVideoAndRedoesACutOrStaleOne) {
  for (const char* name : {"part.mp4", "part.webm"}) {
    const std::string arguments = fmt::format("a.json --shard 1/2 -o {}", name);
    EXPECT_EQ(redone(arguments), 6);
    EXPECT_EQ(redone(arguments), 0);
    output_of(fmt::format("truncate -s -100 {}", name));
    EXPECT_EQ(redone(arguments), 6);
    EXPECT_EQ(redone(arguments + " --crf 30"), 6);
  }
}

TEST_F(Resume, KeepsAWholeAnimationAndRedoesACutOrStaleOne) {
  for (const std::string name : {"a.gif", "a.apng", "a.webp"}) {
    for (const auto& [duration, frames] : {std::pair{"0.5", 12}, std::pair{"0.04", 1}}) {
      const auto frames_rendered = [&](const char* seconds) {
        return events(render(fmt::format("a.json --resume --json --duration {} -o {}", seconds, name)), "done")
            .at(0)
            .at("frames");
      };
      EXPECT_EQ(frames_rendered(duration), frames) << name;
      EXPECT_EQ(frames_rendered(duration), 0) << name;
      output_of("truncate -s -1 " + name);
      EXPECT_EQ(frames_rendered(duration), frames) << name;
    }
  }
}

TEST_F(Resume, ADryRunCountsWhatIsLeftWithoutADevice) {
  render("a.json --frames 0-4 -o 'f/#.png'");
  const std::string before = snapshot();
  const std::string lines = render("a.json -o 'f/#.png' --resume --dry-run --json --device 999");
  EXPECT_EQ(events(lines, "start").at(0).at("frames"), 7);
  EXPECT_EQ(snapshot(), before);
}

using Shards = CommandTest;

TEST_F(Shards, InAnyOrderTheyGiveOneRunsBytes) {
  render("a.json -o 'whole/#.png'");
  output_of("for shard in 4 1 5 3 2; do metaball render a.json --shard $shard/5 -o 'parts/#.png'; done");
  EXPECT_EQ(files("parts").size(), 12);
  output_of("diff -r whole parts");
}

TEST_F(Shards, MoreShardsThanFramesLeaveSomeIdle) {
  output_of("for shard in 1 2 3; do metaball render a.json --frames 4,7 --shard $shard/3 -o 'f/#.png'; done");
  EXPECT_THAT(files("f"), ElementsAre("4.png", "7.png"));
}

TEST_F(Shards, AJoinedVideoHasEveryFrameAtItsTime) {
  for (const char* format : {"mp4", "mkv"}) {
    output_of(fmt::format(R"(flags="a.json --fps 29.97 --duration 1 --frames 0-29x2 --quality lossless"
                             metaball render $flags -o whole.{0}
                             for shard in 3 1 2; do metaball render $flags --shard $shard/3 -o '{{shard}}.{0}'; done
                             metaball join 2.{0} 3.{0} 1.{0} -o joined.{0})",
                          format));
    const std::string whole = fmt::format("whole.{}", format);
    const std::string joined = fmt::format("joined.{}", format);
    EXPECT_EQ(probe(joined, "stream=nb_read_frames"), "15\n");
    EXPECT_EQ(probe(joined, "frame=pts_time:format=duration"), probe(whole, "frame=pts_time:format=duration"));
    EXPECT_TRUE(decode(joined) == decode(whole));
  }
}

TEST_F(Shards, JoinRefusesAMissingRepeatedOrForeignShard) {
  output_of(R"(for shard in 1 2; do metaball render a.json --shard $shard/2 -o '{shard}.mp4'; done
               metaball render a.json --shard 2/2 --set seed=1 -o seed.mp4
               metaball render a.json --shard 2/2 --frames 0-10 -o frames.mp4
               metaball render a.json -o whole.mp4)");
  expect_refusal("join whole.mp4 1.mp4 2.mp4 -o x.mp4", "whole.mp4 is a whole video");
  expect_refusal("join 1.mp4 -o x.mp4", "missing");
  expect_refusal("join 1.mp4 1.mp4 2.mp4 -o x.mp4", "1.mp4");
  expect_refusal("join 1.mp4 seed.mp4 -o x.mp4", "seed.mp4");
  expect_refusal("join 1.mp4 frames.mp4 -o x.mp4", "frames.mp4");
  expect_refusal("join 1.mp4 2.mp4 -o 2.mp4", "2.mp4");
}

TEST_F(Shards, AShardReplacesOnlyItself) {
  render("a.json -o whole.mp4");
  render("a.json --shard 1/2 -o part.mp4");
  output_of("ffmpeg -v error -i whole.mp4 -map_metadata -1 foreign.mp4");
  for (const std::string resume : {"", " --resume"}) {
    expect_refusal("render a.json --shard 1/2 -o whole.mp4" + resume, "would replace a whole video");
    expect_refusal("render a.json --shard 1/2 -o foreign.mp4" + resume, "would replace");
    expect_refusal("render a.json --shard 2/2 -o part.mp4" + resume, "would replace shard 1/2");
    expect_refusal("render a.json --shard 1/3 -o part.mp4" + resume, "would replace shard 1/2");
  }
  render("a.json --shard 1/2 --set seed=1 -o part.mp4");
}

}  // namespace
}  // namespace metaball
