#pragma once

// The field exactly as docs/scenes.md defines it: every ball at every point, in double precision.

#include <algorithm>
#include <cmath>
#include <span>

#include "motion/pose.h"

namespace metaball::reference {

inline double kernel(const Field& field, double q) {
  q = std::max(q, 0.001);
  if (field.kernel == Kernel::Inverse) return 1 / q;
  if (field.kernel == Kernel::InverseSquare) return 1 / (q * q);
  if (field.kernel == Kernel::Gaussian) return std::exp(field.blobbiness * (1 - q * q));
  const auto g = [&](double x) {
    if (field.kernel == Kernel::Quartic) return (1 - x) * (1 - x);
    if (field.kernel == Kernel::Sextic) return (1 - x) * (1 - x) * (1 - x);
    return (1 - x) * (1 - x) * (1 - 4 * x / 9);
  };
  const double x = q * q / (field.reach * field.reach);
  return x >= 1 ? 0 : g(x) / g(1 / (field.reach * field.reach));
}

inline double distance(const Ball& ball, const glm::dvec3& point) {
  const glm::dvec3 u = glm::conjugate(glm::dquat(ball.rotation)) * (point - ball.position) / glm::dvec3(ball.scale);
  return glm::length(glm::max(glm::abs(u) - glm::dvec3(ball.extent), 0.0));
}

inline double contribution(const Field& field, const Ball& ball, const glm::dvec3& point) {
  if (ball.radius == 0) return 0;
  double magnitude = std::abs(ball.strength) * kernel(field, distance(ball, point) / ball.radius);
  if (magnitude < field.cutoff) return 0;
  if (field.bands) magnitude = std::floor(magnitude * field.bands) / field.bands;
  return std::copysign(magnitude, ball.strength);
}

inline double field_at(const Field& field, std::span<const Ball> balls, const glm::dvec3& point) {
  double sum = 0;
  for (const Ball& ball : balls) sum += contribution(field, ball, point);
  return sum;
}

/// By central differences, `step` apart.
inline glm::dvec3 gradient_at(const Field& field, std::span<const Ball> balls, const glm::dvec3& point, double step) {
  glm::dvec3 gradient;
  for (int axis = 0; axis < 3; ++axis) {
    glm::dvec3 half(0);
    half[axis] = step / 2;
    gradient[axis] = (field_at(field, balls, point + half) - field_at(field, balls, point - half)) / step;
  }
  return gradient;
}

inline double to_srgb(double light) {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

/// The balls' mean colour: sRGB with straight alpha.
inline Color color_at(const Field& field, std::span<const Ball> balls, const glm::dvec3& point) {
  Color sum(0);
  double total = 0;
  for (const Ball& ball : balls) {
    const double weight = std::max(contribution(field, ball, point), 0.0);
    sum += weight * premultiplied(to_linear(Color(ball.color)));
    total += weight;
  }
  if (sum.a == 0) return Color(0);
  return {to_srgb(sum.r / sum.a), to_srgb(sum.g / sum.a), to_srgb(sum.b / sum.a), sum.a / total};
}

}  // namespace metaball::reference
