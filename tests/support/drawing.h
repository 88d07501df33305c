#pragma once

// Draws poses with the real renderer, on the device that METABALL_DEVICE names or else in software.

#include <cstdlib>

#include "render/renderer.h"

namespace metaball::test {

inline Renderer& renderer() {
  const char* device = std::getenv("METABALL_DEVICE");
  static gl::Context context(device ? device : "software");
  static StageTimes times;
  static Renderer renderer(context, times);
  return renderer;
}

inline Image draw(const Shot& shot, double time = 0) {
  renderer().submit(shot, time);
  return renderer().collect();
}

inline Image draw(const Picture& picture, const Pose& pose, PixelFormat format = {}) {
  return draw({picture, [&](double /*time*/) { return pose; }, 1.0 / 60, format});
}

/// A pixel of an image in the Rgb layout, in 8-bit levels; those of a 16-bit image have fractions.
inline glm::dvec4 levels_at(const Image& image, int x, int y) {
  const std::size_t channels = image.format().alpha ? 4 : 3;
  const std::size_t bytes = image.format().bits / 8;
  glm::dvec4 levels(255);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const std::uint8_t* sample = image.row(y) + (x * channels + channel) * bytes;
    levels[static_cast<int>(channel)] = bytes == 1 ? sample[0] : (sample[0] * 256 + sample[1]) / 257.0;
  }
  return levels;
}

}  // namespace metaball::test
