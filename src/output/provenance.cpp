#include "output/provenance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>

#include "output/closing_record.h"
#include "output/encoded.h"
#include "output/exr.h"
#include "output/png.h"

namespace metaball {
namespace {

Bytes read_part(const std::filesystem::path& file, std::uintmax_t offset, std::size_t size) {
  Bytes bytes(size);
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(offset));
  bytes.resize(stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)).gcount());
  return bytes;
}

}  // namespace

std::optional<Provenance> read_provenance(const std::filesystem::path& file) {
  std::error_code not_a_file;
  const std::uintmax_t size = std::filesystem::file_size(file, not_a_file);
  if (not_a_file) return std::nullopt;

  const std::size_t tail = std::min<std::uintmax_t>(size, closing_record_reach);
  if (auto record = read_closing_record(read_part(file, size - tail, tail))) return record;
  const Bytes start = read_part(file, 0, 8);
  if (is_png(start))
    return parse_provenance(read_png_text(read_part(file, 0, size)).value_or(PngText())[provenance_key]);
  if (is_exr(start)) return parse_provenance(read_exr_text(read_part(file, 0, size), provenance_key).value_or(""));
  return read_video_provenance(file);
}

std::string to_text(const Provenance& record) {
  return fmt::format("source={} first={} frames={} shard={}/{}", record.source, record.first_frame, record.frames,
                     record.shard, record.shards);
}

std::optional<Provenance> parse_provenance(const std::string& text) {
  Provenance record;
  std::array<char, 256> source{};
  if (std::sscanf(text.c_str(), "source=%255s first=%9d frames=%9d shard=%9d/%9d", source.data(), &record.first_frame,
                  &record.frames, &record.shard, &record.shards) != 5)
    return std::nullopt;
  if (record.frames < 1 || record.shard < 1 || record.shard > record.shards) return std::nullopt;
  record.source = source.data();
  return record;
}

}  // namespace metaball
