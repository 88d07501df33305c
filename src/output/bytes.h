#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace metaball {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

void append(Bytes& bytes, ByteView more);
void append(Bytes& bytes, std::string_view text);

/// Overwrites the `size` bytes from `at` with an unsigned integer.
void write_integer(Bytes& bytes, std::size_t at, std::uint64_t value, int size, std::endian order);

/// Appends an unsigned integer that is `size` bytes long.
void append_integer(Bytes& bytes, std::uint64_t value, int size, std::endian order);

/// The unsigned integer that fills `bytes`.
std::uint64_t read_integer(ByteView bytes, std::endian order);

}  // namespace metaball
