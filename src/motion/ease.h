#pragma once

#include <glm/vec4.hpp>

namespace metaball {

/// CSS's cubic-bezier(x1, y1, x2, y2) at an x from 0 to 1.
double cubic_bezier(const glm::dvec4& handles, double x);

}  // namespace metaball
