#include "output/zero_runs.h"

#include <isa-l/igzip_lib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

namespace metaball {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t group_size = 64;
constexpr std::size_t end_of_block = 256;
constexpr std::size_t shortest_match = 3;

/// Bits in the order that they are sent, from the lowest.
struct Code {
  std::uint32_t bits = 0;
  std::uint32_t length = 0;

  Code then(Code next) const { return {bits | next.bits << length, length + next.length}; }
};

struct Codebook {
  Bytes header;  ///< The whole bytes of a block's header.
  Code header_end;
  std::array<Code, end_of_block + 1> literals;
  std::array<Code, 4 * group_size> runs;  ///< By the number of zeros.
};

/// Huffman codes for the rough frequencies of a gradient's symbols. They favour short runs and small steps.
std::unique_ptr<isal_hufftables> gradient_tables() {
  const auto counts = std::make_unique<isal_huff_histogram>();
  const std::span symbols(counts->lit_len_histogram);
  symbols[0] = 2'000'000;
  for (std::size_t step = 1; step <= 128; ++step) symbols[step] = symbols[256 - step] = 500'000 / (step * step * step);
  std::ranges::fill(symbols.subspan(end_of_block + 5), 10'000);
  std::ranges::fill(symbols.subspan(end_of_block + 5, 10), 40'000);
  counts->dist_histogram[0] = 1'000'000;
  auto tables = std::make_unique<isal_hufftables>();
  isal_create_hufftables(tables.get(), counts.get());
  return tables;
}

Codebook make_codebook() {
  const std::unique_ptr<isal_hufftables> tables = gradient_tables();
  Codebook book{Bytes(tables->deflate_hdr, tables->deflate_hdr + tables->deflate_hdr_count),
                {tables->deflate_hdr[tables->deflate_hdr_count], tables->deflate_hdr_extra_bits}};
  book.header.front() &= ~1;  // ISA-L marks the block as the last.
  for (std::size_t symbol = 0; symbol < book.literals.size(); ++symbol)
    book.literals[symbol] = {tables->lit_table[symbol], tables->lit_table_sizes[symbol]};

  // A run is spelt out, or is one zero and a copy from one byte back: whichever is shorter.
  const auto unpack = [](std::uint32_t packed) { return Code{packed >> 5, packed & 31}; };
  const Code zero = book.literals[0];
  for (std::size_t count = 1; count < book.runs.size(); ++count) {
    Code& run = book.runs[count] = book.runs[count - 1].then(zero);
    if (count <= shortest_match) continue;
    const Code copy =
        zero.then(unpack(tables->len_table[count - 1 - shortest_match])).then(unpack(tables->dist_table[0]));
    if (copy.length < run.length) run = copy;
  }
  return book;
}

/// A bit for each byte of a group that isn't zero.
std::uint64_t nonzero_mask(const std::uint8_t* group) {
#ifdef __SSE2__
  std::uint64_t zeros = 0;
  for (std::size_t at = 0; at < group_size; at += sizeof(__m128i)) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(group + at));
    zeros |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128()))) << at;
  }
  return ~zeros;
#else
  constexpr std::uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
  constexpr std::uint64_t gather = 0x0002040810204081;  // Moves the top bit of each byte into the top byte.
  std::uint64_t mask = 0;
  for (std::size_t at = 0; at < group_size; at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, group + at, sizeof word);
    const std::uint64_t top_bits = (((word & low_bits) + low_bits) | word) & ~low_bits;
    mask |= top_bits * gather >> 56 << at;
  }
  return mask;
#endif
}

/// Stores eight bytes at a time, so that writing takes no branch.
class BitWriter {
 public:
  explicit BitWriter(std::uint8_t* out) : out_(out) {}

  /// At most 56 bits in all.
  void put(Code first, Code second = {}) {
    bits_ |= (first.bits | std::uint64_t{second.bits} << first.length) << length_;
    length_ += first.length + second.length;
    std::memcpy(out_, &bits_, sizeof bits_);
    out_ += length_ / 8;
    bits_ >>= length_ / 8 * 8;
    length_ %= 8;
  }

  /// Reaches a whole byte by way of an empty stored block, and returns the end.
  std::uint8_t* finish() {
    put({0, 3});
    put({0, (8 - length_) % 8}, {0xffff0000, 32});
    return out_;
  }

 private:
  std::uint8_t* out_;
  std::uint64_t bits_ = 0;
  std::uint32_t length_ = 0;
};

}  // namespace

std::size_t deflate_zero_runs(ByteView bytes, std::uint8_t* out) {
  static const Codebook book = make_codebook();
  BitWriter writer(std::ranges::copy(book.header, out).out);
  writer.put(book.header_end);

  std::size_t done = 0;
  for (std::size_t group = 0; group + group_size <= bytes.size(); group += group_size) {
    std::uint64_t literals = nonzero_mask(&bytes[group]);
    // A long run is cut before it outgrows the codebook.
    literals |= static_cast<std::uint64_t>(group + 2 * group_size - done > book.runs.size()) << (group_size - 1);
    for (; literals != 0; literals &= literals - 1) {
      const std::size_t at = group + std::countr_zero(literals);
      writer.put(book.runs[at - done], book.literals[bytes[at]]);
      done = at + 1;
    }
  }
  for (const std::uint8_t byte : bytes.subspan(done)) writer.put(book.literals[byte]);
  writer.put(book.literals[end_of_block]);
  return writer.finish() - out;
}

}  // namespace metaball
