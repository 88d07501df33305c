#include "cli/command_test.h"

namespace metaball {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Arguments = CommandTest;

TEST_F(Arguments, MistakesExitWithTwoAndTouchNothing) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "Usage"},
      {"rendre a.json", R"(did you mean "render"?)"},
      {"a.json", "metaball render a.json"},
      {"render", "needs SCENE"},
      {"render a.json --frame 3", R"(did you mean "--frames"?)"},
      {"render a.json -o", "-o: the value is missing"},
      {"render a.json -o ''", "--output: the value is empty"},
      {"render a.json -o x.mp4 -o y.mp4", "--output is given twice"},
      {"render a.json -o --quiet --format png", "--output: the value is missing"},
      {"check a.json --references r --junit --json", "--junit: the value is missing"},
      {"render a.json -o x.jpg", "png"},
      {"render a.json -o 'x{shard}.mp4'", "needs --shard"},
      {"render a.json --quality best", "draft, default, high or lossless"},
      {"render a.json --depth 8.5", "whole number"},
      {"render a.json --crf nan", "not a number"},
      {"render a.json --time nan -o x.png", "not a number"},
      {"render a.json --time 1e999 -o x.png", "not a number"},
      {"render a.json --fps nan", "fps"},
      {"render a.json --device fastest", "fastest"},
      {"render a.json --frames 1-10:5 -o 'f/#.png'", "1-10x5"},
      {"render a.json --frames 12 -o x.png", "0 to 11"},
      {"render a.json --frames 0-3 -o x.png", "####"},
      {"render a.json --shard 0/4 -o 'f/#.png'", "from 1"},
      {"render a.json --shard 1/2 -o x.png", "sequence or a video"},
      {"render a.json --shard 1/13 -o x.mp4", "at most 12 shards"},
      {"render a.json --time 1 --frames 1 -o x.png", "one still"},
      {"render a.json --time 1 -o x.mp4", "one still"},
      {"render a.json --time 1 -o 'f/#.png'", "one still"},
      {"render a.json --size 853x480 -o new/x.mp4", "854x480"},
      {"render a.json --set background=transparent -o x.mp4", "webm"},
      {"render a.json --set 'balls[0].raduis=1' -o new/x.png", R"(did you mean "radius"?)"},
      {"render a.json --json -o - --format rgb24", "standard output"},
      {"render a.json --json -o /dev/stdout --format rgb24", "standard output"},
      {"join a.json --json -o - --format mkv", "standard output"},
      {"render a.json --device fastest --dry-run", "fastest"},
      {"render a.json a.MP4", "put -o before it"},
      {"render glow", "metaball examples glow"},
      {"render - - <a.json", "- is given twice"},
      {"render missing.json", "missing.json"},
      {"inspect a.json a.json", "too many"},
      {"join a.json", "-o"},
      {"examples glwo", "glow"},
  };
  for (const auto& [arguments, message] : cases) expect_refusal(arguments, message);
}

TEST_F(Arguments, PaddedFrameNumbersAreDecimal) {
  render("a.json --frames 0010,0008 -o 'f/%04d.png'");
  EXPECT_THAT(files("f"), ElementsAre("0008.png", "0010.png"));
}

TEST_F(Arguments, RepeatableFlagsTakeOneWordEach) {
  render("--set 'size=[4, 2]' --set=background=red --set 'balls=[]' a.json -o x.png");
  EXPECT_EQ(decode("x.png").substr(0, 3), std::string("\xff\0\0", 3));
  EXPECT_EQ(probe("x.png", "stream=width,height"), "4 2\n");
}

TEST_F(Arguments, TimeMayBeNegative) {
  EXPECT_EQ(render("a.json --time -0.75 -o - --format rgb24"), render("a.json --frames 6 -o - --format rgb24"));
}

TEST_F(Arguments, SceneNamesStayText) {
  for (const char* name : {"-x.json", "take#1 %d.json", "{shard}.json", "läva: 溶岩.json", "\xff.json"}) {
    write(name, small_scene);
  }
  render("--json -o 'out/{scene}.png' -- -x.json take* {shard}.json l*.json $'\\xff.json'");
  EXPECT_THAT(files("out"), ElementsAre("-x.png", "läva: 溶岩.png", "take#1 %d.png", "{shard}.png", "\xff.png"));
}

TEST_F(Arguments, OperandsKeepTheirBrackets) {
  render("a.json -o '[old,1]/x.png'");
  render("a.json -o '[new]/x.png'");
  EXPECT_EQ(run("metaball compare '[old,1]' '[new]'").err, "1 passed\n");
}

TEST_F(Arguments, TheDefaultOutputIsNamedAfterTheScene) {
  write("in/b.json", small_scene);
  render("in/b.json");
  render("- < a.json");
  render("a.json --format gif");
  EXPECT_THAT(files(), ElementsAre("a.gif", "a.json", "b.mp4", "in/b.json", "stdin.mp4"));
  EXPECT_EQ(probe("b.mp4", "stream=nb_read_frames"), "12\n");
}

TEST_F(Arguments, TheFlagOutranksTheDeviceVariable) {
  expect_failure("METABALL_DEVICE=999 metaball render a.json", 3, "999");
  EXPECT_THAT(files(), ElementsAre("a.json"));
  EXPECT_THAT(run("METABALL_DEVICE=999 metaball render a.json --device software").err, HasSubstr("(software)"));
}

