#include "output/prores.h"

#include <algorithm>

#include "core/arithmetic.h"

// A frame is its size, "icpf", a header, and a picture. A picture is a header, a table of the sizes of its slices, and
// the slices. A slice is a header, then Y, Cb, Cr and alpha for a row of macroblocks.

namespace metaball {
namespace {

constexpr std::size_t frame_header_start = 8;
constexpr std::size_t version_byte = 11;
constexpr std::size_t width_bytes = 16;
constexpr std::size_t chroma_byte = 20;
constexpr std::size_t transfer_byte = 23;
constexpr std::size_t alpha_type_byte = 25;
constexpr std::size_t macroblock_side = 16;
constexpr int chroma_444 = 3;
constexpr int srgb_transfer = 13;

std::size_t integer_at(ByteView bytes, std::size_t at, std::size_t size) {
  return read_integer(bytes.subspan(at, size), std::endian::big);
}

/// Alpha is coded as pairs: a change of value, then how often the value repeats. Sets the bit that says "never" if the
/// slice, which ends `bytes`, has a last value of its own.
void end_alpha(Bytes& bytes, std::size_t slice, std::size_t samples, int depth) {
  std::size_t bit = 8 * (slice + bytes[slice] / 8 + integer_at(bytes, slice + 2, 2) + integer_at(bytes, slice + 4, 2) +
                         integer_at(bytes, slice + 6, 2));
  const auto read = [&](int count) {
    std::size_t value = 0;
    for (; count > 0; --count, ++bit)
      value = 2 * value + (bit / 8 < bytes.size() ? bytes[bit / 8] >> (7 - bit % 8) & 1 : 0);
    return value;
  };
  const int small_change_bits = depth == 8 ? 4 : 7;
  for (std::size_t done = 0; done < samples && bit < 8 * bytes.size();) {
    const bool large_change = read(1) == 1;
    bit += large_change ? depth : small_change_bits;
    if (++done == samples) {
      bytes.resize(std::max(bytes.size(), bit / 8 + 1));
      bytes[bit / 8] |= 0x80 >> bit % 8;
    } else if (read(1) == 0) {
      const std::size_t short_run = read(4);
      done += short_run > 0 ? short_run : read(11);
    }
  }
}

}  // namespace

Bytes mend_prores(ByteView frame) {
  const int alpha_depth = 8 * (frame[alpha_type_byte] & 15);
  const std::size_t picture = frame_header_start + integer_at(frame, frame_header_start, 2);
  const std::size_t table = picture + frame[picture] / 8;
  const std::size_t picture_end = picture + integer_at(frame, picture + 1, 4);
  const std::size_t columns = divide_up(integer_at(frame, width_bytes, 2), macroblock_side);
  const std::size_t widest_slice = std::size_t{1} << (frame[picture + 7] >> 4);

  // The header's count of slices overflows for a large picture, but they and their table fill the picture.
  std::size_t first_slice = table;
  for (std::size_t sizes = 0; first_slice + sizes < picture_end; first_slice += 2)
    sizes += integer_at(frame, first_slice, 2);

  Bytes mended;
  append(mended, frame.first(first_slice));
  if (frame[chroma_byte] >> 6 == chroma_444) mended[version_byte] = 1;
  mended[transfer_byte] = srgb_transfer;
  for (std::size_t entry = table, slice = first_slice, column = 0; entry < first_slice; entry += 2) {
    const std::size_t start = mended.size();
    const std::size_t macroblocks = std::min(widest_slice, std::bit_floor(columns - column));
    append(mended, frame.subspan(slice, integer_at(frame, entry, 2)));
    slice += mended.size() - start;
    column = (column + macroblocks) % columns;
    if (alpha_depth > 0) end_alpha(mended, start, macroblocks * macroblock_side * macroblock_side, alpha_depth);
    write_integer(mended, entry, mended.size() - start, 2, std::endian::big);
  }
  write_integer(mended, picture + 1, mended.size() - picture, 4, std::endian::big);
  append(mended, frame.subspan(picture_end));
  write_integer(mended, 0, mended.size(), 4, std::endian::big);
  return mended;
}

}  // namespace metaball
