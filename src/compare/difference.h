#pragma once

#include <cstdint>
#include <string>

#include "compare/pixel.h"
#include "core/image.h"

namespace metaball {

/// What two pictures may differ by and still match.
///
/// Drivers round differently, which moves any pixel by a level or two, and now and then puts a pixel that lies on an
/// edge on its other side. So pixels may differ by `levels`, and the outliers that differ by more must be lone, on
/// an edge in both pictures, and few. A change to a scene makes outliers that are side by side, however few.
struct Tolerance {
  double levels = 2;
  bool exact = false;  ///< Allows nothing, not even another colour under zero alpha.

  /// How far apart two pixels are, from 0 to `full_scale`: the most that a channel differs, with colour counting only
  /// as much as it shows.
  int distance(const Pixel& first, const Pixel& second) const;

  /// The greatest distance of a pixel that is no outlier.
  int limit() const { return exact ? 0 : static_cast<int>(levels * one_level); }
};

struct Difference {
  enum class Verdict {
    Match,
    Changed,    ///< Some outliers are not lone pixels on edges.
    Scattered,  ///< All are, but there are too many.
  };

  Verdict verdict = Verdict::Match;
  std::int64_t differing = 0;  ///< Pixels that differ at all.
  std::int64_t outliers = 0;
  double largest = 0;  ///< In levels.
  int x = 0;           ///< The pixel to look at first: the worst of those that decide the verdict.
  int y = 0;           ///< From the top.
};

/// Both pictures have PixelLayout::Rgb and the same size. Their depths may differ, and whether they have alpha.
Difference find_difference(const Image& expected, const Image& actual, const Tolerance& tolerance);

/// The figures as a phrase: "52 pixels differ by more than 2 levels, by up to 255 levels; worst at 960,540".
std::string describe(const Difference& difference, const Tolerance& tolerance);

}  // namespace metaball
