#pragma once

#include <cmath>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace metaball {

/// sRGB with straight alpha, each channel from 0 to 1.
using Color = glm::dvec4;

inline Color premultiplied(const Color& color) { return {glm::dvec3(color) * color.a, color.a}; }

/// The sRGB transfer function's inverse (IEC 61966-2-1).
inline double to_linear(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

inline Color to_linear(const Color& color) {
  return {to_linear(color.r), to_linear(color.g), to_linear(color.b), color.a};
}

}  // namespace metaball
