#pragma once

#include "motion/moment.h"

namespace metaball {

/// The value of a Keys form, before it is clamped to its range.
glm::dvec4 keyframed(const Form& form, std::span<const Value> times_and_values, const Moment& now);

}  // namespace metaball
