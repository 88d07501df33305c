#include "output/film.h"
#include "output/staged_file.h"

namespace metaball {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Variant {
  std::string file;
  OutputOptions options;
  bool alpha;
  std::string stream;  ///< Its codec and pixel format.
  double tolerance;    ///< In levels out of 255.
};

/// GoogleTest names each case with this.
[[maybe_unused]] std::ostream& operator<<(std::ostream& out, const Variant& variant) { return out << variant.file; }

class Video : public testing::TestWithParam<Variant> {};

TEST_P(Video, DecodesWithItsFramesTimingColoursAndTags) {
  const Sandbox box;
  const Variant& variant = GetParam();
  testing::internal::CaptureStderr();
  write_clip(box / variant.file, card_clip(7, {30000, 1001}, variant.alpha), variant.options);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");

  const Film film(box, variant.file);
  ASSERT_EQ(film.frames(), 7);
  EXPECT_LE(film.card_error(test_card(variant.alpha)), variant.tolerance);
  const std::vector<double> times = frame_times(box, variant.file);
  for (int frame = 0; frame < 7; ++frame) EXPECT_NEAR(times.at(frame), frame * 1.001 / 30, 6e-4);

  const std::string tags = probe(box, variant.file, "stream");
  const std::size_t space = variant.stream.find(' ');
  EXPECT_THAT(tags, AllOf(HasSubstr("codec_name=" + variant.stream.substr(0, space)),
                          HasSubstr("pix_fmt=" + variant.stream.substr(space + 1)), HasSubstr("color_primaries=bt709"),
                          HasSubstr("avg_frame_rate=30000/1001")));
  EXPECT_THAT(tags, HasSubstr("color_transfer=iec61966-2-1"));
  if (variant.stream.find("yuv") != std::string::npos) {
    EXPECT_THAT(tags, AllOf(HasSubstr("color_space=bt709"), HasSubstr("color_range=tv")));
  }
  EXPECT_EQ(read_provenance(box / variant.file), (Provenance{"digest", 0, 7}));
}

INSTANTIATE_TEST_SUITE_P(
    Formats, Video,
    testing::Values(Variant{"h264.mp4", {}, false, "h264 yuv420p", 3},
                    Variant{"draft.mp4", {.quality = Quality::Draft}, false, "h264 yuv420p", 4},
                    Variant{"high10.mp4", {.quality = Quality::High, .depth = 10}, false, "h264 yuv420p10", 3},
                    Variant{"lossless.mp4", {.quality = Quality::Lossless}, false, "h264 yuv444p", 2},
                    Variant{"hevc.mp4", {.codec = "HEVC"}, false, "hevc yuv420p", 3},
                    Variant{"hevc10.mp4", {.depth = 10, .codec = "h265", .crf = 12}, false, "hevc yuv420p10", 3},
                    Variant{"av1.mp4", {.codec = "av1"}, false, "av1 yuv420p", 3},
                    Variant{"av1.mkv", {.quality = Quality::Lossless, .codec = "av1"}, false, "av1 yuv444p", 2},
                    Variant{"422.mov", {}, false, "prores yuv422p10", 2},
                    Variant{"high.mov", {.quality = Quality::High}, false, "prores yuv422p10", 2},
                    Variant{"4444.mov", {}, true, "prores yuva444p", 2},
                    Variant{"h264.mov", {.codec = "h264"}, false, "h264 yuv420p", 3},
                    Variant{"vp9.webm", {}, false, "vp9 yuv420p", 3},
                    Variant{"alpha_vp9.webm", {}, true, "vp9 yuv420p", 3},
                    Variant{"deep_vp9.webm", {.depth = 10}, false, "vp9 yuv420p10", 3},
                    Variant{"ffv1.mkv", {}, false, "ffv1 bgr0", 1}, Variant{"alpha.mkv", {}, true, "ffv1 bgra", 1},
                    Variant{"ten.mkv", {.depth = 10}, false, "ffv1 gbrp10", 0.3},
                    Variant{"sixteen.mkv", {.quality = Quality::High, .depth = 16}, true, "ffv1 gbrap16", 0.01}));

TEST(Video, H264KeepsItsColoursAtEverySizeThatHasSettingsOfItsOwn) {
  const Sandbox box;
  for (const glm::ivec2 size : {glm::ivec2(1280, 720), glm::ivec2(2560, 1440)}) {
    const Painter card = [&](int x, int y, int frame) {
      return test_card(false)(x * card_width / size.x, y * card_height / size.y, frame);
    };
    write_clip(box / "a.mp4", {size.x, size.y, {25, 1}, false, 2}, {}, card);
    const Film film(box, "a.mp4", size.x, size.y);
    EXPECT_EQ(film.frames(), 2);
    EXPECT_LE(film.card_error(card), 3) << size.x;
  }
}

TEST(Video, AWhiteBallOnATransparentBackgroundHasNoDarkFringe) {
  const Sandbox box;
  const Painter ball = [](int x, int y, int frame) {
    const double alpha = std::clamp(20 - std::hypot(x - 30 - 1.7 * frame, y - 31), 0.0, 1.0);
    return alpha > 0 && frame != 3 ? Color(1, 1, 1, alpha) : Color(0);
  };
  for (const char* name : {"vp9.webm", "a.mov", "a.mkv", "a.webp", "a.apng", "a.gif"}) {
    write_clip(box / name, card_clip(8, {25, 1}, true), {}, ball);
    const Film film(box, name);
    double darkest = 0;  // Below a white page, in levels.
    for (int frame = 0; frame < 8; ++frame) {
      for (int pixel = 0; pixel < card_width * card_height; ++pixel) {
        const Color color = film.at(pixel % card_width, pixel / card_width, frame);
        darkest = std::max(darkest, (1 - std::min({color.r, color.g, color.b})) * color.a * 255);
      }
    }
    EXPECT_LE(darkest, 3) << name;
  }
}

TEST(Video, KeepsItsLastFrame) {
  const Sandbox box;
  for (const char* name : {"a.mp4", "a.mov", "a.webm", "a.mkv"}) {
    for (const int frames : {1, 2, 3, 4, 29}) {
      write_clip(box / name, card_clip(frames, {100, 1}));
      EXPECT_EQ(probe(box, name, "stream=nb_read_frames:format=duration -count_frames"),
                fmt::format("nb_read_frames={}\nduration={:.6f}\n", frames, frames / 100.0))
          << name;
    }
  }
}

TEST(Video, AFractionalRateDoesNotDrift) {
  const Sandbox box;
  write_clip(box / "a.mp4", {2, 2, {30000, 1001}, false, 30001}, {.quality = Quality::Draft});
  EXPECT_THAT(probe(box, "a.mp4", "packet=pts_time"), testing::EndsWith("pts_time=1001.000000\n"));
}

TEST(Video, Mp4StartsFastAndTellsItsChromaSiting) {
  const Sandbox box;
  write_clip(box / "12:30 é.mp4", card_clip(2), {.codec = "hevc"});
  const std::string file = box.read("12:30 é.mp4");
  EXPECT_LT(file.find("moov"), file.find("mdat"));
  EXPECT_EQ(probe(box, "./12:30 é.mp4", "stream=codec_tag_string,chroma_location"),
            "codec_tag_string=hvc1\nchroma_location=center\n");
}

TEST(Video, ProResHasTheProfilesThatEditorsExpect) {
  const Sandbox box;
  write_clip(box / "opaque.mov", card_clip(1));
  write_clip(box / "alpha.mov", card_clip(1, {25, 1}, true));
  EXPECT_EQ(probe(box, "opaque.mov", "stream=profile,codec_tag_string"), "profile=HQ\ncodec_tag_string=apch\n");
  EXPECT_EQ(probe(box, "alpha.mov", "stream=profile,codec_tag_string"), "profile=4444\ncodec_tag_string=ap4h\n");
  write_clip(box / "full.mov", card_clip(1), {.encoder_options = {"profile=4444xq"}});
  EXPECT_THAT(probe(box, "full.mov", "stream=pix_fmt"), HasSubstr("yuv444p"));
  EXPECT_THAT(refusal("a.mov", card_clip(1, {25, 1}, true), {.encoder_options = {"profile=hq"}}),
              HasSubstr("can't hold a transparent background"));
}

TEST(Video, FullChromaTakesAnySize) {
  const Sandbox box;
  for (const char* name : {"a.mkv", "a.mov", "a.apng", "a.webp", "a.gif"}) {
    for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(65, 67)}) {
      write_clip(box / name, {size.x, size.y, {25, 1}, true, 2});
      const Film film(box, name, size.x, size.y);
      EXPECT_EQ(film.frames(), 2) << name;
      EXPECT_LE(film.error_at(0, 0, 1, test_card(true)), 3) << name;
    }
  }
}

