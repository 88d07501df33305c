#include "output/png.h"

#include <isa-l/crc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include "core/interrupt.h"
#include "output/deflater.h"

namespace metaball {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t chunk_overhead = 12;  // Size and type before the data, checksum after.
constexpr std::size_t header_size = 13;

/// stb filters this many bytes at a time, so that they are still in the cache when they are compressed. It also keeps
/// stb's `int` sizes from overflowing, and a huge picture from being held twice.
constexpr std::size_t band_bytes = 96 << 10;

using Allocation = std::unique_ptr<std::uint8_t, decltype(&std::free)>;

std::uint32_t checksum(ByteView bytes) { return crc32_gzip_refl(0, bytes.data(), bytes.size()); }

/// The band that stb is working on. Its hook takes no context, so each thread has its own.
thread_local struct {
  Deflater deflater;
  std::size_t overlap = 0;  ///< The bytes at its start that the last band ended with.
  bool last = false;
} current;

/// Returns memory from malloc(), as stb expects.
std::uint8_t* compress_band(const std::uint8_t* bytes, int size, int* compressed_size) {
  const ByteView band = ByteView(bytes, size).subspan(current.overlap);
  Allocation out(static_cast<std::uint8_t*>(std::malloc(Deflater::bound(band.size()))), std::free);
  if (out) *compressed_size = static_cast<int>(current.deflater.compress(band, current.last, out.get()));
  return out.release();
}

}  // namespace
}  // namespace metaball

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS(band, size, compressed_size, level) metaball::compress_band(band, size, compressed_size)
#define STBIW_CRC32(bytes, size) metaball::checksum({bytes, static_cast<std::size_t>(size)})
#include <stb_image_write.h>

namespace metaball {
namespace {

void append_chunk(Bytes& file, std::string_view type, ByteView data) {
  append_integer(file, data.size(), 4, std::endian::big);
  const std::size_t start = file.size();
  append(file, type);
  append(file, data);
  append_integer(file, checksum(ByteView(file).subspan(start)), 4, std::endian::big);
}

Bytes header(const Image& image) {
  Bytes data;
  append_integer(data, image.width(), 4, std::endian::big);
  append_integer(data, image.height(), 4, std::endian::big);
  data.push_back(image.format().bits);
  data.push_back(image.format().alpha ? 6 : 2);  // The colour type.
  data.resize(header_size);                      // Deflate, the five standard filters, not interlaced.
  return data;
}

/// Has stb write each band as a PNG, and keeps its IDAT chunk. The Up filter subtracts the byte above, whatever that
/// byte means, so a row of any depth can pass for grey pixels; and it needs each band to start one row early.
void append_pixels(Bytes& file, const Image& image) {
  [[maybe_unused]] static const int up_filter = stbi_write_force_png_filter = 2;
  const Plane& plane = image.planes().front();
  const int band_rows = static_cast<int>(band_bytes / plane.row_bytes) + 8;
  current.deflater = {};
  for (int row = 0; row < plane.rows; row += band_rows) {
    stop_if_interrupted();
    const int first = std::max(row - 1, 0);
    const int end = std::min(row + band_rows, plane.rows);
    current.overlap = (row - first) * (plane.row_bytes + 1);
    current.last = end == plane.rows;
    int size = 0;
    const Allocation band(stbi_write_png_to_mem(image.row(first), static_cast<int>(plane.stride),
                                                static_cast<int>(plane.row_bytes), end - first, 1, &size),
                          std::free);
    if (!band) throw std::bad_alloc();
    append(file, ByteView(band.get(), size - chunk_overhead).subspan(signature.size() + chunk_overhead + header_size));
  }
}

}  // namespace

Bytes png_text_chunk(const std::string& keyword, const std::string& value) {
  Bytes chunk;
  append_chunk(chunk, "tEXt", bytes_of(keyword + '\0' + value));
  return chunk;
}

Bytes encode_png(const Image& image, const PngText& text) {
  Bytes file;
  append(file, signature);
  append_chunk(file, "IHDR", header(image));
  append_chunk(file, "sRGB", Bytes{0});  // Perceptual intent.
  for (const auto& [keyword, value] : text) append(file, png_text_chunk(keyword, value));
  append_pixels(file, image);
  append_chunk(file, "IEND", {});
  return file;
}

bool is_png(ByteView file) { return text_of(file).starts_with(signature); }

std::optional<PngText> read_png_text(ByteView file) {
  if (!is_png(file)) return std::nullopt;
  PngText text;
  for (ByteView rest = file.subspan(signature.size()); rest.size() >= chunk_overhead;) {
    const std::size_t size = read_integer(rest.first(4), std::endian::big);
    if (size > rest.size() - chunk_overhead) break;
    if (checksum(rest.subspan(4, 4 + size)) != read_integer(rest.subspan(8 + size, 4), std::endian::big)) break;
    const std::string_view type = text_of(rest.subspan(4, 4));
    const std::string_view data = text_of(rest.subspan(8, size));
    if (type == "IEND") return text;
    if (const std::size_t end = type == "tEXt" ? data.find('\0') : 0; end != 0 && end != std::string_view::npos)
      text.emplace(data.substr(0, end), data.substr(end + 1));
    rest = rest.subspan(chunk_overhead + size);
  }
  return std::nullopt;
}

}  // namespace metaball
