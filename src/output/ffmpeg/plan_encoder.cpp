#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "core/words.h"
#include "output/encoded.h"
#include "output/ffmpeg/audio.h"
#include "output/ffmpeg/encoder.h"
#include "output/ffmpeg/settings.h"
#include "output/staged_file.h"

namespace metaball {
namespace {

struct Codec {
  AVCodecID id;
  std::vector<std::string> names;     ///< For --codec. Messages use the first.
  std::vector<std::string> encoders;  ///< In order of preference. Hardware is used only by name.
  std::vector<Format> formats;
};

/// A format's default is the first codec that lists it first.
const std::vector<Codec>& codecs() {
  using enum Format;
  static const std::vector<Codec> table = {
      {AV_CODEC_ID_H264, {"h264", "h.264", "avc", "x264"}, {"libx264", "libopenh264"}, {Mp4, Mov, Mkv}},
      {AV_CODEC_ID_HEVC, {"hevc", "h265", "h.265", "x265"}, {"libx265"}, {Mp4, Mov, Mkv}},
      {AV_CODEC_ID_VP9, {"vp9"}, {"libvpx-vp9"}, {Webm, Mkv}},
      {AV_CODEC_ID_AV1, {"av1"}, {"libsvtav1", "libaom-av1", "librav1e"}, {Mp4, Webm, Mkv}},
      {AV_CODEC_ID_PRORES, {"prores"}, {"prores_aw", "prores_ks"}, {Mov}},
      {AV_CODEC_ID_FFV1, {"ffv1"}, {"ffv1"}, {Mkv}},
      {AV_CODEC_ID_GIF, {"gif"}, {"gif"}, {Gif}},
      {AV_CODEC_ID_APNG, {"apng"}, {"apng"}, {Apng}},
      {AV_CODEC_ID_WEBP, {"webp"}, {"libwebp"}, {Webp}},
      {AV_CODEC_ID_EXR, {"exr"}, {"exr"}, {Exr}},
  };
  return table;
}

bool fits(const Codec& codec, Format format) { return std::ranges::count(codec.formats, format) > 0; }

/// What --codec could say instead.
std::string alternatives(Format format) {
  if (traits(format).kind != FormatKind::Video) return "another format, such as .apng or ####.png";
  std::vector<std::string> names;
  std::vector<std::string> encoders;
  for (const Codec& codec : codecs()) {
    if (!fits(codec, format)) continue;
    const auto present = [](const std::string& name) { return avcodec_find_encoder_by_name(name.c_str()) != nullptr; };
    if (std::ranges::any_of(codec.encoders, present)) names.push_back(codec.names.front());
    void* position = nullptr;
    while (const AVCodec* encoder = av_codec_iterate(&position))
      if (encoder->id == codec.id && av_codec_is_encoder(encoder) && encoder->name != std::string_view("libx264rgb"))
        encoders.emplace_back(encoder->name);
  }
  if (encoders.empty()) return "another format, such as .mkv or ####.png";
  if (names.empty()) return fmt::format("--codec {}", one_of(encoders));
  return fmt::format("--codec {}, or an encoder's name: {}", one_of(names), one_of(encoders));
}

PixelFormat pixels_for(AVCodecID codec, const OutputPlan& plan, const OutputOptions& options) {
  const bool alpha = plan.clip.alpha;
  const int bits = options.depth.value_or(codec == AV_CODEC_ID_PRORES ? 10 : 8);
  switch (codec) {
    case AV_CODEC_ID_PRORES: return {alpha ? PixelLayout::Yuv444 : PixelLayout::Yuv422, bits, alpha};
    case AV_CODEC_ID_FFV1: return {bits == 8 ? PixelLayout::Bgra : PixelLayout::Gbr, bits, alpha};
    case AV_CODEC_ID_GIF:
    case AV_CODEC_ID_WEBP: return {PixelLayout::Bgra, 8, true};
    case AV_CODEC_ID_APNG: return {PixelLayout::Rgb, bits, alpha};
    case AV_CODEC_ID_EXR: return {PixelLayout::Gbr, 32, alpha};
    default: {
      const bool full_chroma = options.quality == Quality::Lossless && !alpha;  // VP9 has alpha only with 4:2:0.
      return {full_chroma ? PixelLayout::Yuv444 : PixelLayout::Yuv420, bits, alpha};
    }
  }
}

/// Whether an encoder is a good choice among those of its codec.
bool suits(std::string_view encoder, const OutputPlan& plan, const OutputOptions& options) {
  if (encoder == "libsvtav1") return std::min(plan.clip.width, plan.clip.height) >= 64;
  // It is four times as fast as prores_ks, and nearly as good, but has fewer options.
  if (encoder == "prores_aw")
    return !plan.clip.alpha && options.quality <= Quality::Default && options.encoder_options.empty();
  return true;
}

/// The encoder that --codec names; or the best one of the codec that it names, or that is the format's default.
const AVCodec& choose_encoder(const OutputPlan& plan, const OutputOptions& options) {
  const std::string name = lower_case(options.codec);
  auto codec = std::ranges::find_if(codecs(), [&](const Codec& row) {
    return name.empty() ? row.formats.front() == plan.format : std::ranges::count(row.names, name) > 0;
  });
  const bool names_encoder = codec == codecs().end();
  std::vector<const AVCodec*> present;
  for (const std::string& candidate : names_encoder ? std::vector{name} : codec->encoders)
    if (const AVCodec* encoder = avcodec_find_encoder_by_name(candidate.c_str())) present.push_back(encoder);
  if (present.empty())
    plan.refuse("this FFmpeg has no encoder called {}; use {}", names_encoder ? options.codec : one_of(codec->encoders),
                alternatives(plan.format));

  codec = std::ranges::find(codecs(), present.front()->id, &Codec::id);
  if (codec == codecs().end() || !fits(*codec, plan.format))
    plan.refuse("metaball doesn't write {} into {}; use {}", name, traits(plan.format).name, alternatives(plan.format));
  const PixelFormat pixels = pixels_for(codec->id, plan, options);
  const auto able = std::ranges::find_if(present, [&](const AVCodec* encoder) {
    return accepts(*encoder, pixels) && suits(encoder->name, plan, options);
  });
  const AVCodec* chosen = able != present.end() ? *able : present.front();
  return *chosen;
}

/// Only ProRes 4444 has alpha, and it has no subsampling. FFmpeg would write any pixels under any profile.
void suit_prores_profile(OutputPlan& plan) {
  const std::string& profile = std::ranges::find(plan.settings, "profile", &EncoderSettings::value_type::first)->second;
  if (profile.starts_with('4') || profile == "5")
    plan.pixels.layout = PixelLayout::Yuv444;
  else if (plan.clip.alpha)
    plan.refuse("ProRes profile {} can't hold a transparent background; use profile=4444, or --set background=black",
                profile);
}

void check_pixels(const OutputPlan& plan, const AVCodec& encoder) {
  if (plan.format == Format::Gif || accepts(encoder, plan.pixels)) return;
  const int usual_bits = encoder.id == AV_CODEC_ID_PRORES ? 10 : 8;
  if (accepts(encoder, {plan.pixels.layout, usual_bits, plan.pixels.alpha}))
    plan.refuse("{} can't hold {} bits per channel{}; use --depth {}, or .mkv without --codec", encoder.name,
                plan.pixels.bits, plan.pixels.alpha ? " with alpha" : "", usual_bits);
  if (plan.pixels.alpha)
    plan.refuse("{} can't hold a transparent background; leave out --codec, or add --set background=black",
                encoder.name);
  plan.refuse("{} can't take {}-bit YUV; use {}", encoder.name, plan.pixels.bits, alternatives(plan.format));
}

void check_limits(const OutputPlan& plan) {
  constexpr int widest_webp = 16'383;
  const Clip& clip = plan.clip;
  if (av_image_check_size(clip.width, clip.height, 0, nullptr) < 0)
    plan.refuse("{}x{} is more than FFmpeg can encode, about 16,250 pixels square; use a smaller --size, or .png",
                clip.width, clip.height);
  if (plan.format == Format::Webp && std::max(clip.width, clip.height) > widest_webp)
    plan.refuse("webp holds at most {} pixels a side; use a smaller --size, or .apng", widest_webp);

  const bool milliseconds = plan.format == Format::Webm || plan.format == Format::Mkv || plan.format == Format::Webp;
  if (milliseconds && clip.rate.value() > 1000)
    plan.refuse("{} counts time in milliseconds; use --fps 1000 or less, or .mp4 or .mov", traits(plan.format).name);
  if (traits(plan.format).kind == FormatKind::Animation && clip.rate.value() < 0.002)
    plan.refuse("{} can't show a frame for that long; use --fps 0.002 or more", traits(plan.format).name);
}

/// Discards standard error while it lives. x264 and drivers print some refusals there as well as returning them.
class Hush {
 public:
  Hush() {
    const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    if (saved_) dup2(nowhere.get(), STDERR_FILENO);
  }
  ~Hush() { dup2(saved_.get(), STDERR_FILENO); }

