#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "compare/pixel.h"

namespace metaball {

/// Levels from 0 to 255, which may have fractions.
struct Levels {
  double r = 0, g = 0, b = 0, a = 255;
};

using Painter = std::function<Levels(int x, int y)>;

inline Image paint(int width, int height, const Painter& painter, PixelFormat format = {.alpha = true}) {
  Image image(format, width, height);
  for (int y = 0; y < height; ++y) {
    std::uint8_t* out = image.row(y);
    const auto put = [&](double level) {
      const long sample = std::lround(std::clamp(level, 0.0, 255.0) * (format.bits == 16 ? one_level : 1));
      if (format.bits == 16) *out++ = sample >> 8;
      *out++ = sample;
    };
    for (int x = 0; x < width; ++x) {
      const Levels colour = painter(x, y);
      for (const double level : {colour.r, colour.g, colour.b}) put(level);
      if (format.alpha) put(colour.a);
    }
  }
  return image;
}

inline Painter plain(Levels colour) {
  return [=](int /*x*/, int /*y*/) { return colour; };
}

/// A disc on black, whose edge fades over `softness` pixels.
inline Painter disc(double centre_x, double centre_y, double radius, double softness, Levels colour = {200, 120, 60}) {
  return [=](int x, int y) {
    const double inside = radius - std::hypot(x + 0.5 - centre_x, y + 0.5 - centre_y);
    const double cover = std::clamp(0.5 + inside / (softness + 1e-9), 0.0, 1.0);
    return Levels{colour.r * cover, colour.g * cover, colour.b * cover};
  };
}

}  // namespace metaball
