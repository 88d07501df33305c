#pragma once

#include <cmath>
#include <glm/vec3.hpp>

namespace metaball::solid {

/// x, y, z and a 0 in one register, for the cell tree's inner loops. Compilers take a glm::vec3 one number at a time.
using Lanes = float __attribute__((vector_size(16)));
using IntLanes = int __attribute__((vector_size(16)));

inline Lanes to_lanes(const glm::vec3& vector) { return Lanes{vector.x, vector.y, vector.z, 0}; }
inline glm::vec3 to_vector(Lanes lanes) { return {lanes[0], lanes[1], lanes[2]}; }

inline Lanes lane_min(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes lane_max(Lanes a, Lanes b) { return a > b ? a : b; }
inline float squared_length(Lanes lanes) {
  lanes *= lanes;
  return lanes[0] + lanes[1] + lanes[2];
}

inline Lanes roots(Lanes lanes) {
  return Lanes{std::sqrt(lanes[0]), std::sqrt(lanes[1]), std::sqrt(lanes[2]), std::sqrt(lanes[3])};
}

/// A Box in two registers.
struct BoxLanes {
  Lanes low;
  Lanes high;

  /// How far outside of it a point is, along each axis.
  Lanes gaps_to(Lanes point) const { return lane_max(lane_max(low - point, point - high), Lanes{}); }
};

}  // namespace metaball::solid
