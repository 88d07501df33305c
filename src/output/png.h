#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/image.h"

namespace metaball {

/// tEXt chunks by keyword. Keywords have 1 to 79 characters, and nothing holds a NUL.
using PngText = std::map<std::string, std::string>;

/// A PNG file tagged sRGB, from a PixelLayout::Rgb image. 16 bits need FFmpeg. The same arguments always give the same
/// bytes. Thread-safe.
std::vector<std::uint8_t> encode_png(const Image& image, const PngText& text = {});

/// The tEXt chunks of a PNG file. Nothing unless every chunk up to the end marker is there and has the right checksum.
std::optional<PngText> read_png_text(std::span<const std::uint8_t> file);

}  // namespace metaball
