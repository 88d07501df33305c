#pragma once

#include <cstdint>
#include <span>

#include "core/image.h"

namespace metaball {

/// Straight sRGB and alpha, from 0 to `full_scale`.
struct Pixel {
  int r, g, b, a;
};

inline constexpr int full_scale = 65535;

/// A level is one step of an 8-bit sample, whatever the picture's own depth.
inline constexpr int one_level = full_scale / 255;

/// Reads the pixels of a PixelLayout::Rgb image, which must outlive it.
class Pixels {
 public:
  explicit Pixels(const Image& image)
      : first_(image.row(0)),
        stride_(image.planes()[0].stride),
        row_bytes_(image.planes()[0].row_bytes),
        bytes_(image.format().bits / 8),
        channels_(image.format().alpha ? 4 : 3) {}

  Pixel operator()(int x, int y) const {
    const std::uint8_t* pixel = first_ + y * stride_ + x * channels_ * bytes_;
    // An 8-bit sample is its own low byte, which makes 255 into 65535.
    const auto sample = [&](std::size_t c) { return pixel[c * bytes_] << 8 | pixel[c * bytes_ + bytes_ - 1]; };
    return {sample(0), sample(1), sample(2), channels_ == 4 ? sample(3) : full_scale};
  }

  /// A row of an 8-bit picture that has no alpha; of any other picture, nothing.
  std::span<const std::uint8_t> opaque_bytes(int y) const {
    return {first_ + y * stride_, bytes_ == 1 && channels_ == 3 ? row_bytes_ : 0};
  }

 private:
  const std::uint8_t* first_;
  std::size_t stride_;
  std::size_t row_bytes_;
  std::size_t bytes_;
  std::size_t channels_;
};

}  // namespace metaball