TEST_F(Arguments, HelpAndVersionGoToStandardOutput) {
  EXPECT_THAT(output_of("metaball --help"), HasSubstr("validate"));
  EXPECT_THAT(output_of("metaball render -h"), HasSubstr("--encoder-option KEY=VALUE"));
  EXPECT_EQ(output_of("metaball help join"), output_of("metaball join --help"));
  EXPECT_EQ(output_of("metaball --version"), "metaball " METABALL_VERSION "\n");
}

using SceneCommands = CommandTest;

TEST_F(SceneCommands, ValidateReportsEverySceneAndNeedsNoDevice) {
  write("b.json", "{\n  \"balls\": [{\"raduis\": 1}]}");
  write("c.json", R"({"fps": -1})");
  const CommandResult result = run("metaball validate b.json a.json c.json --device 999");
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.err, HasSubstr(R"(b.json:2:14: balls[0].raduis: unknown key; did you mean "radius"?)"));
  EXPECT_THAT(result.err, HasSubstr("a.json: valid"));
  EXPECT_THAT(result.err, HasSubstr("c.json:1:"));
  EXPECT_EQ(run("metaball validate a.json --device 999").code, 0);
}

TEST_F(SceneCommands, ABrokenShaderIsFoundBeforeAnyFileIsWritten) {
  write("b.json", R"({"look": {"type": "shader", "file": "b.glsl"}, "balls": [{}]})");
  write("b.glsl", "vec4 shade(Sample s) {\n  return nothing;\n}\n");
  expect_refusal("validate b.json", "b.glsl:2");
  expect_refusal("render a.json b.json -o 'out/{scene}.png'", "b.glsl:2");
}

TEST_F(SceneCommands, InspectTakesATimeAndOverrides) {
  const std::string pick = R"( | python3 -c 'import json, sys; s = json.load(sys.stdin)
print(s["frames"], round(s["balls"][0]["position"][1], 6))')";
  EXPECT_EQ(output_of("metaball inspect a.json --time 0.25 --duration 2" + pick), "48 0.3\n");
}

TEST_F(SceneCommands, EveryExampleCanBeCopiedAndIsValid) {
  output_of(R"sh(for name in $(metaball examples | cut -d ' ' -f 1); do
                   metaball examples "$name"
                   metaball validate "$name.json"
                 done)sh");
  EXPECT_THAT(files(), testing::IsSupersetOf({"glow.json", "pointers.json", "pointers.glsl"}));
}

TEST_F(SceneCommands, CopyingAnExampleNeverOverwrites) {
  write("pointers.glsl", "mine");
  expect_refusal("examples pointers", "pointers.glsl: already exists");
}

TEST_F(SceneCommands, AFailedStandardOutputIsAnError) {
  for (const char* command : {"schema", "inspect a.json", "examples"}) {
    expect_failure(fmt::format("metaball {} >/dev/full", command), 4, "No space left");
  }
}

TEST_F(SceneCommands, AReaderThatHasSeenEnoughGetsNoComplaint) {
  const CommandResult result = run("metaball inspect a.json --set 'balls[0].count=20000' | head -c 1");
  EXPECT_EQ(result.code, 141);
  EXPECT_EQ(result.err, "");
}

using Limits = CommandTest;

TEST_F(Limits, PixelsASide) {
  EXPECT_EQ(render("a.json --size 16384x2 --frames 0 -o - --format rgb24").size(), 16384 * 2 * 3);
  EXPECT_EQ(render("a.json --size 2x16384 --frames 0 -o - --format rgb24").size(), 16384 * 2 * 3);
  expect_refusal("render a.json --size 16385x2 -o x.png", "16,384");
  expect_refusal("render a.json --size 2x16385 -o x.png", "16,384");
}

TEST_F(Limits, Balls) {
  write("b.json", R"({"size": [64, 36], "balls": [{"count": 2000000, "radius": 0.0002,
                      "position": {"random": [[-1, -1], [1, 1]]}}]})");
  render("b.json -o x.png");
  expect_refusal("render b.json --set 'balls[0].count=2000001' -o y.png", "2,000,000");
}

TEST_F(Limits, Frames) {
  render("a.json --fps 100 --duration 100000 --frames 9999999 -o 'f/#.png'");
  EXPECT_THAT(files("f"), ElementsAre("9999999.png"));
  expect_refusal("render a.json --fps 100 --duration 100000.01 -o x.png", "10,000,000");
}

TEST_F(Limits, SceneFileSize) {
  output_of(R"({ cat a.json; head -c $((256 * 1024 * 1024 - $(wc -c <a.json))) /dev/zero | tr '\0' ' '; } >b.json)");
  render("b.json -o x.png");
  output_of("echo >>b.json");
  expect_refusal("render b.json -o y.png", "256 MiB");
  expect_refusal("render - -o y.png </dev/zero", "256 MiB");
}

TEST_F(Limits, Nesting) {
  const auto write_nested = [&](std::string ball) {  // The ball is at level 63.
    for (int parent = 0; parent < 30; ++parent) ball = fmt::format(R"({{"children": [{}]}})", ball);
    write("b.json", fmt::format(R"({{"size": [64, 36], "balls": [{}]}})", ball));
  };
  write_nested(R"({"position": [0, 0]})");
  render("b.json -o x.png");
  write_nested(R"({"children": [{}]})");
  expect_refusal("render b.json -o y.png", "64 levels");
}

TEST_F(Limits, MotionBlurSamples) {
  render("a.json --set motion_blur.samples=256 -o x.png");
  expect_refusal("render a.json --set motion_blur.samples=257 -o y.png", "256");
}

}  // namespace
}  // namespace metaball