TEST(Video, ProResKeepsTheEdgesOfAPictureThatEndsWithinABlock) {
  const Sandbox box;
  const Painter ramp = [](int x, int y, int) { return Color(x / 255.0, y / 255.0, 0.5, 1); };
  for (const glm::ivec2 size : {glm::ivec2(2, 1), glm::ivec2(70, 67), glm::ivec2(130, 24)}) {
    write_clip(box / "a.mov", {size.x, size.y}, {}, ramp);
    EXPECT_LE(Film(box, "a.mov", size.x, size.y).largest_error(ramp), 3) << size.x;
  }
}

TEST(Video, TheUsersOptionsReachTheEncoder) {
  const Sandbox box;
  write_clip(box / "a.mp4", card_clip(1), {.crf = 30.5, .encoder_options = {"x264-params=ref=2", "g=77"}});
  EXPECT_THAT(box.read("a.mp4"),
              AllOf(HasSubstr("crf=30.5"), HasSubstr(" ref=2"), HasSubstr("keyint=77"), HasSubstr("stitchable=1")));
  write_clip(box / "a.mp4", card_clip(1), {.encoder_options = {"preset=medium", "b=500k"}});
  EXPECT_THAT(box.read("a.mp4"), AllOf(HasSubstr("subme=7"), HasSubstr("bitrate=500"), Not(HasSubstr("crf="))));
  write_clip(box / "a.mp4", card_clip(1), {.encoder_options = {"maxrate=900k", "bufsize=1M"}});
  EXPECT_THAT(box.read("a.mp4"), AllOf(HasSubstr("rc=crf"), HasSubstr("vbv_maxrate=900")));
  for (const char* option : {"profile=baseline", "bf=0", "tune=zerolatency"}) {
    write_clip(box / "a.mp4", card_clip(1), {.encoder_options = {option}});
    EXPECT_THAT(box.read("a.mp4"), HasSubstr(" bframes=0")) << option;
  }
}

