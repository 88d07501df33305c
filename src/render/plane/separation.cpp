#include "render/plane/separation.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/matrix.hpp>
#include <numbers>

namespace metaball {
namespace {

constexpr std::size_t most_balls_to_bound =
    100;  // Beyond that, a bound on their sum costs more than it is likely to save.

constexpr auto word_bits = [] {
  std::array<std::uint32_t, 32> bits{};
  for (std::size_t i = 0; i < bits.size(); ++i) bits.at(i) = 1U << i;
  return bits;
}();

/// Copies the balls whose bits are set, and returns their number.
std::size_t copy_chosen(std::span<const int> balls, std::uint32_t chosen, int* destination) {
  std::size_t count = 0;
  for (; chosen != 0; chosen &= chosen - 1) destination[count++] = balls[std::countr_zero(chosen)];
  return count;
}

}  // namespace

/// A tile as a ball sees it. All lengths are in the ball's radii.
struct Separation::Span {
  float centre;     ///< The q of the tile's centre; negative inside a box.
  float half_size;  ///< At most.
  int seam;         ///< Whether a line along a side of the ball's box crosses the tile. Curvature jumps there.

  float nearest() const { return centre - std::numbers::sqrt2_v<float> * half_size; }
  float farthest() const { return centre + std::numbers::sqrt2_v<float> * half_size; }
};

/// Truths are ints, as wide as the floats that they come from, since compilers vectorise those best.
struct Separation::Verdict {
  int counts;
  int far;
};

template <KernelFamily family>
auto Separation::way_to_separate(bool shaped, bool stepped) {
  if (shaped)
    return stepped ? &Separation::separate_as<family, true, true> : &Separation::separate_as<family, true, false>;
  return stepped ? &Separation::separate_as<family, false, true> : &Separation::separate_as<family, false, false>;
}

// Interpolating at 6 Chebyshev nodes over a half-size h is off by about h^6 / (32 * 720) times the sixth derivative.
// The constants below solve that for each family, with allowances fitted to the measured worst case; the tests hold
// them to it.
Separation::Separation(const Field& field, const Accuracy& accuracy, const PlacedBalls& balls)
    : field_(field),
      traits_(field),
      clear_to_(accuracy.clear_to),
      level_bands_(!balls.kinds.sized),
      constant_(static_cast<float>(traits_.constants().x)) {
  const double count = std::max<double>(1, static_cast<double>(balls.footprints.size()));
  const double least = std::max({accuracy.negligible / count, field.cutoff, field.bands ? 1.0 / field.bands : 0});
  const double reach = traits_.reach_of(0.9999 * least / std::max(balls.strongest, 1e-30));
  reach_ = static_cast<float>(std::min(reach, 1e18));

  const bool stepped = field.bands || field.cutoff > 0;
  double clearance = 0;
  if (traits_.family() == KernelFamily::Power) {
    const auto clearance_for = [&](double error) {
      return 0.66 + std::pow((traits_.order() == 1 ? 1 : 7) / (32 * error), 1.0 / 6);
    };
    clearance = clearance_for(accuracy.relative);
    // A proxy's strength can be negative, so it can't stand for balls whose sign or size the shaders look at.
    if (!stepped && !balls.kinds.shaped && !balls.kinds.weighted && !balls.kinds.sized)
      proxy_clearance_ = clearance_for(accuracy.relative / 4);
    separate_ = way_to_separate<KernelFamily::Power>(balls.kinds.shaped, stepped);
  } else if (traits_.family() == KernelFamily::Gaussian) {
    clearance = std::min(1.2, std::pow(accuracy.relative / 2.5e-4, 1.0 / 6));
    separate_ = way_to_separate<KernelFamily::Gaussian>(balls.kinds.shaped, stepped);
  } else {
    clearance = std::cbrt(1 / (16 * accuracy.relative));
    separate_ = way_to_separate<KernelFamily::Bounded>(balls.kinds.shaped, stepped);
  }
  clearance_ = static_cast<float>(clearance);
  seam_limit_ = static_cast<float>(accuracy.relative / 0.05);
}

template <KernelFamily family>
int Separation::is_smooth(const Span& span) const {
  const float h = span.half_size;
  if constexpr (family == KernelFamily::Power) {
    return (span.centre >= clearance_ * h) & (span.nearest() >= float{smallest_q}) &
           ((span.seam ^ 1) | (h * h <= seam_limit_ * span.nearest() * span.nearest()));
  } else if constexpr (family == KernelFamily::Gaussian) {
    return (h * (2 * constant_ * std::max(span.centre, 0.0F) + 2.2F * std::sqrt(constant_)) <= clearance_) &
           ((span.seam ^ 1) | (h * h * constant_ <= seam_limit_));
  } else {
    const float farthest = std::max(span.farthest(), 0.0F);
    const float rest = 1 - farthest * farthest * constant_;
    return (rest >= clearance_ * h * h * constant_) & ((span.seam ^ 1) | (3 * h * h * constant_ <= seam_limit_ * rest));
  }
}

Separation::Verdict Separation::judge_steps(const Span& span, float magnitude, Verdict smooth) const {
  // A hair wider than the tile, so that the shader's rounding can't move a step into it.
  const double most = 1.00001 * magnitude * traits_.height_at(span.nearest());
  const double least = 0.99999 * magnitude * traits_.height_at(span.farthest());
  if (field_.bands)
    smooth.far = (level_bands_ && std::floor(most * field_.bands) <= least * field_.bands) || span.farthest() <= 0;
  return {most >= field_.cutoff && (!field_.bands || most * field_.bands >= 1), smooth.far && least >= field_.cutoff};
}

template <bool shaped>
Separation::Span Separation::span_of(const Footprint& ball, const Shape& shape, Square tile) {
  const glm::vec2 offset = tile.centre - ball.centre;
  const float half = tile.half_size * ball.inverse_radius;
  if constexpr (!shaped) return {glm::length(offset) * ball.inverse_radius, half, 0};
  const glm::vec2 beyond = glm::abs(shape.to_local * offset) - shape.extent;
  const float corner = std::numbers::sqrt2_v<float> * half;
  const glm::ivec2 seams = glm::ivec2(glm::greaterThan(shape.extent, glm::vec2(0))) &
                           glm::ivec2(glm::lessThan(glm::abs(beyond), glm::vec2(corner)));
  return {glm::length(glm::max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F), half, seams.x | seams.y};
}

// Works on a word's worth of balls at a time and without branches, so that the compiler can use vectors.
template <KernelFamily family, bool shaped, bool stepped>
Separation::Counts Separation::separate_as(const PlacedBalls& balls, std::span<const int> candidates, Square tile,
                                           int* near, int* far) const {
  Counts counts;
  std::array<Footprint, word_bits.size()> footprints;
  std::array<Shape, word_bits.size()> shapes;
  for (std::size_t first = 0; first < candidates.size(); first += word_bits.size()) {
    const auto batch = candidates.subspan(first, std::min(word_bits.size(), candidates.size() - first));
    for (std::size_t i = 0; i < batch.size(); ++i) {
      footprints[i] = balls.footprints[batch[i]];
      if constexpr (shaped) shapes[i] = balls.shapes[batch[i]];
    }
    std::uint32_t counting = 0;
    std::uint32_t smooth = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Span span = span_of<shaped>(footprints[i], shapes[i], tile);
      Verdict verdict{span.nearest() < reach_, is_smooth<family>(span) | static_cast<int>(span.farthest() <= 0)};
      if (stepped && verdict.counts) verdict = judge_steps(span, footprints[i].magnitude, verdict);
      counting |= word_bits[i] & -verdict.counts;
      smooth |= word_bits[i] & -verdict.far;
    }
    counts.near += copy_chosen(batch, counting & ~smooth, near + counts.near);
    counts.far += copy_chosen(batch, counting & smooth, far + counts.far);
  }
  return counts;
}

