#include "render/plane/separation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace metaball {

/// A tile as a ball sees it. All lengths are in the ball's radii.
struct Separation::Span {
  float centre;     ///< The q of the tile's centre; negative inside a box.
  float half_size;  ///< At most.
  bool seam;        ///< Whether a line along a side of the ball's box crosses the tile. Curvature jumps there.

  float nearest() const { return centre - std::numbers::sqrt2_v<float> * half_size; }
  float farthest() const { return centre + std::numbers::sqrt2_v<float> * half_size; }
};

struct Separation::Verdict {
  bool counts;
  bool far;
};

// Interpolating at 6 Chebyshev nodes over a half-size h is off by about h^6 / (32 * 720) times the sixth derivative.
// The constants below solve that for each family, with allowances fitted to the measured worst case; the tests hold
// them to it.
Separation::Separation(const Field& field, const Accuracy& accuracy, const PlacedBalls& balls)
    : field_(field), traits_(field) {
  const double count = std::max<double>(1, static_cast<double>(balls.footprints.size()));
  const double least = std::max({accuracy.negligible / count, field.cutoff, field.bands ? 1.0 / field.bands : 0});
  const double reach = traits_.reach_of(0.9999 * least / std::max(balls.strongest, 1e-30));
  reach_ = static_cast<float>(std::min(reach, 1e18));

  double clearance = 0;
  if (traits_.family() == KernelFamily::Power)
    clearance = 0.66 + std::pow((traits_.order() == 1 ? 1 : 7) / (32 * accuracy.relative), 1.0 / 6);
  else if (traits_.family() == KernelFamily::Gaussian)
    clearance = std::min(1.2, std::pow(accuracy.relative / 2.5e-4, 1.0 / 6));
  else
    clearance = std::cbrt(1 / (16 * accuracy.relative));
  clearance_ = static_cast<float>(clearance);
  seam_limit_ = static_cast<float>(accuracy.relative / 0.05);
}

template <KernelFamily family>
bool Separation::is_smooth(const Span& span) const {
  const float h = span.half_size;
  const auto constant = static_cast<float>(traits_.constants().x);
  if constexpr (family == KernelFamily::Power) {
    return (span.centre >= clearance_ * h) & (span.nearest() >= float{smallest_q}) &
           (!span.seam | (h * h <= seam_limit_ * span.nearest() * span.nearest()));
  } else if constexpr (family == KernelFamily::Gaussian) {
    return (h * (2 * constant * std::max(span.centre, 0.0F) + 2.2F * std::sqrt(constant)) <= clearance_) &
           (!span.seam | (h * h * constant <= seam_limit_));
  } else {
    const float farthest = std::max(span.farthest(), 0.0F);
    const float rest = 1 - farthest * farthest * constant;
    return (rest >= clearance_ * h * h * constant) & (!span.seam | (3 * h * h * constant <= seam_limit_ * rest));
  }
}

template <KernelFamily family>
Separation::Verdict Separation::judge(const Span& span, float magnitude) const {
  Verdict verdict{span.nearest() < reach_, bool(is_smooth<family>(span) | (span.farthest() <= 0))};
  if ((field_.bands || field_.cutoff > 0) && verdict.counts) {
    // A hair wider than the tile, so that the shader's rounding can't move a step into it.
    const double most = 1.00001 * magnitude * traits_.height_at(span.nearest());
    const double least = 0.99999 * magnitude * traits_.height_at(span.farthest());
    verdict.counts = most >= field_.cutoff && (!field_.bands || most * field_.bands >= 1);
    if (field_.bands) verdict.far = std::floor(most * field_.bands) <= least * field_.bands || span.farthest() <= 0;
    verdict.far &= least >= field_.cutoff;
  }
  return verdict;
}

template <KernelFamily family, bool shaped>
Separation::Counts Separation::separate_as(const PlacedBalls& balls, std::span<const int> candidates, glm::vec2 centre,
                                           float half_size, int* near, int* far) const {
  Counts counts{0, 0};
  for (const int index : candidates) {
    const Footprint& ball = balls.footprints[index];
    const glm::vec2 offset = centre - ball.centre;
    Span span{0, half_size * ball.inverse_radius, false};
    if constexpr (shaped) {
      const Shape& shape = balls.shapes[index];
      const glm::vec2 beyond = glm::abs(shape.to_local * offset) - shape.extent;
      const float corner = std::numbers::sqrt2_v<float> * span.half_size;
      span.centre = glm::length(glm::max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F);
      span.seam =
          (shape.extent.x > 0 && std::abs(beyond.x) < corner) || (shape.extent.y > 0 && std::abs(beyond.y) < corner);
    } else {
      span.centre = glm::length(offset) * ball.inverse_radius;
    }
    // Without branches, which would be mispredicted half of the time.
    const Verdict verdict = judge<family>(span, ball.magnitude);
    near[counts.near] = index;
    far[counts.far] = index;
    counts.near += verdict.counts & !verdict.far;
    counts.far += verdict.counts & verdict.far;
  }
  return counts;
}

Separation::Counts Separation::separate(const PlacedBalls& balls, std::span<const int> candidates, glm::vec2 centre,
                                        float half_size, int* near, int* far) const {
  const auto run = [&]<KernelFamily family>() {
    return balls.kinds.shaped ? separate_as<family, true>(balls, candidates, centre, half_size, near, far)
                              : separate_as<family, false>(balls, candidates, centre, half_size, near, far);
  };
  if (traits_.family() == KernelFamily::Power) return run.operator()<KernelFamily::Power>();
  if (traits_.family() == KernelFamily::Gaussian) return run.operator()<KernelFamily::Gaussian>();
  return run.operator()<KernelFamily::Bounded>();
}

}  // namespace metaball
