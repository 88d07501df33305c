#include "output/ffmpeg/settings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

namespace metaball {
namespace {

struct Recipe {
  std::string_view encoder;
  const char* always;
  std::array<const char*, 4> by_quality;  ///< Draft, default, high and lossless. Null if the encoder can't.
};

/// Options are KEY=VALUE, with spaces between them. Hardware encoders are named by their ending.
constexpr std::array recipes = {
    Recipe{
        "libx264",
        "x264-params=stitchable=1",
        {"preset=ultrafast crf=26", "preset=superfast crf=21", "preset=slow crf=16 aq-mode=3", "preset=veryfast qp=0"}},
    // x265's note about itself names the machine's threads, which would make the headers of shards differ.
    Recipe{"libx265",
           "x265-params=log-level=none:info=0",
           {"preset=ultrafast crf=28", "preset=superfast crf=22", "preset=medium crf=17",
            "preset=superfast x265-params=lossless=1"}},
    Recipe{"libsvtav1", "", {"preset=12 crf=40", "preset=10 crf=28", "preset=6 crf=20", nullptr}},
    Recipe{"libaom-av1",
           "b=0 row-mt=1",
           {"usage=realtime cpu-used=8 crf=40", "cpu-used=8 crf=28", "cpu-used=4 crf=20",
            "cpu-used=8 crf=0 aom-params=lossless=1"}},
    Recipe{"librav1e", "", {"speed=10 qp=140", "speed=9 qp=90", "speed=6 qp=50", nullptr}},
    Recipe{"libvpx-vp9",
           "b=0 row-mt=1 g=240",
           {"deadline=realtime cpu-used=8 crf=36", "deadline=good cpu-used=5 crf=24", "deadline=good cpu-used=2 crf=16",
            "deadline=good cpu-used=5 lossless=1"}},
    Recipe{"prores_ks", "vendor=apl0", {"", "", "", nullptr}},
    Recipe{"prores_aw", "vendor=apl0", {"", "", "", nullptr}},
    Recipe{"prores", "vendor=apl0", {"", "", "", nullptr}},
    Recipe{"ffv1", "g=1", {"", "", "coder=range_tab context=1", ""}},
    Recipe{"gif", "", {"", "", "", nullptr}},
    Recipe{"apng",
           "pred=up",
           {"compression_level=1", "compression_level=3", "compression_level=7", "compression_level=3"}},
    Recipe{"libwebp",
           "",
           {"quality=70 compression_level=0", "quality=90 compression_level=2", "quality=98 compression_level=4",
            "lossless=1 quality=25 compression_level=1"}},
    Recipe{"exr", "compression=zip16", {"", "", "", ""}},
    Recipe{"_nvenc", "rc=vbr b=0", {"preset=p1 cq=30", "preset=p4 cq=23", "preset=p7 cq=17", nullptr}},
    Recipe{"_qsv", "", {"global_quality=30", "global_quality=23", "global_quality=17", nullptr}},
    Recipe{"_vaapi", "", {"global_quality=30", "global_quality=23", "global_quality=17", nullptr}},
};

auto find(EncoderSettings& settings, std::string_view key) {
  return std::ranges::find(settings, key, &EncoderSettings::value_type::first);
}

bool has(EncoderSettings& settings, std::string_view key) { return find(settings, key) != settings.end(); }

void remove(EncoderSettings& settings, std::string_view key) {
  if (has(settings, key)) settings.erase(find(settings, key));
}

/// A list such as x264-params grows; any other value is replaced.
void merge(EncoderSettings& settings, const EncoderSettings& more) {
  for (const auto& [key, value] : more) {
    if (!has(settings, key))
      settings.emplace_back(key, value);
    else if (key.ends_with("-params"))
      find(settings, key)->second += ':' + value;
    else
      find(settings, key)->second = value;
  }
}

EncoderSettings::value_type split_option(const std::string& option) {
  const std::size_t equals = option.find('=');
  if (equals == 0 || equals == std::string::npos)
    throw InputError("--encoder-option {}: write it as KEY=VALUE, such as preset=slow", option);
  return {option.substr(0, equals), option.substr(equals + 1)};
}

EncoderSettings parse(const char* options) {
  EncoderSettings settings;
  std::istringstream words(options);
  for (std::string word; words >> word;) settings.push_back(split_option(word));
  return settings;
}

/// Encoders without a recipe get a generous bit rate, since FFmpeg's default suits a thumbnail.
EncoderSettings bit_rate_settings(const Clip& clip, Quality quality) {
  constexpr std::array bits_per_pixel = {0.04, 0.1, 0.25};
  const double pixels_per_second = clip.rate.value() * clip.width * clip.height;
  const double rate = std::max(200e3, pixels_per_second * bits_per_pixel.at(static_cast<std::size_t>(quality)));
  return {{"b", fmt::format("{:.0f}", rate)}};
}

/// The options that follow from the picture.
EncoderSettings picture_settings(const OutputPlan& plan, AVCodecID codec, const OutputOptions& options) {
  const Clip& clip = plan.clip;
  switch (codec) {
    case AV_CODEC_ID_PRORES: return {{"profile", clip.alpha ? "4" : "3"}};  // 4444 and 422 HQ.
    case AV_CODEC_ID_EXR: return {{"format", options.depth == 16 ? "half" : "float"}};
    // FFmpeg's cropping and differencing assume that each frame is drawn over the last.
    case AV_CODEC_ID_GIF: return clip.alpha ? parse("gifflags=0") : EncoderSettings();
    // Slices let it use all cores. A tiny picture can't be sliced, and FFmpeg picks enough for a huge one.
    case AV_CODEC_ID_FFV1:
      if (std::min(clip.width, clip.height) < 64) return parse("level=1");
      return parse(clip.width * clip.height <= 4096 * 2304 ? "level=3 slices=16" : "level=3");
    default: return {};
  }
}

/// x264's fastest preset, plus what saves most bytes for least time. These would overrule much that a user can ask for
/// (a profile, a tune, a bit rate), so they serve only where nothing is asked.
EncoderSettings quick_x264_settings(const OutputPlan& plan) {
  // Fast P-skip would freeze slow gradients in blocks.
  EncoderSettings settings = parse(
      "preset=ultrafast "
      "x264-params=cabac=1:deblock=1:8x8dct=1:bframes=3:b-adapt=0:fast-pskip=0:ipratio=1.8:sync-lookahead=0");
  // One quantiser spares x264 its analysis of each frame. Its scale shifts by 6 for each extra bit.
  const auto fix_quantiser = [&](int qp) {
    settings.emplace_back("qp", std::to_string(qp + 6 * (plan.pixels.bits - 8)));
  };
  const int pixels = plan.clip.width * plan.clip.height;
  if (!plan.clip.smooth) {
    // The bytes go on edges, which need a closer search for their motion, and hide a coarser quantiser.
    fix_quantiser(24);
    merge(settings, parse("x264-params=pbratio=1.8:subme=1:me=hex:partitions=p8x8,b8x8:weightb=1"));
  } else if (pixels < 1280 * 720) {
    merge(settings, parse("crf=23.5 x264-params=aq-mode=1:aq-strength=0.7:pbratio=1.5:dct-decimate=0"));
  } else {
    // The largest pictures have the gentlest gradients, which B-frames must keep.
    fix_quantiser(17);
    merge(settings, parse(pixels < 2560 * 1440 ? "x264-params=pbratio=1.8" : "x264-params=pbratio=1.4:dct-decimate=0"));
  }
  return settings;
}

void set_crf(EncoderSettings& settings, const OutputPlan& plan, const AVCodec& encoder, const OutputOptions& options) {
  if (options.quality == Quality::Lossless) plan.refuse("--crf and --quality lossless contradict; leave one out");
  constexpr std::array keys = {"crf", "cq", "global_quality"};
  const auto* key = std::ranges::find_if(keys, [&](const char* name) { return has(settings, name); });
  if (key == keys.end()) plan.refuse("{} has no --crf; use --quality or --encoder-option", encoder.name);

  // x264 would quietly clamp a larger value, and SVT-AV1 takes 0 to mean none.
  const int lowest = plan.encoder == "libsvtav1" ? 1 : 0;
  const int highest = encoder.id == AV_CODEC_ID_H264 || encoder.id == AV_CODEC_ID_HEVC ? 51 : 63;
  if (!(*options.crf >= lowest && *options.crf <= highest))
    plan.refuse("--crf for {} runs from {} (best) to {}", encoder.name, lowest, highest);
  const bool takes_fractions = plan.encoder.starts_with("libx26") || plan.encoder.ends_with("_nvenc");
  if (!takes_fractions && *options.crf != std::floor(*options.crf))
    plan.refuse("--crf for {} is a whole number", encoder.name);
  merge(settings, {{*key, fmt::format("{}", *options.crf)}});
}

}  // namespace

EncoderSettings encoder_settings(const OutputPlan& plan, const AVCodec& encoder, const OutputOptions& options) {
  const auto* recipe =
      std::ranges::find_if(recipes, [&](const Recipe& row) { return plan.encoder.ends_with(row.encoder); });
  const char* tuning = recipe != recipes.end() ? recipe->by_quality.at(static_cast<int>(options.quality)) : nullptr;
  if (tuning == nullptr && options.quality == Quality::Lossless)
    plan.refuse("{} can't be lossless; use --quality high, or {}", encoder.name,
                encoder.id == AV_CODEC_ID_AV1 ? "--codec libaom-av1" : ".mkv, .apng or ####.png");

  EncoderSettings users;
  for (const std::string& option : options.encoder_options) merge(users, {split_option(option)});
  for (const char* key : {"pixel_format", "video_size", "time_base"})
    if (has(users, key)) plan.refuse("--encoder-option can't set {}; use --depth, --size or --fps", key);
  EncoderSettings settings = tuning != nullptr ? parse(tuning) : bit_rate_settings(plan.clip, options.quality);
  if (plan.encoder == "libx264" && options.quality == Quality::Default && !options.crf && users.empty())
    settings = quick_x264_settings(plan);
  // What the user asks for must not be overruled by another kind of rate control.
  if (has(users, "b") || has(users, "qp"))
    for (const char* key : {"crf", "cq", "global_quality"})
      if (!options.crf) remove(settings, key);

  if (tuning != nullptr) merge(settings, parse(recipe->always));
  merge(settings, picture_settings(plan, encoder.id, options));
  if (options.crf) set_crf(settings, plan, encoder, options);
  // A fixed quantiser spares prores_ks a search that takes most of its time.
  if (plan.encoder == "prores_ks" && plan.clip.alpha && options.quality <= Quality::Default && users.empty())
    settings.emplace_back("global_quality", std::to_string(2 * FF_QP2LAMBDA));
  merge(settings, users);
  return settings;
}

}  // namespace metaball