float Separation::reach_of(const PlacedBalls& balls, int ball) const {
  const float inverse_radius = balls.footprints[ball].inverse_radius;
  if (!balls.kinds.shaped) return reach_ / inverse_radius;
  const Shape& shape = balls.shapes[ball];
  const double longest_radius = inverse_radius / std::abs(glm::determinant(glm::dmat2(shape.to_local)));
  return static_cast<float>(std::min((reach_ + glm::length(glm::dvec2(shape.extent))) * longest_radius, 1e38));
}

bool Separation::is_clear(const PlacedBalls& balls, std::span<const int> near, std::span<const int> far,
                          Square tile) const {
  if (near.size() + far.size() > most_balls_to_bound) return false;
  tile.half_size += 1;  // An edge is smoothed over a pixel.
  double most = 0;
  for (const std::span<const int> list : {near, far}) {
    for (auto index = list.begin(); index != list.end() && most <= clear_to_; ++index) {
      const Footprint& ball = balls.footprints[*index];
      const Span span =
          balls.kinds.shaped ? span_of<true>(ball, balls.shapes[*index], tile) : span_of<false>(ball, {}, tile);
      most += ball.magnitude * traits_.height_at(span.nearest());
    }
  }
  return most <= clear_to_;
}

}  // namespace metaball
