#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace metaball {

/// A piece of an edge, in pixels.
struct Segment {
  glm::vec2 start;
  glm::vec2 step;  ///< To its end.
};

/// Where a grid of samples lies, in pixels.
struct SampleGrid {
  glm::ivec2 size;
  glm::vec2 first;
  float spacing;
};

/// The line along which the samples pass from 127 to 128, by marching squares.
std::vector<Segment> trace_edge(std::span<const std::uint8_t> samples, const SampleGrid& grid);

struct Pen {
  float half_width;  ///< Pixels.
  bool antialias;
};

/// How much of each pixel is within the pen's half width of the edge, from 0 to 255, row by row.
/// Both sides of `size` are multiples of 4.
std::vector<std::uint8_t> stroke(std::span<const Segment> edge, Pen pen, glm::ivec2 size);

}  // namespace metaball
