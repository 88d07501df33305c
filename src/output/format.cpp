#include "output/format.h"

#include <algorithm>

#include "core/error.h"
#include "core/words.h"

namespace metaball {
namespace {

std::string format_names(bool raw, std::string_view prefix) {
  std::vector<std::string> names;
  for (const FormatTraits& format : all_formats())
    if ((format.kind == FormatKind::Raw) == raw) names.push_back(fmt::format("{}{}", prefix, format.name));
  return one_of(names);
}

}  // namespace

const std::vector<FormatTraits>& all_formats() {
  static const std::vector<FormatTraits> formats = {
      {Format::Png, "png", FormatKind::Image, true, {8, 16}},
      {Format::Exr, "exr", FormatKind::Image, true, {32, 16}},
      {Format::Mp4, "mp4", FormatKind::Video, false, {8, 10}},
      {Format::Mov, "mov", FormatKind::Video, true, {10, 8}},
      {Format::Webm, "webm", FormatKind::Video, true, {8, 10}},
      {Format::Mkv, "mkv", FormatKind::Video, true, {8, 10, 16}},
      {Format::Gif, "gif", FormatKind::Animation, true, {8}},
      {Format::Apng, "apng", FormatKind::Animation, true, {8, 16}},
      {Format::Webp, "webp", FormatKind::Animation, true, {8}},
      {Format::Rgb24, "rgb24", FormatKind::Raw, false, {8}},
      {Format::Rgba, "rgba", FormatKind::Raw, true, {8}},
      {Format::Y4m, "y4m", FormatKind::Raw, false, {8, 10}},
  };
  return formats;
}

const FormatTraits& traits(Format format) { return *std::ranges::find(all_formats(), format, &FormatTraits::format); }

Format choose_format(const OutputPattern& output, std::string_view name) {
  const std::string extension = output.path().extension();
  std::string wanted = lower_case(name.empty() ? extension : name);
  if (wanted.starts_with('.')) wanted.erase(0, 1);
  const auto found = std::ranges::find(all_formats(), wanted, &FormatTraits::name);

  if (output.is_standard_output() && (found == all_formats().end() || found->kind != FormatKind::Raw))
    throw InputError("standard output takes raw frames; use --format {}", format_names(true, ""));
  if (found != all_formats().end()) return found->format;
  if (!name.empty())
    throw InputError("unknown --format \"{}\"; use {}, or for raw frames {}", name, format_names(false, ""),
                     format_names(true, ""));
  throw InputError("{}: can't tell the format from the name; end it in {}, or give --format", output.text(),
                   format_names(false, "."));
}

Rate playable_rate(Format format, Rate wanted) {
  // Players show a GIF frame that asks for less than two hundredths of a second for ten.
  constexpr Rate fastest_gif{50, 1};
  return format == Format::Gif && wanted.value() > fastest_gif.value() ? fastest_gif : wanted;
}

}  // namespace metaball
