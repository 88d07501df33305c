#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/image.h"
#include "output/bytes.h"

namespace metaball {

/// tEXt chunks by keyword. Keywords have 1 to 79 characters, and nothing holds a NUL.
using PngText = std::map<std::string, std::string>;

Bytes png_text_chunk(const std::string& keyword, const std::string& value);

/// A PNG file tagged sRGB, from a PixelLayout::Rgb image of 8 or 16 bits. The same arguments always give the same
/// bytes. Thread-safe.
Bytes encode_png(const Image& image, const PngText& text = {});

bool is_png(ByteView file);

/// The tEXt chunks of a PNG file. Nothing unless every chunk up to the end marker is there and has the right checksum.
std::optional<PngText> read_png_text(ByteView file);

}  // namespace metaball
