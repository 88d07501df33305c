#pragma once

#include <optional>
#include <string>

#include "output/bytes.h"

// Changes to OpenEXR files of one part and scan lines, which are what FFmpeg writes.

namespace metaball {

bool is_exr(ByteView file);

/// A whole, uncompressed file with ZIP compression. ISA-L does that several times as fast as FFmpeg's zlib.
Bytes zip_exr(ByteView file);

/// Adds a string attribute to a whole file.
Bytes with_exr_text(ByteView file, std::string_view name, std::string_view text);

/// Nothing unless the file is whole and has that attribute.
std::optional<std::string> read_exr_text(ByteView file, std::string_view name);

}  // namespace metaball
