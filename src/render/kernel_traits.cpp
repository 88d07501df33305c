#include "render/kernel_traits.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace metaball {
namespace {

struct Row {
  KernelFamily family;
  int order;
};

constexpr std::array<Row, 6> rows{{
    {KernelFamily::Power, 1},     // inverse
    {KernelFamily::Power, 2},     // inverse_square
    {KernelFamily::Gaussian, 0},  // gaussian
    {KernelFamily::Bounded, 2},   // quartic
    {KernelFamily::Bounded, 3},   // sextic
    {KernelFamily::Bounded, 2},   // wyvill
}};

const Row& row_of(Kernel kernel) { return rows.at(static_cast<std::size_t>(kernel)); }

}  // namespace

KernelTraits::KernelTraits(const Field& field)
    : kernel_(field.kernel), family_(row_of(field.kernel).family), order_(row_of(field.kernel).order) {
  if (family_ == KernelFamily::Gaussian) constants_.x = field.blobbiness;
  if (family_ == KernelFamily::Bounded) {
    constants_.x = 1 / (field.reach * field.reach);
    constants_.y = 1 / bounded_shape(constants_.x);
  }
}

double KernelTraits::reach_of(double height) const {
  if (height_at(0) < height) return 0;
  if (family_ == KernelFamily::Power) return std::pow(height, -1.0 / order_);
  if (family_ == KernelFamily::Gaussian) return std::sqrt(1 - std::log(height) / constants_.x);
  const double shape = height / constants_.y;
  double rest = order_ == 3 ? std::cbrt(shape) : std::sqrt(shape);
  if (kernel_ == Kernel::Wyvill && rest > 1e-9)  // Newton's method, from the quartic's answer.
    for (int step = 0; step < 4; ++step) rest -= (bounded_shape(1 - rest) - shape) * 9 / (rest * (10 + 12 * rest));
  return std::sqrt(std::max(1 - rest, 0.0) / constants_.x);
}

}  // namespace metaball
