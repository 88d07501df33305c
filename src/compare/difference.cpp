#include "compare/difference.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <vector>

#include "core/parallel.h"

namespace metaball {
namespace {

/// An outlier is lone if the square that reaches this far round it holds at most one other. A ball of one pixel's
/// radius that moves by a pixel already puts four in it.
constexpr int lone_reach = 2;
constexpr int most_in_reach = 2;

/// Lone outliers allowed: one pixel in 10,000, and 16 in any picture.
std::int64_t most_outliers(const Image& image) {
  return std::max<std::int64_t>(16, std::int64_t{image.width()} * image.height() / 10'000);
}

struct Worst {
  bool fault = false;
  int distance = 0;
  int x = 0;
  int y = 0;

  void consider(const Worst& other) {
    if (std::tie(other.fault, other.distance) > std::tie(fault, distance)) *this = other;
  }
};

struct Tally {
  std::int64_t differing = 0;
  std::int64_t outliers = 0;
  int largest = 0;
  Worst worst;

  void add(const Tally& other) {
    differing += other.differing;
    outliers += other.outliers;
    largest = std::max(largest, other.largest);
    worst.consider(other.worst);
  }
};

class Judge {
 public:
  Judge(const Image& expected, const Image& actual, const Tolerance& tolerance)
      : expected_(expected),
        actual_(actual),
        tolerance_(tolerance),
        width_(expected.width()),
        height_(expected.height()) {}

  Tally tally_row(int y) const {
    const int limit = tolerance_.limit();
    const std::vector<int> distances = row_distances(y);
    Tally tally{.differing = width_ - std::ranges::count(distances, 0),
                .outliers = std::ranges::count_if(distances, [&](int distance) { return distance > limit; }),
                .largest = std::ranges::max(distances)};
    for (int x = 0; x < width_ && !(tally.worst.fault && tally.worst.distance == tally.largest); ++x) {
      const int distance = distances[x];
      if (distance <= tally.worst.distance && (tally.worst.fault || distance <= limit)) continue;
      tally.worst.consider({distance > limit && !is_excusable(x, y, distance), distance, x, y});
    }
    return tally;
  }

 private:
  int distance_at(int x, int y) const { return tolerance_.distance(expected_(x, y), actual_(x, y)); }

  std::vector<int> row_distances(int y) const {
    std::vector<int> distances(width_);
    const std::span<const std::uint8_t> first = expected_.opaque_bytes(y);
    const std::span<const std::uint8_t> second = actual_.opaque_bytes(y);
    if (first.empty() || second.empty()) {
      for (int x = 0; x < width_; ++x) distances[x] = distance_at(x, y);
      return distances;
    }
    // The same for the usual kind of picture, several times as fast.
    std::vector<std::uint8_t> gaps(first.size());
    // GCC doesn't vectorise the ranges version, which watches both ends.
    std::transform(first.begin(), first.end(), second.begin(), gaps.begin(),
                   [](std::uint8_t a, std::uint8_t b) { return std::max(a, b) - std::min(a, b); });
    for (std::size_t x = 0; x < distances.size(); ++x)
      distances[x] = one_level * std::max({gaps[3 * x], gaps[3 * x + 1], gaps[3 * x + 2]});
    return distances;
  }

  /// How many pixels within `reach` of a pixel, itself included, pass a test.
  template <class Test>
  int count_around(int x, int y, int reach, const Test& test) const {
    int count = 0;
    for (int j = std::max(y - reach, 0); j <= std::min(y + reach, height_ - 1); ++j)
      for (int i = std::max(x - reach, 0); i <= std::min(x + reach, width_ - 1); ++i) count += test(i, j);
    return count;
  }

  bool is_lone(int x, int y) const {
    const auto is_outlier = [&](int i, int j) { return distance_at(i, j) > tolerance_.limit(); };
    return count_around(x, y, lone_reach, is_outlier) <= most_in_reach;
  }

  /// Whether a neighbour differs from the pixel by at least half of `distance`, so that an edge could account for it.
  bool is_on_edge(const Pixels& picture, int x, int y, int distance) const {
    const auto contrasts = [&](int i, int j) {
      return 2 * tolerance_.distance(picture(i, j), picture(x, y)) >= distance;
    };
    return count_around(x, y, 1, contrasts) > 0;
  }

  bool is_excusable(int x, int y, int distance) const {
    return !tolerance_.exact && is_lone(x, y) && is_on_edge(expected_, x, y, distance) &&
           is_on_edge(actual_, x, y, distance);
  }

  Pixels expected_;
  Pixels actual_;
  Tolerance tolerance_;
  int width_;
  int height_;
};

bool same_bytes(const Image& first, const Image& second, int y) {
  return first.format() == second.format() &&
         std::memcmp(first.row(y), second.row(y), first.planes()[0].row_bytes) == 0;
}

std::string levels_text(double levels) { return fmt::format("{:.3g} {}", levels, levels == 1 ? "level" : "levels"); }

std::string pixels_differ(std::int64_t count) {
  return count == 1 ? "1 pixel differs" : fmt::format("{} pixels differ", count);
}

}  // namespace

int Tolerance::distance(const Pixel& first, const Pixel& second) const {
  const std::uint32_t colour =
      std::max({std::abs(first.r - second.r), std::abs(first.g - second.g), std::abs(first.b - second.b)});
  const std::uint32_t shown = exact ? full_scale : std::min(first.a, second.a);
  return std::max(std::abs(first.a - second.a), static_cast<int>((colour * shown + full_scale - 1) / full_scale));
}

Difference find_difference(const Image& expected, const Image& actual, const Tolerance& tolerance) {
  const Judge judge(expected, actual, tolerance);
  std::vector<Tally> rows(expected.height());
  parallel_for(rows.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      if (!same_bytes(expected, actual, y)) rows[y] = judge.tally_row(y);
    }
  });
  Tally all;
  for (const Tally& row : rows) all.add(row);

  auto verdict = Difference::Verdict::Match;
  if (all.outliers > most_outliers(expected)) verdict = Difference::Verdict::Scattered;
  if (all.worst.fault) verdict = Difference::Verdict::Changed;
  return {verdict, all.differing, all.outliers, static_cast<double>(all.largest) / one_level, all.worst.x, all.worst.y};
}

std::string describe(const Difference& difference, const Tolerance& tolerance) {
  if (difference.differing == 0) return "identical";
  const std::string largest = levels_text(difference.largest);
  if (difference.outliers == 0) return fmt::format("{} by up to {}", pixels_differ(difference.differing), largest);

  std::string text = pixels_differ(difference.outliers);
  if (tolerance.limit() > 0) text += fmt::format(" by more than {},", levels_text(tolerance.levels));
  text += " by up to " + largest;
  if (difference.verdict == Difference::Verdict::Match) return text + ", alone and on edges";
  if (difference.verdict == Difference::Verdict::Scattered) text += ", alone and on edges, but too many";
  return fmt::format("{}; worst at {},{}", text, difference.x, difference.y);
}

}  // namespace metaball
