#include "render/plane/stroke.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <numbers>

#include "core/arithmetic.h"
#include "core/interrupt.h"
#include "core/parallel.h"

namespace metaball {
namespace {

constexpr int leaf_size = 4;

/// Adds the edge within the square whose top left sample is at `place`. `above` and `below` point at its rows.
void trace_square(const std::uint8_t* above, const std::uint8_t* below, glm::vec2 place, float spacing,
                  std::vector<Segment>& edge) {
  constexpr std::array<glm::vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  const glm::vec4 depths = glm::vec4(above[0], above[1], below[1], below[0]) - 127.5F;
  std::array<glm::vec2, 4> crossings{};
  int count = 0;
  for (int from = 0; from < 4; ++from) {
    const int to = (from + 1) % 4;
    if (depths[from] * depths[to] < 0)
      crossings.at(count++) = glm::mix(corners.at(from), corners.at(to), depths[from] / (depths[from] - depths[to]));
  }
  // At a saddle, the two corners that differ from the middle are cut off.
  if (count == 4 && depths[0] * glm::dot(depths, glm::vec4(1)) < 0) std::swap(crossings[1], crossings[3]);
  for (int end = 1; end < count; end += 2)
    edge.push_back({place + crossings.at(end - 1) * spacing, (crossings.at(end) - crossings.at(end - 1)) * spacing});
}

/// Whether the eight squares that start at these samples lie on one side.
bool eight_are_plain(const std::uint8_t* above, const std::uint8_t* below) {
  const auto word = [](const std::uint8_t* bytes) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  };
  const std::uint64_t first = word(above);
  return (((first ^ word(above + 1)) | (first ^ word(below)) | (first ^ word(below + 1))) & 0x8080808080808080) == 0;
}

/// A segment, ready to be measured against many points.
struct Piece {
  explicit Piece(const Segment& from)
      : segment(from), per_step(from.step / (glm::dot(from.step, from.step) + 1e-12F)) {}

  float squared_distance(float x, float y) const {
    x -= segment.start.x;
    y -= segment.start.y;
    // Clamped to 0..1 without a branch, so that a leaf's pixels are measured side by side.
    const float reach = x * per_step.x + y * per_step.y;
    const float along = 0.5F * (std::abs(reach) - std::abs(reach - 1) + 1);
    x -= along * segment.step.x;
    y -= along * segment.step.y;
    return x * x + y * y;
  }

  Segment segment;
  glm::vec2 per_step;
};

/// Halves a tile until it is wholly in or out of the stroke, keeping only the pieces that can be nearest within it.
class TileStroker {
 public:
  TileStroker(Pen pen, glm::ivec2 size, std::vector<std::uint8_t>& shares) : pen_(pen), size_(size), shares_(shares) {}

  void draw(glm::ivec2 corner, int side, std::span<const Piece> candidates) {
    if (corner.x >= size_.x || corner.y >= size_.y) return;
    if (candidates.size() > 10'000) stop_if_interrupted();
    const glm::vec2 centre = corner + side / 2;
    const float spread = static_cast<float>(side - 1) / std::numbers::sqrt2_v<float>;
    squares_.resize(std::max(squares_.size(), candidates.size()));
    float least = 1e30F;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      squares_[i] = candidates[i].squared_distance(centre.x, centre.y);
      least = std::min(least, squares_[i]);
    }
    const float gap = std::sqrt(least);
    if (gap - spread >= pen_.half_width + 0.5F) return;
    if (gap + spread <= pen_.half_width - 0.5F) return fill(corner, side);

    const float limit = std::min(gap + spread, pen_.half_width + 0.5F) + spread;
    std::vector<Piece>& kept = kept_by_size_.at(std::countr_zero<unsigned>(side));
    kept.clear();
    for (std::size_t i = 0; i < candidates.size(); ++i)
      if (squares_[i] <= limit * limit) kept.push_back(candidates[i]);
    if (side == leaf_size) return measure(corner, kept);
    for (int part = 0; part < 4; ++part) draw(corner + glm::ivec2(part % 2, part / 2) * (side / 2), side / 2, kept);
  }

 private:
  std::uint8_t* at(int x, int y) { return &shares_[static_cast<std::size_t>(y) * size_.x + x]; }

  void fill(glm::ivec2 corner, int side) {
    for (int y = corner.y; y < std::min(corner.y + side, size_.y); ++y)
      std::fill_n(at(corner.x, y), std::min(side, size_.x - corner.x), 255);
  }

  void measure(glm::ivec2 corner, std::span<const Piece> pieces) {
    constexpr int pixels = leaf_size * leaf_size;
    std::array<float, pixels> xs{};
    std::array<float, pixels> ys{};
    std::array<float, pixels> least{};
    for (int i = 0; i < pixels; ++i) {
      const glm::vec2 centre = glm::vec2(corner + glm::ivec2(i % leaf_size, i / leaf_size)) + 0.5F;
      xs[i] = centre.x;
      ys[i] = centre.y;
      least[i] = 1e30F;
    }
    for (const Piece& piece : pieces) {
#pragma GCC unroll 1  // Unrolled, it would not be vectorised.
      for (int i = 0; i < pixels; ++i) least[i] = std::min(piece.squared_distance(xs[i], ys[i]), least[i]);
    }
    for (int i = 0; i < pixels; ++i)
      *at(corner.x + i % leaf_size, corner.y + i / leaf_size) = level_at(std::sqrt(least[i]));
  }

  std::uint8_t level_at(float gap) const {
    if (!pen_.antialias) return gap <= pen_.half_width ? 255 : 0;
    const float share = std::min(gap + pen_.half_width, 0.5F) - std::max(gap - pen_.half_width, -0.5F);
    return static_cast<std::uint8_t>(std::max(share, 0.0F) * 255.999F);
  }

  Pen pen_;
  glm::ivec2 size_;
  std::vector<std::uint8_t>& shares_;
  std::vector<float> squares_;
  std::array<std::vector<Piece>, std::numeric_limits<int>::digits> kept_by_size_;
};

}  // namespace

std::vector<Segment> trace_edge(std::span<const std::uint8_t> samples, const SampleGrid& grid) {
  std::vector<Segment> edge;
  for (int y = 0; y + 1 < grid.size.y; ++y) {
    const std::uint8_t* above = &samples[static_cast<std::size_t>(y) * grid.size.x];
    const std::uint8_t* below = above + grid.size.x;
    for (int left = 0; left + 1 < grid.size.x; left += 8) {
      if (left + 8 < grid.size.x && eight_are_plain(above + left, below + left)) continue;
      for (int x = left; x < std::min(left + 8, grid.size.x - 1); ++x)
        trace_square(above + x, below + x, grid.first + glm::vec2(x, y) * grid.spacing, grid.spacing, edge);
    }
  }
  return edge;
}

std::vector<std::uint8_t> stroke(std::span<const Segment> edge, Pen pen, glm::ivec2 size) {
  const std::vector<Piece> pieces(edge.begin(), edge.end());
  std::vector<std::uint8_t> shares(static_cast<std::size_t>(size.x) * size.y);
  const int root_size = std::max(static_cast<int>(std::bit_ceil<unsigned>(std::max(size.x, size.y))) / 4, leaf_size);
  const std::size_t across = divide_up(size.x, root_size);
  parallel_for(across * divide_up(size.y, root_size), 1, [&](std::size_t root, std::size_t /*end*/) {
    TileStroker(pen, size, shares).draw(glm::ivec2(root % across, root / across) * root_size, root_size, pieces);
  });
  return shares;
}

}  // namespace metaball