TEST(Video, ImpossibleRequestsAreRefusedWithACure) {
  const Clip clip = card_clip(2);
  const Clip clear = card_clip(2, {25, 1}, true);
  EXPECT_THAT(refusal("a.mp4", {853, 480}), HasSubstr("--size 854x480"));
  EXPECT_THAT(refusal("a.webm", {854, 481}), HasSubstr("--size 854x482"));
  EXPECT_THAT(refusal("a.mov", {853, 481}), HasSubstr("--size 854x481"));
  EXPECT_THAT(refusal("a.mkv", {16384, 16384}), HasSubstr("smaller --size"));
  EXPECT_THAT(refusal("a.webp", {16384, 16}), HasSubstr("16383"));
  EXPECT_THAT(refusal("a.mkv", card_clip(2, {2000, 1})), HasSubstr("--fps 1000"));
  EXPECT_THAT(refusal("a.mp4", clip, {.codec = "libnothing"}), AllOf(HasSubstr("libnothing"), HasSubstr("libx264")));
  EXPECT_THAT(refusal("a.webm", clip, {.codec = "h264"}), HasSubstr("--codec vp9 or av1"));
  EXPECT_THAT(refusal("a.mp4", clip, {.codec = "aac"}), HasSubstr("doesn't write aac into mp4"));
  EXPECT_THAT(refusal("a.webm", clear, {.codec = "av1"}), HasSubstr("leave out --codec"));
  EXPECT_THAT(refusal("a.webm", clear, {.depth = 10}), HasSubstr("use --depth 8"));
  EXPECT_THAT(refusal("a.mov", clip, {.depth = 8}), HasSubstr("use --depth 10"));
  EXPECT_THAT(refusal("a.mov", clip, {.quality = Quality::Lossless}), HasSubstr("--quality high, or .mkv"));
  EXPECT_THAT(refusal("a.mov", clip, {.crf = 20}), HasSubstr("has no --crf"));
  EXPECT_THAT(refusal("a.mp4", clip, {.crf = 52}), HasSubstr("to 51"));
  EXPECT_THAT(refusal("a.webm", clip, {.crf = 20.5}), HasSubstr("whole"));
  EXPECT_THAT(refusal("a.mp4", clip, {.encoder_options = {"preset"}}), HasSubstr("KEY=VALUE"));
  EXPECT_THAT(refusal("a.mp4", clip, {.encoder_options = {"prest=slow"}}), HasSubstr("no option \"prest\""));
  EXPECT_THAT(refusal("a.mp4", clip, {.encoder_options = {"x264-params=bogus=1"}}), HasSubstr("bogus"));
  EXPECT_THAT(refusal("a.mp4", clip, {.encoder_options = {"pixel_format=yuv444p"}}), HasSubstr("pixel_format"));
  testing::internal::CaptureStderr();
  EXPECT_THAT(refusal("a.mp4", clip, {.encoder_options = {"preset=slwo"}}), HasSubstr("slwo"));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Video, AHardwareEncoderWorksOrIsRefusedBeforeRendering) {
  const Sandbox box;
  for (const std::string encoder : {"h264_nvenc", "hevc_qsv", "h264_vaapi", "h264_v4l2m2m"}) {
    const Clip clip{640, 480, {25, 1}, false, 3};
    const std::string message = refusal("a.mp4", clip, {.codec = encoder});
    if (message == "accepted") {
      write_clip(box / "a.mp4", clip, {.codec = encoder});
      EXPECT_LE(Film(box, "a.mp4", 640, 480).card_error(test_card(false)), 4);
    } else {
      EXPECT_THAT(message, AllOf(HasSubstr(encoder), HasSubstr("use --codec h")));
    }
  }
}

