#include "motion/ease.h"

#include <algorithm>
#include <cmath>

namespace metaball {
namespace {

/// One coordinate of a cubic Bézier curve from 0 to 1, in powers of its parameter.
struct Cubic {
  Cubic(double first, double second)
      : linear(3 * first), square(3 * (second - first) - linear), cube(1 - linear - square) {}

  double at(double s) const { return ((cube * s + square) * s + linear) * s; }
  double slope(double s) const { return (3 * cube * s + 2 * square) * s + linear; }

  double linear;
  double square;
  double cube;
};

}  // namespace

double cubic_bezier(const glm::dvec4& handles, double x) {
  const Cubic across(std::clamp(handles[0], 0.0, 1.0), std::clamp(handles[2], 0.0, 1.0));
  // Newton's method, which falls back on bisection where the curve stands upright.
  double low = 0;
  double high = 1;
  double s = x;
  for (int step = 0; step < 64; ++step) {
    const double error = across.at(s) - x;
    if (std::abs(error) < 1e-14) break;
    (error < 0 ? low : high) = s;
    const double slope = across.slope(s);
    const double next = slope > 0 ? s - error / slope : low;
    s = next > low && next < high ? next : (low + high) / 2;
  }
  return Cubic(handles[1], handles[3]).at(s);
}

}  // namespace metaball
