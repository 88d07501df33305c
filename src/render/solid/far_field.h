#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/solid/bodies.h"

namespace metaball::solid {

/// The summed field of distant bodies within a box, as a tricubic polynomial. For the kernels that are powers of q.
class FarField {
 public:
  /// Bernstein coefficients, with x varying fastest.
  using Cubic = std::array<float, 64>;

  /// The field, then sums over the positive contributions: their red, green, blue and alpha, and their total.
  static constexpr int colored_channels = 6;

  /// With no channels, there is no far field.
  explicit FarField(int channels) : channels_(channels, Cubic{}) {}

  /// About the most that a body's contribution would be off by, given its range of q in the box. Infinite if the body
  /// is too near.
  static float error(const Bodies& bodies, const Body& body, const Box& box, glm::vec2 q_range);

  void add(const Bodies& bodies, std::span<const int> members, const Box& box);

  /// Keeps the same function on a part of its box.
  void shrink(const Box& from, const Box& to);

  /// Bounds on the field: at least x and at most y.
  glm::vec2 range() const;

  const std::vector<Cubic>& channels() const { return channels_; }

 private:
  std::vector<Cubic> channels_;
};

}  // namespace metaball::solid
