#pragma once

#include <array>

#include "render/plane/placed_balls.h"

namespace metaball {

/// 6 by 6 balls at a square's Chebyshev nodes whose field, from a distance, is that of all the balls in the square.
/// It mirrors the far tiles of far_tile.glsl, and holds only for round balls under a power kernel.
class Proxies {
 public:
  static constexpr int side = 6;
  static constexpr int count = side * side;

  /// `order` is the kernel's power, and `inverse_radius` that of the largest ball to be added.
  Proxies(Square square, int order, float inverse_radius)
      : square_(square), order_(order), inverse_radius_(inverse_radius) {}

  /// Shares a ball's strength and colour out among the nodes.
  void add(const PlacedBalls& balls, int ball);

  /// Stores the proxies as the balls from number `first` on.
  void store(PlacedBalls& balls, int first) const;

 private:
  Square square_;
  int order_;
  float inverse_radius_;
  double magnitude_ = 0;
  std::array<std::array<double, count>, 4> weights_{};  ///< The strengths, then those times red, green and blue.
};

}  // namespace metaball
