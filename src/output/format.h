#pragma once

#include <string_view>
#include <vector>

#include "core/rate.h"
#include "output/pattern.h"

namespace metaball {

enum class Format { Png, Exr, Mp4, Mov, Webm, Mkv, Gif, Apng, Webp, Rgb24, Rgba, Y4m };

enum class FormatKind {
  Image,      ///< A file for each frame.
  Video,      ///< One file, which can hold sound and be joined from shards.
  Animation,  ///< One file that loops forever.
  Raw,        ///< Uncompressed frames, end to end.
};

struct FormatTraits {
  Format format;
  std::string_view name;  ///< The value of --format, and the extension.
  FormatKind kind;
  bool alpha;
  std::vector<int> depths;  ///< Bits per channel that --depth may ask for, the default first.
};

const std::vector<FormatTraits>& all_formats();
const FormatTraits& traits(Format format);

/// The format that --format names or, if `name` is empty, the output's extension. Throws InputError.
Format choose_format(const OutputPattern& output, std::string_view name);

/// The rate to render at: `wanted`, unless the format can't play that fast.
Rate playable_rate(Format format, Rate wanted);

}  // namespace metaball
