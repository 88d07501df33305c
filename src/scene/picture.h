#pragma once

// The parts of a scene that shape every frame alike.

#include <algorithm>
#include <optional>
#include <vector>

#include "core/color.h"

namespace metaball {

/// One colour, or a CSS linear gradient through up to 64 evenly spaced ones.
struct Background {
  std::vector<Color> colors{{0, 0, 0, 1}};
  double angle = 180;  ///< Degrees clockwise from "to top".

  bool opaque() const {
    return std::ranges::all_of(colors, [](const Color& color) { return color.a == 1; });
  }
};

struct MotionBlur {
  double shutter = 180;  ///< Degrees; 360 is a whole frame's time.
  int samples = 16;
};

struct Picture {
  int width = 1920;
  int height = 1080;
  Background background;
  bool antialias = true;
  bool dither = false;
  std::optional<MotionBlur> motion_blur;
};

}  // namespace metaball
