#pragma once

#include <algorithm>
#include <cmath>
#include <glm/vec2.hpp>

#include "scene/style.h"

namespace metaball {

/// Kernels of one family are smooth, and end, in the same way.
enum class KernelFamily {
  Power,     ///< q to the power of -order.
  Gaussian,  ///< Negligible within a few radii.
  Bounded,   ///< A polynomial in q squared, with a root of multiplicity `order` at the field's reach.
};

/// What the CPU must know of a kernel to decide which balls matter where. Pictures are made only by kernels.glsl.
class KernelTraits {
 public:
  explicit KernelTraits(const Field& field);

  KernelFamily family() const { return family_; }
  int order() const { return order_; }

  /// The `constants` argument of kernel() in kernels.glsl.
  glm::dvec2 constants() const { return constants_; }

  /// The kernel's height at q, which tells where it steps. A negative q counts as 0.
  double height_at(double q) const { return height_at_squared(q > 0 ? q * q : 0); }
  double height_at_squared(double q_squared) const;

  /// The q beyond which the kernel is below `height`; 0 if it always is.
  double reach_of(double height) const;

 private:
  double bounded_shape(double x) const;

  Kernel kernel_;
  KernelFamily family_;
  int order_;
  glm::dvec2 constants_{0};
};

/// Kernels are flat within this q.
constexpr double smallest_q = 0.001;

inline double KernelTraits::bounded_shape(double x) const {
  const double rest = (1 - x + std::abs(1 - x)) / 2;  // At least 0, without a branch.
  if (kernel_ == Kernel::Wyvill) return rest * rest * (5 + 4 * rest) / 9;
  return rest * rest * (order_ == 3 ? rest : 1);
}

inline double KernelTraits::height_at_squared(double q_squared) const {
  q_squared = std::max(q_squared, smallest_q * smallest_q);
  if (family_ == KernelFamily::Power) return 1 / (order_ == 1 ? std::sqrt(q_squared) : q_squared);
  if (family_ == KernelFamily::Gaussian) return std::exp(constants_.x * (1 - q_squared));
  return constants_.y * bounded_shape(q_squared * constants_.x);
}

}  // namespace metaball
