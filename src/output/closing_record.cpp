#include "output/closing_record.h"

#include "output/png.h"

namespace metaball {
namespace {

using namespace std::string_view_literals;

/// What the format puts after the record.
std::string_view end_marker(Format format) {
  if (format == Format::Gif) return ";";
  return format == Format::Apng ? "\0\0\0\0IEND\xae\x42\x60\x82"sv : "";
}

}  // namespace

Bytes closing_record(Format format, const Provenance& record) {
  const std::string text = to_text(record) + '\n';
  if (format == Format::Apng) return png_text_chunk(provenance_key, text);
  Bytes block;
  append(block, format == Format::Gif ? "\x21\xfe" : "mtbl");  // A comment, or a chunk of our own.
  append_integer(block, text.size(), format == Format::Gif ? 1 : 4, std::endian::little);
  append(block, text);
  if (format == Format::Gif || text.size() % 2 == 1) block.push_back(0);  // The comment's end, or RIFF's padding.
  return block;
}

std::optional<Provenance> read_closing_record(ByteView end_of_file) {
  const std::string_view text = text_of(end_of_file);
  const std::size_t start = text.rfind("source=");
  if (start == std::string_view::npos) return std::nullopt;
  auto record = parse_provenance(std::string(text.substr(start)));
  if (!record) return std::nullopt;
  for (const Format format : {Format::Gif, Format::Apng, Format::Webp}) {
    Bytes ending = closing_record(format, *record);
    append(ending, end_marker(format));
    if (text.ends_with(text_of(ending))) return record;
  }
  return std::nullopt;
}

}  // namespace metaball
