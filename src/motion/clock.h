#pragma once

#include <algorithm>
#include <cmath>

namespace metaball {

/// A moment, and the loop that motions are stretched to fit.
struct Clock {
  double time = 0;
  double loop = 0;  ///< Its period, or 0 for none.

  /// The turns that a motion makes in one loop. A negative period turns backwards.
  double turns_in_loop(double period) const {
    return std::copysign(std::max(1.0, std::round(loop / std::abs(period))), period);
  }

  /// The turns that a motion has made since `start`. One of period 0 stands still.
  double turns(double period, double start = 0) const {
    if (period == 0) return 0;
    return loop > 0 ? (time - start) / loop * turns_in_loop(period) : (time - start) / period;
  }
};

}  // namespace metaball
