#include "output/bytes.h"

namespace metaball {

void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

void append(Bytes& bytes, std::string_view text) { append(bytes, bytes_of(text)); }

void write_integer(Bytes& bytes, std::size_t at, std::uint64_t value, int size, std::endian order) {
  for (int index = 0; index < size; ++index)
    bytes.at(at + index) = value >> 8 * (order == std::endian::little ? index : size - 1 - index);
}

void append_integer(Bytes& bytes, std::uint64_t value, int size, std::endian order) {
  bytes.resize(bytes.size() + size);
  write_integer(bytes, bytes.size() - size, value, size, order);
}

std::uint64_t read_integer(ByteView bytes, std::endian order) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index)
    value = value << 8 | bytes[order == std::endian::big ? index : bytes.size() - 1 - index];
  return value;
}

}  // namespace metaball
