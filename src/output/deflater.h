#pragma once

#include "output/bytes.h"

namespace metaball {

/// A zlib stream (RFC 1950) of a filtered picture, made a band of rows at a time.
///
/// ISA-L compresses anything well, but spends as long on each short match of a smooth gradient as on a long one. So
/// now and then a band also goes through deflate_zero_runs(), which is over twice as fast there. If that comes out
/// nearly as small, it takes the bands that follow.
class Deflater {
 public:
  /// The room that compress() needs for a band of this size.
  static std::size_t bound(std::size_t size);

  /// Writes the stream's next bytes, and returns how many. A band is not empty, and under 1 GiB.
  std::size_t compress(ByteView band, bool last, std::uint8_t* out);

 private:
  std::size_t compress_blocks(ByteView band, std::uint8_t* out);

  bool started_ = false;
  std::uint32_t checksum_ = 1;
  bool zero_runs_ = false;
  int bands_to_next_trial_ = 1;  ///< The first band is no guide: its top row has none above it to be filtered by.
  std::size_t size_at_trial_ = 0;
};

}  // namespace metaball
