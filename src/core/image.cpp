#include "core/image.h"

#include <new>

namespace metaball {
namespace {

constexpr std::size_t row_pixels = 64;  // Rows are padded to a multiple of this, so that shaders write whole blocks.
constexpr std::align_val_t alignment{64};

}  // namespace

std::vector<Plane> plane_layout(PixelFormat format, int width, int height) {
  const std::size_t sample_bytes = (format.bits + 7) / 8;
  const std::size_t channels = format.alpha || format.layout == PixelLayout::Bgra ? 4 : 3;
  const bool interleaved = format.layout == PixelLayout::Rgb || format.layout == PixelLayout::Bgra;
  const std::size_t pixel_bytes = sample_bytes * (interleaved ? channels : 1);
  const std::size_t padded_width = (width + row_pixels - 1) / row_pixels * row_pixels;

  std::vector<Plane> planes;
  std::size_t offset = 0;
  for (std::size_t index = 0; index < (interleaved ? 1 : channels); ++index) {
    const bool chroma = index == 1 || index == 2;
    const int down = chroma && format.layout == PixelLayout::Yuv420 ? 2 : 1;
    const int across = chroma && format.layout == PixelLayout::Yuv422 ? 2 : down;
    const Plane plane{offset, padded_width / across * pixel_bytes, (width + across - 1) / across * pixel_bytes,
                      (height + down - 1) / down};
    planes.push_back(plane);
    offset += plane.stride * plane.rows;
  }
  return planes;
}

Image::Image(PixelFormat format, int width, int height)
    : format_(format), width_(width), height_(height), planes_(plane_layout(format, width, height)) {
  const std::size_t size = row_offset(planes_.back().rows, planes_.size() - 1);
  // FFmpeg's vector code may read up to 64 bytes past the end.
  bytes_ = {static_cast<std::uint8_t*>(::operator new(size + 64, alignment)),
            [](void* bytes) { ::operator delete(bytes, alignment); }};
}

}  // namespace metaball
