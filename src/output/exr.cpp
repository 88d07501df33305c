#include "output/exr.h"

#include <algorithm>
#include <map>

#include "core/arithmetic.h"
#include "core/interrupt.h"
#include "output/deflater.h"

// A file is a magic number and a version, attributes that end with a NUL, a table of the offsets of its blocks, and the
// blocks, each after its row and size.

namespace metaball {
namespace {

constexpr std::size_t attributes_start = 8;
constexpr std::size_t offset_size = 8;
constexpr std::size_t block_header_size = 8;

struct Layout {
  std::map<std::string_view, std::string_view> attributes;
  std::size_t table_start;
  std::vector<std::uint64_t> offsets;
};

/// Nothing unless the blocks fill the file exactly.
std::optional<Layout> read_layout(ByteView file) {
  const std::string_view text = text_of(file);
  const auto integer = [&](std::size_t at, std::size_t size) {
    return at + size <= file.size() ? read_integer(file.subspan(at, size), std::endian::little) : file.size();
  };

  Layout layout{};
  std::size_t at = attributes_start;
  while (at < file.size() && file[at] != 0) {
    const std::size_t name_end = std::min(text.find('\0', at), text.size());
    const std::size_t value = std::min(text.find('\0', name_end + 1), text.size()) + 5;
    const std::size_t size = integer(value - 4, 4);
    if (value + size > file.size()) return std::nullopt;
    layout.attributes[text.substr(at, name_end - at)] = text.substr(value, size);
    at = value + size;
  }

  layout.table_start = at + 1;
  const std::uint64_t table_end = integer(layout.table_start, offset_size);
  std::uint64_t block = table_end;
  for (at = layout.table_start; at < table_end; at += offset_size) {
    if (block >= file.size() || integer(at, offset_size) != block) return std::nullopt;
    layout.offsets.push_back(block);
    block += block_header_size + integer(block + 4, 4);
  }
  return block == file.size() && !layout.offsets.empty() ? std::optional(layout) : std::nullopt;
}

/// What OpenEXR's ZIP compression deflates: the even bytes, then the odd ones, each less the one before plus 128.
void predict(ByteView bytes, Bytes& predicted) {
  const std::size_t half = bytes.size() / 2;  // Samples have 2 or 4 bytes.
  predicted.resize(bytes.size());
  std::uint8_t* out = predicted.data();
  out[0] = bytes[0];
  out[half] = bytes[1] - bytes[bytes.size() - 2] + 128;
  for (std::size_t i = 1; i < half; ++i) {
    out[i] = bytes[2 * i] - bytes[2 * i - 2] + 128;
    out[half + i] = bytes[2 * i + 1] - bytes[2 * i - 1] + 128;
  }
}

}  // namespace

Bytes zip_exr(ByteView file) {
  constexpr std::size_t rows_per_block = 16;
  constexpr std::uint8_t zip_compression = 3;
  const Layout layout = read_layout(file).value();
  const std::size_t rows = layout.offsets.size();
  const std::size_t row_size = (file.size() - layout.offsets.front()) / rows - block_header_size;

  Bytes result(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(layout.table_start));
  result.at(layout.attributes.at("compression").data() - text_of(file).data()) = zip_compression;
  result.resize(result.size() + divide_up(rows, rows_per_block) * offset_size);
  Bytes block;
  Bytes predicted;
  Bytes deflated(Deflater::bound(rows_per_block * row_size));
  for (std::size_t top = 0; top < rows; top += rows_per_block) {
    stop_if_interrupted();
    block.clear();
    for (std::size_t row = top; row < std::min(top + rows_per_block, rows); ++row)
      append(block, file.subspan(layout.offsets[row] + block_header_size, row_size));
    predict(block, predicted);
    const std::size_t size = Deflater().compress(predicted, true, deflated.data());
    // A reader tells by its size that a block is stored as it was.
    const ByteView stored = size < block.size() ? ByteView(deflated).first(size) : block;
    const std::size_t entry = layout.table_start + top / rows_per_block * offset_size;
    write_integer(result, entry, result.size(), offset_size, std::endian::little);
    append_integer(result, top, 4, std::endian::little);
    append_integer(result, stored.size(), 4, std::endian::little);
    append(result, stored);
  }
  return result;
}

bool is_exr(ByteView file) { return text_of(file).starts_with("\x76\x2f\x31\x01"); }

Bytes with_exr_text(ByteView file, std::string_view name, std::string_view text) {
  const Layout layout = read_layout(file).value();
  Bytes result;
  append(result, file.first(layout.table_start - 1));
  for (const std::string_view word : {name, std::string_view("string")}) {
    append(result, word);
    result.push_back(0);
  }
  append_integer(result, text.size(), 4, std::endian::little);
  append(result, text);
  result.push_back(0);
  const std::size_t growth = result.size() - layout.table_start;
  for (const std::uint64_t offset : layout.offsets)
    append_integer(result, offset + growth, offset_size, std::endian::little);
  append(result, file.subspan(layout.offsets.front()));
  return result;
}

std::optional<std::string> read_exr_text(ByteView file, std::string_view name) {
  const std::optional<Layout> layout = read_layout(file);
  if (!layout || !layout->attributes.contains(name)) return std::nullopt;
  return std::string(layout->attributes.at(name));
}

}  // namespace metaball
