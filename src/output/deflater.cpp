#include "output/deflater.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <utility>

#include "output/zero_runs.h"

namespace metaball {
namespace {

/// Keeps the contract of deflate_zero_runs(), for at least one byte.
///
/// With no history, ISA-L's x86 code hashes the address of its own state in place of the input's third byte, so its
/// output varies between runs. Hence the first byte goes in a stored block, and is the history of the rest.
std::size_t deflate_any(ByteView bytes, std::uint8_t* out) {
  thread_local const auto stream = std::make_unique<isal_zstream>();
  thread_local Bytes workspace(ISAL_DEF_LVL1_DEFAULT);
  auto* const first = const_cast<std::uint8_t*>(bytes.data());  // It only reads them.
  const std::array<std::uint8_t, 6> stored{0x00, 0x01, 0x00, 0xfe, 0xff, *first};
  isal_deflate_init(stream.get());
  stream->level = 1;
  stream->level_buf = workspace.data();
  stream->level_buf_size = workspace.size();
  stream->flush = SYNC_FLUSH;
  stream->next_in = first + 1;
  stream->avail_in = bytes.size() - 1;
  stream->next_out = std::ranges::copy(stored, out).out;
  stream->avail_out = zero_runs_bound(bytes.size()) - stored.size();
  if (isal_deflate_set_dict(stream.get(), first, 1) != COMP_OK || isal_deflate(stream.get()) != COMP_OK ||
      stream->avail_in > 0 || stream->avail_out == 0)
    throw std::logic_error("ISA-L refused to compress a PNG");
  return stream->next_out - out;
}

}  // namespace

std::size_t Deflater::bound(std::size_t size) { return 2 * zero_runs_bound(size) + 8; }

std::size_t Deflater::compress(ByteView band, bool last, std::uint8_t* out) {
  std::uint8_t* end = out;
  if (!std::exchange(started_, true)) end = std::ranges::copy(bytes_of("\x78\x01"), end).out;
  end += compress_blocks(band, end);
  checksum_ = isal_adler32(checksum_, band.data(), band.size());
  if (last) {
    Bytes trailer{0x03, 0x00};  // A last block, which is empty.
    append_integer(trailer, checksum_, 4, std::endian::big);
    end = std::ranges::copy(trailer, end).out;
  }
  return end - out;
}

std::size_t Deflater::compress_blocks(ByteView band, std::uint8_t* out) {
  constexpr int bands_between_trials = 15;
  if (bands_to_next_trial_-- > 0) {
    const std::size_t size = zero_runs_ ? deflate_zero_runs(band, out) : deflate_any(band, out);
    const bool picture_changed = size > 2 * size_at_trial_ || size < size_at_trial_ / 2;
    if (picture_changed) bands_to_next_trial_ = 0;
    return size;
  }

  const std::size_t size = size_at_trial_ = deflate_any(band, out);
  // On a flat band ISA-L is as fast, and a busy one has too few zeros.
  const bool sparse = size > band.size() / 64 && size < band.size() / 4;
  zero_runs_ = sparse && deflate_zero_runs(band, out + size) < size + size / 2;
  bands_to_next_trial_ = bands_between_trials;
  return size;
}

}  // namespace metaball
