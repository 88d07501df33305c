#pragma once

// The source of every random choice. Stored scenes depend on each bit of it, so it can never change.

#include <cstdint>
#include <string_view>

namespace metaball {

/// Extends a hash by a number, with the finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t hash(std::uint64_t state, std::uint64_t number) {
  std::uint64_t bits = (state + 1) * 0x9e3779b97f4a7c15 + number;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

constexpr std::uint64_t hash(std::string_view name) {
  std::uint64_t state = 0;
  for (const unsigned char c : name) state = hash(state, c);
  return state;
}

/// From 0 up to but not including 1.
constexpr double to_unit(std::uint64_t bits) {
  return static_cast<double>(static_cast<std::int64_t>(bits >> 11)) * 0x1p-53;
}

}  // namespace metaball
