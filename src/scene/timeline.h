#pragma once

#include "core/rate.h"

namespace metaball {

/// The frames of a clip and the times that they show, in seconds.
struct Timeline {
  Rate fps;
  int frames = 1;
  double duration = 0;  ///< As asked for, or a loop's period. The clip plays for `frames / fps`.
  bool loops = false;   ///< Frame `frames` would equal frame 0.

  double time_of(int frame) const {
    return loops ? frame * duration / frames : static_cast<double>(frame) * fps.denominator / fps.numerator;
  }

  /// The scene's time from one frame to the next.
  double frame_seconds() const { return time_of(1); }
};

}  // namespace metaball
