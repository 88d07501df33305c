#pragma once

#include <filesystem>

#include "core/image.h"
#include "output/png.h"

namespace metaball {

struct Png {
  Image image;  ///< PixelLayout::Rgb, with the samples as stored: gamma and colour profiles are not applied.
  PngText text;
};

/// Reads a PNG of any colour type, depth and interlacing. Throws InputError if it is missing, damaged, not a PNG or
/// has more pixels than a square of 16,384 a side.
Png read_png(const std::filesystem::path& file);

}  // namespace metaball
