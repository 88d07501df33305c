#pragma once

#include <cstddef>

namespace metaball::limits {

constexpr int pixels = 16'384;  ///< On each side.
constexpr int balls = 2'000'000;
constexpr int frames = 10'000'000;
constexpr int nesting = 64;  ///< Levels of JSON objects and lists.
constexpr std::size_t scene_mebibytes = 256;

// The squares of these fit a float, and no product or quotient of a few of them overflows a double.
constexpr double largest = 1e15;
constexpr double smallest = 1e-15;  ///< Of a value that must not be 0.

}  // namespace metaball::limits
