#pragma once

#include <optional>
#include <string>

#include "output/bytes.h"

// String attributes in OpenEXR files of one part and scan lines, which are what FFmpeg writes.

namespace metaball {

bool is_exr(ByteView file);

/// `file` must be whole.
Bytes with_exr_text(ByteView file, std::string_view name, std::string_view text);

/// Nothing unless the file is whole and has that attribute.
std::optional<std::string> read_exr_text(ByteView file, std::string_view name);

}  // namespace metaball
