#pragma once

#include "output/bytes.h"

namespace metaball {

/// Writes `bytes` as deflate blocks (RFC 1951) that aren't the last, end on a whole byte and refer to nothing before
/// them. Returns their size. `out` has room for zero_runs_bound().
///
/// The only repeats that it looks for are runs of zeros. A filtered smooth gradient, which is zeros with a scattering
/// of 1 and -1, has no others worth the search.
std::size_t deflate_zero_runs(ByteView bytes, std::uint8_t* out);

/// No byte takes more than 15 bits, and no block's header more than 328 bytes.
constexpr std::size_t zero_runs_bound(std::size_t size) { return 2 * size + 512; }

}  // namespace metaball
