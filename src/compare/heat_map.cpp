#include "compare/heat_map.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace metaball {
namespace {

using Rgb = std::array<int, 3>;

// page/report.css shows these colours in the legend.
Rgb colour_of(const Pixel& expected, int distance, int limit) {
  if (distance > limit) return {255, static_cast<int>(230 - 200 * std::sqrt(1.0 * distance / full_scale)), 40};
  const int grey = (expected.r + 2 * expected.g + expected.b) / one_level * expected.a / full_scale / 16;
  return distance > 0 ? Rgb{grey + 10, grey + 45, grey + 120} : Rgb{grey, grey, grey};
}

}  // namespace

Image heat_map(const Image& expected, const Image& actual, const Tolerance& tolerance) {
  const Pixels first(expected);
  const Pixels second(actual);
  Image map({}, expected.width(), expected.height());
  for (int y = 0; y < map.height(); ++y) {
    std::uint8_t* out = map.row(y);
    for (int x = 0; x < map.width(); ++x) {
      const Rgb colour = colour_of(first(x, y), tolerance.distance(first(x, y), second(x, y)), tolerance.limit());
      out = std::copy(colour.begin(), colour.end(), out);
    }
  }
  return map;
}

}  // namespace metaball
