#pragma once

#include <array>

#include "core/quality.h"

namespace metaball::solid {

/// How much sampling a quality buys. Sizes are for a 1080p picture.
struct Effort {
  int edge_samples;  ///< A Fibonacci number, with `edge_step` the one two before it: they make an even lattice.
  int edge_step;
  int mirror_bounces;
  int glass_crossings;
  int sky_maps;  ///< The environment's shadow maps: a power of two.
  int sky_map_side;
  int light_maps;    ///< The most shadow maps for one light.
  int light_texels;  ///< In all of them together.
  int floor_side;
};

inline Effort effort_for(Quality quality) {
  constexpr Effort draft{2, 1, 1, 4, 16, 80, 8, 200'000, 256};
  constexpr Effort usual{8, 3, 2, 8, 64, 144, 32, 1'000'000, 512};
  constexpr Effort high{21, 8, 4, 16, 256, 160, 96, 3'000'000, 768};
  return std::array{draft, usual, high, high}.at(static_cast<std::size_t>(quality));
}

}  // namespace metaball::solid
