#include "output/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include "core/interrupt.h"

namespace metaball {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t chunk_overhead = 12;  // Size and type before the data, checksum after.
constexpr std::size_t header_size = 13;

/// stb filters this many bytes at a time, so that they are still in the cache when they are compressed. It also keeps
/// stb's `int` sizes from overflowing, and a huge picture from being held twice.
constexpr std::size_t band_bytes = 96 << 10;

std::uint32_t checksum(ByteView bytes) { return crc32_gzip_refl(0, bytes.data(), bytes.size()); }

/// The one zlib stream that runs through all of a picture's bands.
class Deflater {
 public:
  void restart() {
    isal_deflate_init(&stream_);
    stream_.gzip_flag = IGZIP_ZLIB;
    stream_.level = 1;
    stream_.level_buf = workspace_.data();
    stream_.level_buf_size = workspace_.size();
  }

  /// The next band starts with `overlap` bytes that the stream already has.
  void expect_band(std::size_t overlap, bool last) {
    overlap_ = overlap;
    stream_.end_of_stream = last;
  }

  /// Returns what the stream gave out for this band, in memory from malloc(). Some comes out with a later band.
  std::uint8_t* compress(std::uint8_t* band, int size, int* compressed_size) {
    stream_.next_in = band + overlap_;
    stream_.avail_in = size - overlap_;
    std::size_t used = 0;
    do {
      if (used == output_.size()) output_.resize(used + band_bytes);
      stream_.next_out = output_.data() + used;
      stream_.avail_out = output_.size() - used;
      if (isal_deflate(&stream_) != COMP_OK) return nullptr;
      used = output_.size() - stream_.avail_out;
    } while (stream_.avail_out == 0);

    auto* copy = static_cast<std::uint8_t*>(std::malloc(used + 1));
    if (copy != nullptr) std::copy_n(output_.data(), used, copy);
    *compressed_size = static_cast<int>(used);
    return copy;
  }

 private:
  isal_zstream stream_{};
  Bytes workspace_ = Bytes(ISAL_DEF_LVL1_DEFAULT);
  Bytes output_;
  std::size_t overlap_ = 0;
};

/// stb's hook takes no context, so each thread has its own.
Deflater& deflater() {
  thread_local const auto instance = std::make_unique<Deflater>();
  return *instance;
}

}  // namespace
}  // namespace metaball

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS(band, size, compressed_size, level) \
  metaball::deflater().compress(band, size, compressed_size)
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
  deflater().restart();
  for (int row = 0; row < plane.rows; row += band_rows) {
    stop_if_interrupted();
    const int first = std::max(row - 1, 0);
    const int end = std::min(row + band_rows, plane.rows);
    deflater().expect_band((row - first) * (plane.row_bytes + 1), end == plane.rows);
    int size = 0;
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> band(
        stbi_write_png_to_mem(image.row(first), static_cast<int>(plane.stride), static_cast<int>(plane.row_bytes),
                              end - first, 1, &size),
        std::free);
    if (!band) throw std::bad_alloc();
    const ByteView chunk =
        ByteView(band.get(), size - chunk_overhead).subspan(signature.size() + chunk_overhead + header_size);
    if (chunk.size() > chunk_overhead) append(file, chunk);
  }
}

}  // namespace

Bytes encode_png(const Image& image, const PngText& text) {
  Bytes file;
  append(file, signature);
  append_chunk(file, "IHDR", header(image));
  append_chunk(file, "sRGB", Bytes{0});  // Perceptual intent.
  for (const auto& [keyword, value] : text) append_chunk(file, "tEXt", bytes_of((keyword + '\0').append(value)));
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
