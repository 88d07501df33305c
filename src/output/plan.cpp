#include "output/plan.h"

#include <unistd.h>

#include <algorithm>

#include "core/words.h"
#include "output/encoded.h"

namespace metaball {
namespace {

void check_name(const OutputPlan& plan) {
  const FormatTraits& format = traits(plan.format);
  const bool image = format.kind == FormatKind::Image;
  if (plan.output.is_sequence() && !image)
    plan.refuse("{} keeps all frames in one file; take the frame number out of the name, or use .png or .exr",
                format.name);
  if (!plan.output.is_sequence() && image && plan.clip.frames > 1) {
    std::filesystem::path numbered = plan.output.path();
    numbered.replace_filename(numbered.stem().string() + "####" + numbered.extension().string());
    plan.refuse("one image can't hold {} frames; number them, as in -o '{}'", plan.clip.frames, numbered.string());
  }
  if (plan.output.is_standard_output() && isatty(STDOUT_FILENO))
    plan.refuse("raw frames would fill the terminal; pipe them into a program, or redirect them to a file");
  if (plan.clip.sharded && format.kind == FormatKind::Animation)
    plan.refuse("{} shards can't be joined; leave out --shard, or use .mp4, .mov, .webm, .mkv or ####.png",
                format.name);
}

void check_flags(const OutputPlan& plan, const OutputOptions& options) {
  const FormatTraits& format = traits(plan.format);
  const auto only_for_video = [&](bool given, const char* flag) {
    if (given && format.kind != FormatKind::Video)
      plan.refuse("{} is for video; leave it out, or use .mp4, .mov, .webm or .mkv", flag);
  };
  only_for_video(!options.codec.empty(), "--codec");
  only_for_video(options.crf.has_value(), "--crf");
  only_for_video(!options.audio.empty(), "--audio");
  if (!options.audio.empty() && plan.clip.sharded)
    plan.refuse("sound would click where shards meet; leave --audio out here, and give it to metaball join");
}

void check_picture(const OutputPlan& plan) {
  const FormatTraits& format = traits(plan.format);
  if (plan.clip.alpha && !format.alpha)
    plan.refuse("{} can't hold a transparent background; use {}, or add --set background=black", format.name,
                format.kind == FormatKind::Raw ? "--format rgba" : ".webm for browsers, .mov for editors or ####.png");

  const auto holds_depth = [&](const FormatTraits& other) {
    return std::ranges::count(other.depths, plan.pixels.bits);
  };
  if (holds_depth(format)) return;
  const auto distance = [&](int depth) { return std::abs(depth - plan.pixels.bits); };
  std::vector<std::string> cures{fmt::format("--depth {}", std::ranges::min(format.depths, {}, distance))};
  for (const FormatTraits& other : all_formats())
    if (other.kind != FormatKind::Raw && holds_depth(other)) cures.push_back(fmt::format(".{}", other.name));
  plan.refuse("{} can't hold {} bits per channel; use {}", format.name, plan.pixels.bits, one_of(cures));
}

}  // namespace

OutputPlan plan_output(const OutputPattern& output, const OutputOptions& options, const Clip& clip) {
  const FormatTraits& format = traits(choose_format(output, options.format));
  OutputPlan plan{.output = output, .format = format.format, .clip = clip, .audio = options.audio};
  plan.pixels = {plan.format == Format::Y4m ? PixelLayout::Yuv420 : PixelLayout::Rgb,
                 options.depth.value_or(format.depths.front()), clip.alpha || plan.format == Format::Rgba};
  check_name(plan);
  check_flags(plan, options);
  check_picture(plan);

  if (plan.format == Format::Png || format.kind == FormatKind::Raw) {
    if (!options.encoder_options.empty()) plan.refuse("{} has no encoder options; leave them out", format.name);
    check_even_size(plan);
  } else {
    plan_encoder(plan, options);
  }
  return plan;
}

void check_even_size(const OutputPlan& plan) {
  const bool halves_rows = plan.pixels.layout == PixelLayout::Yuv420;
  if (!halves_rows && plan.pixels.layout != PixelLayout::Yuv422) return;
  const int width = plan.clip.width + plan.clip.width % 2;
  const int height = plan.clip.height + (halves_rows ? plan.clip.height % 2 : 0);
  if (width != plan.clip.width || height != plan.clip.height)
    plan.refuse("{} needs an even {}, not {}x{}; use --size {}x{}, or ####.png",
                halves_rows ? "4:2:0 video" : "4:2:2 video", halves_rows ? "width and height" : "width",
                plan.clip.width, plan.clip.height, width, height);
}

std::string describe_encoding(const OutputPlan& plan) {
  std::string text =
      fmt::format("{} {}x{} {}/{} layout={} bits={} alpha={} {}", traits(plan.format).name, plan.clip.width,
                  plan.clip.height, plan.clip.rate.numerator, plan.clip.rate.denominator,
                  static_cast<int>(plan.pixels.layout), plan.pixels.bits, plan.pixels.alpha, plan.encoder);
  for (const auto& [key, value] : plan.settings) text += fmt::format(" {}={}", key, value);
  return text;
}

}  // namespace metaball
