#include "output/join.h"

#include "output/film.h"

namespace metaball {
namespace {

using testing::HasSubstr;

constexpr Rate rate{60000, 1001};

/// Shards of 6, 1, 2 and 9 frames, which are reordered to different depths.
JoinRequest write_shards(const Sandbox& box, const std::string& suffix, const OutputOptions& options = {},
                         bool alpha = false) {
  JoinRequest request{.output = box / ("all" + suffix)};
  Provenance record{"digest", 0, 0, 0, 4};
  for (const int frames : {6, 1, 2, 9}) {
    record = {record.source, record.first_frame + record.frames, frames, record.shard + 1, record.shards};
    request.parts.insert(request.parts.begin(), box / fmt::format("{}{}", record.shard, suffix));
    write_clip(request.parts.front(), card_clip(frames, rate, alpha), options, {}, record);
  }
  return request;
}

std::string join_refusal(const JoinRequest& request) try {
  join_shards(request);
  return "accepted";
} catch (const InputError& error) {
  return error.what();
}

TEST(Join, PutsEveryFrameAtItsTime) {
  struct Case {
    std::string suffix;
    OutputOptions options;
    bool alpha = false;
  };
  for (const Case& test : {Case{".mp4"}, Case{"hevc.mp4", {.codec = "hevc"}}, Case{"av1.mp4", {.codec = "av1"}},
                           Case{"slow.mkv", {.quality = Quality::High, .codec = "h264"}}, Case{".mov", {}, true},
                           Case{"vp9.webm", {}, true}, Case{".mkv", {}, true}}) {
    SCOPED_TRACE(test.suffix);
    const Sandbox box;
    const std::string name = "all" + test.suffix;
    EXPECT_EQ(join_shards(write_shards(box, test.suffix, test.options, test.alpha)), 18);
    const Film film(box, name);
    ASSERT_EQ(film.frames(), 18);
    EXPECT_LE(film.card_error(test_card(test.alpha)), 4);
    const std::vector<double> times = frame_times(box, name);
    for (int frame = 0; frame < 18; ++frame) EXPECT_NEAR(times.at(frame), frame / rate.value(), 6e-4);
    EXPECT_NEAR(std::stod(probe(box, name, "format=duration").substr(9)), 18 / rate.value(), 1.1e-3);
    const std::string tags =
        "stream=codec_tag_string,pix_fmt,color_range,color_space,color_transfer,color_primaries:"
        "stream_tags=alpha_mode";
    EXPECT_EQ(probe(box, name, tags), probe(box, "1" + test.suffix, tags));
    EXPECT_EQ(read_provenance(box / name), (Provenance{"digest", 0, 18}));
  }
}

TEST(Join, RefusesAnythingButAllTheShardsOfOneRender) {
  const Sandbox box;
  write_shards(box, ".mp4");
  write_clip(box / "foreign.mp4", card_clip(9, rate), {}, {}, Provenance{"other", 9, 9, 4, 4});
  write_clip(box / "fifth.mp4", card_clip(9, rate), {}, {}, Provenance{"digest", 9, 9, 4, 5});
  write_clip(box / "slow.mp4", card_clip(9, rate), {.quality = Quality::High}, {}, Provenance{"digest", 9, 9, 4, 4});
  box.output_of(
      "head -c -9 4.mp4 >cut.mp4; ffmpeg -v error -i 4.mp4 -map_metadata -1 -c copy plain.mp4; ln 1.mp4 same.mp4");
  const auto with_last = [&](const char* part, const char* output = "all.mp4") {
    return join_refusal({{box / "1.mp4", box / "2.mp4", box / "3.mp4", box / part}, box / output});
  };
  EXPECT_THAT(join_refusal({{box / "2.mp4"}, box / "all.mp4"}), HasSubstr("missing shard 1, 3-4 of 4"));
  EXPECT_THAT(with_last("3.mp4"), HasSubstr("shard 3 of 4 is repeated"));
  EXPECT_THAT(with_last("foreign.mp4"), HasSubstr("different scenes"));
  EXPECT_THAT(with_last("fifth.mp4"), HasSubstr("one of 5 shards"));
  EXPECT_THAT(with_last("slow.mp4"), HasSubstr("encoded differently"));
  EXPECT_THAT(with_last("cut.mp4"), HasSubstr("cut short"));
  EXPECT_THAT(with_last("plain.mp4"), HasSubstr("not a video that metaball wrote"));
  EXPECT_THAT(with_last("absent.mp4"), HasSubstr("No such file"));
  EXPECT_THAT(with_last("4.mp4", "same.mp4"), HasSubstr("both an input and the output"));
  EXPECT_THAT(with_last("4.mp4", "all.webm"), HasSubstr("end the name in .mp4"));
  EXPECT_FALSE(std::filesystem::exists(box / "all.mp4"));
}

TEST(Provenance, ACutVideoIsNotWhole) {
  const Sandbox box;
  box.output_of("ffmpeg -v error -f lavfi -i sine=d=1 sound.wav");
  for (const std::string name : {"a.mp4", "a.mov", "a.webm", "a.mkv"}) {
    write_clip(box / name, card_clip(5), {.audio = box / "sound.wav"});
    EXPECT_TRUE(read_provenance(box / name)) << name;
    const std::string file = box.read(name);
    for (std::size_t cut = 1; cut < file.size(); cut += cut / 2 + 1) {
      box.write("cut" + name, file.substr(0, file.size() - cut));
      EXPECT_FALSE(read_provenance(box / ("cut" + name))) << name << " less " << cut;
    }
  }
  box.output_of("head -c -9 a.mp4 >cut.mp4");
  EXPECT_EQ(claimed_provenance(box / "cut.mp4"), (Provenance{"digest", 0, 5}));
}

/// The seconds at which a file's sound first gets loud, and at which it ends.
std::pair<double, double> onset_and_end(const Sandbox& box, const std::string& name) {
  const std::string samples =
      box.output_of(fmt::format("ffmpeg -v error -xerror -i {} -vn -ac 1 -ar 8000 -f s8 -", name));
  const auto loud = std::ranges::find_if(samples, [](signed char sample) { return std::abs(sample) > 4; });
  return {static_cast<double>(loud - samples.begin()) / 8000, static_cast<double>(samples.size()) / 8000};
}

TEST(Audio, StaysInStepAndLastsAsLongAsThePicture) {
  const Sandbox box;
  box.output_of(
      "ffmpeg -v error -f lavfi -i sine=r=22050:d=0.1,adelay=200 short.wav -f lavfi "
      "-i sine=r=44100:d=3,adelay=200 -map 1 -ac 6 file:long:6.flac");
  for (const std::string name : {"a.mp4", "a.mov", "a.webm", "a.mkv"}) {
    for (const char* sound : {"short.wav", "long:6.flac"}) {
      SCOPED_TRACE(name + " with " + sound);
      write_clip(box / name, card_clip(13), {.audio = box / sound});
      const auto [onset, end] = onset_and_end(box, name);
      EXPECT_NEAR(onset, 0.2, 0.005);
      EXPECT_NEAR(end, 0.52, 0.025);
      const std::vector<double> times = frame_times(box, name);
      EXPECT_EQ(times.size(), 13);
      EXPECT_EQ(times.at(0), 0);
    }
  }
  write_clip(box / "late.mov", card_clip(5), {.audio = box / "short.wav"}, {}, Provenance{"digest", 3, 5});
  EXPECT_NEAR(onset_and_end(box, "late.mov").first, 0.2 - 3 / 25.0, 0.005);

  JoinRequest request = write_shards(box, ".mp4");
  request.audio = box / "long:6.flac";
  join_shards(request);
  EXPECT_NEAR(onset_and_end(box, "all.mp4").first, 0.2, 0.005);
  EXPECT_EQ(Film(box, "all.mp4").frames(), 18);
}

TEST(Audio, AnUnusableFileIsRefusedBeforeRendering) {
  const Sandbox box;
  write_clip(box / "silent.mp4", card_clip(1));
  box.output_of("echo hello >text.wav; ffmpeg -v error -f lavfi -i sine -t 0 empty.wav");
  const auto with = [&](const char* sound) { return refusal("a.mp4", card_clip(1), {.audio = box / sound}); };
  EXPECT_THAT(with("absent.wav"), HasSubstr("No such file"));
  EXPECT_THAT(with("silent.mp4"), HasSubstr("holds no sound"));
  EXPECT_THAT(with("text.wav"), HasSubstr("text.wav: can't use it for --audio"));
  EXPECT_THAT(with("empty.wav"), HasSubstr("empty.wav: "));
}

}  // namespace
}  // namespace metaball
