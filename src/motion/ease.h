#pragma once

#include <glm/vec4.hpp>

namespace metaball {

// The handles of CSS's ease-in, ease-out and ease-in-out.
constexpr glm::dvec4 ease_in{0.42, 0, 1, 1};
constexpr glm::dvec4 ease_out{0, 0, 0.58, 1};
constexpr glm::dvec4 ease_in_out{0.42, 0, 0.58, 1};

/// CSS's cubic-bezier(x1, y1, x2, y2) at an x from 0 to 1.
double cubic_bezier(const glm::dvec4& handles, double x);

}  // namespace metaball
