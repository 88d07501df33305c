#pragma once

#include <atomic>
#include <cstdint>
#include <glm/vec3.hpp>
#include <unordered_map>
#include <vector>

#include "core/image.h"

// Indexed colour for GIF. Images are PixelLayout::Bgra with alpha, and colours are 0xAARRGGBB.

namespace metaball {

/// Counts the colours of any number of frames, in bounded memory, and picks a palette for them all.
class ColorCensus {
 public:
  /// The more pixels there are in all `frames`, the smaller the share of them that is looked at.
  explicit ColorCensus(int frames) : frames_(frames) {}

  void add(const Image& image);

  /// From 1 to `size` opaque colours. If the frames have no more than that, they are exact; so are large flat areas.
  std::vector<std::uint32_t> palette(std::size_t size) const;

 private:
  struct Tally {
    glm::dvec3 sum{0};
    double pixels = 0;
  };

  void coarsen();

  int frames_;
  std::size_t next_pixel_ = 0;
  std::uint32_t mask_ = 0xffffff;  ///< The bits that tell tallies apart.
  std::unordered_map<std::uint32_t, Tally> tallies_;
};

/// Draws each colour as an ordered pattern of two of a palette's. A pixel's index depends only on its colour and
/// place, so what stands still doesn't flicker and a loop has no seam.
class Ditherer {
 public:
  /// The index of pixels that are more than half transparent.
  static constexpr std::uint8_t transparent = 255;

  /// Takes at most 255 colours.
  explicit Ditherer(const std::vector<std::uint32_t>& palette);

  /// Writes a byte for each pixel, on all cores.
  void dither(const Image& image, std::uint8_t* indices, std::size_t stride);

 private:
  struct Mix {
    std::uint32_t color;
    std::uint8_t nearest;
    std::uint8_t partner;
    std::uint16_t share;  ///< Of the partner, in 64ths.
  };

  Mix find_mix(std::uint32_t color) const;
  Mix remembered_mix(std::uint32_t color);

  std::vector<glm::vec3> points_;
  std::vector<std::atomic<std::uint64_t>> cache_;
};

}  // namespace metaball
