#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace metaball {

enum class PixelLayout {
  Rgb,     ///< One plane, R G B [A]. 8 bits, or 16 big-endian as PNG stores them.
  Bgra,    ///< One plane, B G R A. 8 bits; the fourth byte is there even without alpha.
  Gbr,     ///< Planes G, B, R [, A]. 10 or 16 bits, or 32-bit floats that are linear, premultiplied and unclamped.
  Yuv420,  ///< Planes Y, U, V [, A]. 8 or 10 bits, BT.709 matrix, limited range, chroma sited at the centre.
  Yuv422,
  Yuv444,
};

/// The bytes that an encoder wants. Values are sRGB with straight alpha, little-endian, unless the layout says
/// otherwise.
struct PixelFormat {
  PixelLayout layout = PixelLayout::Rgb;
  int bits = 8;
  bool alpha = false;

  bool operator==(const PixelFormat&) const = default;
};

/// Where one plane lies in a picture's bytes. Rows run from the top.
struct Plane {
  std::size_t offset;
  std::size_t stride;     ///< Bytes from one row to the next; a multiple of 32.
  std::size_t row_bytes;  ///< Bytes of a row that hold pixels.
  int rows;
};

/// The planes of a picture, end to end.
std::vector<Plane> plane_layout(PixelFormat format, int width, int height);

/// A finished picture. Copies share their bytes, which start out undefined; those that pad the rows stay so.
class Image {
 public:
  Image(PixelFormat format, int width, int height);

  PixelFormat format() const { return format_; }
  int width() const { return width_; }
  int height() const { return height_; }
  const std::vector<Plane>& planes() const { return planes_; }

  std::uint8_t* row(int y, std::size_t plane = 0) { return bytes_.get() + row_offset(y, plane); }
  const std::uint8_t* row(int y, std::size_t plane = 0) const { return bytes_.get() + row_offset(y, plane); }

 private:
  std::size_t row_offset(int y, std::size_t plane) const { return planes_[plane].offset + y * planes_[plane].stride; }

  PixelFormat format_;
  int width_;
  int height_;
  std::vector<Plane> planes_;
  std::shared_ptr<std::uint8_t> bytes_;
};

}  // namespace metaball
