#include <random>

#include "output/film.h"

namespace metaball {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(OutputPattern, FillsInTheFrameNumber) {
  EXPECT_EQ(OutputPattern("a/f%04d.png").path(12), "a/f0012.png");
  EXPECT_EQ(OutputPattern("f####.png").path(123456), "f123456.png");
  EXPECT_EQ(OutputPattern("f%d.png").path(7), "f7.png");
  EXPECT_EQ(OutputPattern("f.#.png").path(7), "f.7.png");
  EXPECT_EQ(OutputPattern("50%%d_%010d.png").path(7), "50%d_0000000007.png");
}

TEST(OutputPattern, LeavesOrdinaryNamesAlone) {
  for (const char* name :
       {"take#1.png", "C#/a.png", "my%20docs/a.png", "100%.png", "%s%n.png", "{A-1}/{}.png", "é.png"}) {
    EXPECT_FALSE(OutputPattern(name).is_sequence()) << name;
    EXPECT_EQ(OutputPattern(name).path(3), name);
  }
}

TEST(OutputPattern, ASceneNameStaysText) {
  const OutputPattern pattern = OutputPattern("{scene}/{scene}-{shard}.mp4").with_scene("##%d{shard}").with_shard(2);
  EXPECT_FALSE(pattern.is_sequence());
  EXPECT_EQ(pattern.path(), "##%d{shard}/##%d{shard}-2.mp4");
}

TEST(OutputPattern, RefusesWhatCannotNameAFile) {
  EXPECT_THAT(refusal("", {}), HasSubstr("needs a file name"));
  EXPECT_THAT(refusal("frames/", {}), HasSubstr("frames/####.png"));
  EXPECT_THAT(refusal("##_%d.png", {}), HasSubstr("only one frame number"));
  EXPECT_THAT(refusal("####/a.png", {}), HasSubstr("not in a folder's"));
  EXPECT_THAT(refusal("%099999999999d.png", {}), HasSubstr("at most 20 digits"));
  EXPECT_THAT(refusal("{frame}.png", {}), HasSubstr("unknown placeholder {frame}"));
}

TEST(OutputPattern, FindsOnlyItsOwnFramesOnDisk) {
  const Sandbox box;
  box.output_of("touch 1_0000_2.png 1_0012_2.png 1_12345_2.png 1_12_2.png 1_00012_2.png 1_-001_2.png 2_0001_2.png");
  EXPECT_THAT(OutputPattern("f/1_####_2.png").frames_among(box.files()), ElementsAre(0, 12, 12345));
  EXPECT_THAT(OutputPattern("f/####.png").frames_among(box.files()), ElementsAre());
}

TEST(OutputPattern, AnyTextIsRefusedOrNamesEachFrameApart) {
  const std::string alphabet = "#%d04.{}/a";
  std::mt19937 random(1);
  int sequences = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text(random() % 8, ' ');
    for (char& letter : text) letter = alphabet[random() % alphabet.size()];
    try {
      const OutputPattern pattern(text);
      EXPECT_EQ(pattern.path(1) != pattern.path(10), pattern.is_sequence()) << text;
      sequences += pattern.is_sequence();
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr(text));
    }
  }
  EXPECT_GT(sequences, 100);
}

TEST(Format, FollowsTheExtensionOrTheFlag) {
  EXPECT_EQ(choose_format(OutputPattern("a.b/C.WebM"), ""), Format::Webm);
  EXPECT_EQ(choose_format(OutputPattern("a.png"), "GIF"), Format::Gif);
  EXPECT_EQ(choose_format(OutputPattern("-"), "y4m"), Format::Y4m);
  EXPECT_THAT(refusal("a.jpg", {}), HasSubstr("end it in .png, .exr, .mp4"));
  EXPECT_THAT(refusal("a.png", {}, {.format = "tiff"}), HasSubstr("unknown --format \"tiff\""));
  EXPECT_THAT(refusal("-", {}), HasSubstr("--format rgb24, rgba or y4m"));
}

TEST(Format, OnlyAFastGifIsSlowedDown) {
  EXPECT_EQ(playable_rate(Format::Gif, {60000, 1001}), (Rate{50, 1}));
  EXPECT_EQ(playable_rate(Format::Gif, {30, 1}), (Rate{30, 1}));
  EXPECT_EQ(playable_rate(Format::Apng, {60, 1}), (Rate{60, 1}));
}

TEST(Plan, RefusesWhatAFormatCannotHoldAndSaysWhatToType) {
  EXPECT_THAT(refusal("a/b.png", card_clip(2)), HasSubstr("-o 'a/b####.png'"));
  EXPECT_THAT(refusal("a####.mp4", card_clip(2)), HasSubstr("take the frame number out"));
  EXPECT_THAT(refusal("a.mp4", card_clip(1, {}, true)), HasSubstr("use .webm"));
  EXPECT_THAT(refusal("a.rgb24", card_clip(1, {}, true)), HasSubstr("--format rgba"));
  EXPECT_THAT(refusal("a.y4m", {853, 480}), HasSubstr("--size 854x480"));
  EXPECT_THAT(refusal("a.png", card_clip(1), {.depth = 10}), HasSubstr("--depth 8, .mp4"));
  EXPECT_THAT(refusal("a.png", card_clip(1), {.crf = 20}), HasSubstr("--crf is for video"));
  EXPECT_THAT(refusal("a.gif", card_clip(1), {.audio = "a.wav"}), HasSubstr("--audio is for video"));
  EXPECT_THAT(refusal("a.png", card_clip(1), {.encoder_options = {"a=b"}}), HasSubstr("no encoder options"));
  EXPECT_THAT(refusal("a.gif", {64, 64, {}, false, 1, true}), HasSubstr("leave out --shard"));
  EXPECT_THAT(refusal("a.mp4", {64, 64, {}, false, 1, true}, {.audio = "a.wav"}), HasSubstr("metaball join"));
}

}  // namespace
}  // namespace metaball