 private:
  Descriptor saved_{dup(STDERR_FILENO)};
};

/// Whether the encoder is sure to open: one of our own choosing, at a size and rate that they all take. Some take a
/// good part of a second to try.
bool is_routine(const OutputPlan& plan, const OutputOptions& options) {
  const auto chose = [&](const Codec& codec) { return std::ranges::count(codec.encoders, plan.encoder) > 0; };
  const Clip& clip = plan.clip;
  return std::ranges::any_of(codecs(), chose) && options.encoder_options.empty() && !options.depth &&
         std::min(clip.width, clip.height) >= 64 && clip.width <= 4096 && clip.height <= 2160 &&
         clip.rate.value() >= 1 && clip.rate.value() <= 120;
}

/// FFmpeg lists the encoders that it was built with, whether or not this machine can run them.
void try_encoder(const OutputPlan& plan, const AVCodec& encoder, const OutputOptions& options) try {
  const Hush hush;
  const Encoder trial(plan, 1);
} catch (const av::Failure& failure) {
  const bool unmarked_hardware = plan.encoder.ends_with("_v4l2m2m") || plan.encoder.ends_with("_omx");
  if (unmarked_hardware || encoder.capabilities & (AV_CODEC_CAP_HARDWARE | AV_CODEC_CAP_HYBRID))
    plan.refuse("the hardware encoder {} didn't open: {}; check its device and driver, or use --codec {} for software",
                encoder.name, failure.what(), avcodec_get_name(encoder.id));
  plan.refuse("{} didn't open for {}x{}{}: {}", encoder.name, plan.clip.width, plan.clip.height,
              options.encoder_options.empty() ? "" : " with these --encoder-option values", failure.what());
}

}  // namespace

void plan_encoder(OutputPlan& plan, const OutputOptions& options) {
  av::capture_log();
  const AVCodec& encoder = choose_encoder(plan, options);
  plan.encoder = encoder.name;
  plan.pixels = pixels_for(encoder.id, plan, options);
  plan.settings = encoder_settings(plan, encoder, options);
  if (encoder.id == AV_CODEC_ID_PRORES) suit_prores_profile(plan);
  check_pixels(plan, encoder);
  check_even_size(plan);
  check_limits(plan);
  if (!is_routine(plan, options)) try_encoder(plan, encoder, options);
  if (!plan.audio.empty()) const Soundtrack trial(plan.audio, plan.format, 0);
}

}  // namespace metaball
