#pragma once

namespace metaball {

/// Frames per second, as a ratio in lowest terms.
struct Rate {
  int numerator = 60;
  int denominator = 1;

  double value() const { return static_cast<double>(numerator) / denominator; }
  bool operator==(const Rate&) const = default;
};

}  // namespace metaball
