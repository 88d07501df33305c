#pragma once

// Trigonometry of angles in whole turns. Unlike the C library's, it drops whole turns exactly, is exact at quarter
// turns, gives the same bits on every processor, and has no branches for a swarm's random phases to mislead.

#include <array>
#include <cmath>
#include <numbers>

namespace metaball {

/// From 0 to 1.
inline double fraction(double number) { return number - std::floor(number); }

/// For up to a quarter turn either way.
inline double sine_series(double turns) {
  // Taylor's coefficients. The first one that is left out adds less than 2e-18.
  static constexpr auto terms = [] {
    constexpr double turn = 2 * std::numbers::pi;
    std::array<double, 11> all{turn};
    for (std::size_t i = 1; i < all.size(); ++i)
      all[i] = -all[i - 1] * turn * turn / static_cast<double>(2 * i * (2 * i + 1));
    return all;
  }();
  // Even and odd terms are summed apart, which halves the chain of dependent steps.
  const double square = turns * turns;
  const double fourth = square * square;
  double even = terms[10];
  double odd = 0;
  for (int i = 8; i >= 0; i -= 2) {
    even = even * fourth + terms[i];
    odd = odd * fourth + terms[i + 1];
  }
  return std::abs(turns) == 0.25 ? 4 * turns : turns * (even + square * odd);
}

inline double cos_turns(double turns) { return sine_series(std::abs(fraction(turns) - 0.5) - 0.25); }

inline double sin_turns(double turns) { return cos_turns(turns - 0.25); }

}  // namespace metaball
