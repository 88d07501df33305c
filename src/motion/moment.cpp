#include "motion/moment.h"

#include "motion/keyframes.h"
#include "motion/turns.h"

namespace metaball {
namespace {

/// A closed uniform cubic B-spline over random heights: smooth to the second derivative, and always from 0 to 1.
/// Stored scenes depend on its exact form.
double noise(std::uint64_t bits, double turns) {
  constexpr unsigned knots = 6;
  const double along = fraction(turns + to_unit(bits)) * knots;
  const auto knot = static_cast<unsigned>(along);
  const auto height = [&](unsigned step) {
    // Pushed towards the ends, since the spline pulls towards the middle.
    const double u = to_unit(hash(bits, (knot + step) % knots));
    return u * u * (3 - 2 * u);
  };
  const double s = along - knot;
  const double r = 1 - s;
  return (height(0) * r * r * r + height(1) * (4 - 3 * s * s * (1 + r)) + height(2) * (4 - 3 * r * r * (1 + s)) +
          height(3) * s * s * s) /
         6;
}

}  // namespace

glm::dvec4 Moment::curve(const Form& form) const {
  const Moment& now = *this;
  const std::span<const Value> operands = values_.operands(form);
  if (form.type == FormType::Keys) return keyframed(form, operands, now);

  const double turns = fraction(clock_.turns(now(form.period).x, now(form.delay).x));
  const glm::dvec4 weights = form.type == FormType::Wave
                                 ? glm::dvec4((1 - cos_turns(turns + now(form.phase).x / 360)) / 2)
                                 : copy_.for_each_axis(form, [&](std::uint64_t bits) { return noise(bits, turns); });
  return blend(now(operands[0]), now(operands[1]), weights);
}

}  // namespace metaball