TEST(Video, EveryFormatReportsAFullDiskAndCanFillAPipe) {
  const Sandbox box;
  box.output_of("mkfifo pipe");
  for (const std::string format : {"mp4", "mov", "webm", "mkv", "gif", "apng", "webp"}) {
    EXPECT_THAT([&] { write_clip("/dev/full", card_clip(2), {.format = format}); },
                testing::ThrowsMessage<WriteError>(HasSubstr("No space left")));
    Process reader = box.start("cat pipe >piped." + format);
    write_clip(box / "pipe", card_clip(3), {.format = format});
    reader.wait();
    EXPECT_EQ(Film(box, "piped." + format).frames(), 3) << format;
  }
}

TEST(Video, AnUnfinishedSinkLeavesOnlyTheEarlierFile) {
  for (const char* name : {"a.mp4", "a.webm", "a.gif", "a.webp"}) {
    const Sandbox box;
    box.write(name, "old");
    const OutputPlan plan = plan_output(OutputPattern((box / name).string()), {}, card_clip(9));
    open_sink(plan, {"digest"})->write(0, paint(plan.pixels, card_width, card_height, test_card(false)));
    EXPECT_THAT(box.files(), ElementsAre(name));
    EXPECT_EQ(box.read(name), "old");
  }
}

TEST(Video, AnAv1SinkCanBeAbandonedAtAnyPoint) {
  const Sandbox box;
  const OutputPlan plan = plan_output(OutputPattern((box / "a.mp4").string()), {.codec = "av1"}, card_clip(99));
  for (const int frames : {0, 1, 60}) {
    const std::unique_ptr<Sink> sink = open_sink(plan, {"digest"});
    for (int frame = 0; frame < frames; ++frame)
      sink->write(frame, paint(plan.pixels, card_width, card_height, test_card(false), frame));
  }
  EXPECT_THAT(box.files(), ElementsAre());
}

TEST(Exr, ZipKeepsEverySample) {
  const Sandbox box;
  // Smooth rows shrink. A picture of one pixel doesn't, and is stored as it is.
  const Painter painter = [](int x, int y, int) { return Color(x / 64.0, std::sin(x * y) + 1, 0.3, 1); };
  const auto decoded = [&](const std::string& name) {
    return box.output_of("ffmpeg -v error -xerror -i " + name + " -pix_fmt gbrpf32le -f rawvideo -");
  };
  for (const auto& [width, height] : {std::pair{1, 1}, {1, 17}, {67, 16}, {200, 47}}) {
    for (const int depth : {16, 32}) {
      write_clip(box / "zip.exr", {width, height}, {.depth = depth}, painter);
      write_clip(box / "none.exr", {width, height}, {.depth = depth, .encoder_options = {"compression=none"}}, painter);
      EXPECT_TRUE(decoded("zip.exr") == decoded("none.exr")) << width << " by " << height << ", depth " << depth;
      if (width > 1) {
        EXPECT_LT(box.read("zip.exr").size(), box.read("none.exr").size());
      }
    }
  }
}

TEST(Exr, IsLinearPremultipliedUnclampedAndKnownToBeWhole) {
  const Sandbox box;
  const Painter painter = [](int x, int y, int) { return x + y == 0 ? Color(2, 0.5, 0, 0.5) : Color(0, 0, 0, 1); };
  for (const std::optional<int> depth : {std::optional<int>(), std::optional<int>(16)}) {
    write_clip(box / "a.exr", {33, 40, {}, true}, {.depth = depth}, painter);
    const std::string planes = box.output_of("ffmpeg -v error -xerror -i a.exr -pix_fmt gbrapf32le -f rawvideo -");
    const auto top_left = [&](std::size_t plane) {
      return reinterpret_cast<const float*>(planes.data())[plane * 33 * 40];
    };
    ASSERT_EQ(planes.size(), 33 * 40 * 16);
    EXPECT_NEAR(top_left(0), to_linear(0.5) / 2, 1e-4);
    EXPECT_NEAR(top_left(2), to_linear(2.0) / 2, depth ? 2e-3 : 1e-6);
    EXPECT_EQ(top_left(3), 0.5);
    EXPECT_EQ(read_provenance(box / "a.exr"), frame_provenance("digest", 0));
  }
  const std::string file = box.read("a.exr");
  for (std::size_t size = 0; size < file.size(); ++size) {
    box.write("cut.exr", file.substr(0, size));
    EXPECT_FALSE(read_provenance(box / "cut.exr")) << size;
  }
}

}  // namespace
}  // namespace metaball
