#pragma once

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

  /// The kernel's height at q, which tells where it steps.
  double height_at(double q) const;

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

}  // namespace metaball
