#include "output/exr.h"

#include <algorithm>
#include <map>

// A file is a magic number and a version, attributes that end with a NUL, a table of the offsets of its blocks, and the
// blocks, each after its row and size.

namespace metaball {
namespace {

constexpr std::size_t attributes_start = 8;
constexpr std::size_t offset_size = 8;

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
    block += 8 + integer(block + 4, 4);
  }
  return block == file.size() && !layout.offsets.empty() ? std::optional(layout) : std::nullopt;
}

}  // namespace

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
