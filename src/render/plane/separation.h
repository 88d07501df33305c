#pragma once

#include <optional>
#include <span>

#include "render/kernel_traits.h"
#include "render/plane/placed_balls.h"

namespace metaball {

/// How exact a look needs the field to be.
struct Accuracy {
  double relative;    ///< The largest error in a ball's contribution, as a share of it.
  double negligible;  ///< The most that the tails of all balls together may be off by.
  double margin = 0;  ///< How many pixels away from a pixel its look reads the field.
  double clear_to =
      -1;  ///< The look draws nothing where the field stays at or below this; negative if it always draws.
};

/// Decides for each ball and tile whether the ball is near (added at each pixel), far (smooth enough to interpolate
/// across the tile; see far_tile.glsl) or of no account there.
class Separation {
 public:
  Separation(const Field& field, const Accuracy& accuracy, const PlacedBalls& balls);

  struct Counts {
    std::size_t near = 0;
    std::size_t far = 0;
  };

  /// Copies each candidate's index to `near`, `far` or neither, in order. Both have room for all of them.
  Counts separate(const PlacedBalls& balls, std::span<const int> candidates, Square tile, int* near, int* far) const {
    return (this->*separate_)(balls, candidates, tile, near, far);
  }

  /// Whether the look draws nothing in a tile that only these balls reach. It may miss such a tile.
  bool is_clear(const PlacedBalls& balls, std::span<const int> near, std::span<const int> far, Square tile) const;

  /// How many pixels from its centre a ball may count.
  float reach_of(const PlacedBalls& balls, int ball) const;

  /// How many of a square's half-sizes from its centre its Proxies are exact enough. Nothing if the layer can't have
  /// any.
  std::optional<float> proxy_clearance() const { return proxy_clearance_; }

  const KernelTraits& traits() const { return traits_; }

 private:
  struct Span;
  struct Verdict;

  template <bool shaped>
  static Span span_of(const Footprint& ball, const Shape& shape, Square tile);
  template <KernelFamily family>
  int is_smooth(const Span& span) const;
  Verdict judge_steps(const Span& span, float magnitude, Verdict smooth) const;

  template <KernelFamily family, bool shaped, bool stepped>
  Counts separate_as(const PlacedBalls& balls, std::span<const int> candidates, Square tile, int* near, int* far) const;

  template <KernelFamily family>
  static auto way_to_separate(bool shaped, bool stepped);

  Field field_;
  KernelTraits traits_;
  decltype(&Separation::separate_as<KernelFamily::Power, false, false>) separate_;
  double clear_to_;
  bool level_bands_;  ///< Whether a ball is the same all across one of its bands. See add_ball() in sum.glsl.
  float constant_;    ///< The first of the kernel's constants.
  float reach_;       ///< The q beyond which no ball counts.
  float clearance_;   ///< What is_smooth() compares with; its meaning depends on the family.
  float seam_limit_;  ///< The same, for a tile that the lines along a box's sides cross.
  std::optional<float> proxy_clearance_;
};

}  // namespace metaball
