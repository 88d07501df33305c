#pragma once

// An animation has no index to count its frames by, so its record comes last, where only a whole file has it.

#include <optional>

#include "output/bytes.h"
#include "output/format.h"
#include "output/provenance.h"

namespace metaball {

/// The block that follows the last frame of a GIF, APNG or WebP. Players skip it.
Bytes closing_record(Format format, const Provenance& record);

/// The record of the animation that ends with these bytes, if it is one and they are its true end.
std::optional<Provenance> read_closing_record(ByteView end_of_file);

/// As many bytes as read_closing_record() needs.
inline constexpr std::size_t closing_record_reach = 512;

}  // namespace metaball
