#include "output/provenance.h"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <fstream>

#include "output/encoded.h"
#include "output/exr.h"
#include "output/png.h"

namespace metaball {
namespace {

std::vector<std::uint8_t> read_start(const std::filesystem::path& file, std::size_t size) {
  std::vector<std::uint8_t> bytes(size);
  std::ifstream stream(file, std::ios::binary);
  bytes.resize(stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)).gcount());
  return bytes;
}

}  // namespace

std::optional<Provenance> read_provenance(const std::filesystem::path& file) {
  std::error_code not_a_file;
  const std::uintmax_t size = std::filesystem::file_size(file, not_a_file);
  if (not_a_file) return std::nullopt;

  const std::vector<std::uint8_t> start = read_start(file, 8);
  if (is_png(start)) return parse_provenance(read_png_text(read_start(file, size)).value_or(PngText())[provenance_key]);
  if (is_exr(start)) return parse_provenance(read_exr_text(read_start(file, size), provenance_key).value_or(""));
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
