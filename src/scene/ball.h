#pragma once

#include <glm/gtc/quaternion.hpp>

namespace metaball {

/// One ball in world space. In 2D every z is 0, the scale's is 1, and the rotation is about the z axis. The
/// initialisers are the format's defaults.
struct Ball {
  glm::dvec3 position{0};
  double radius = 0.1;  ///< 0 switches the ball off.
  double strength = 1;
  glm::vec4 color{1};  ///< sRGB with straight alpha.
  glm::vec3 extent{0};
  glm::vec3 scale{1};
  glm::quat rotation{1, 0, 0, 0};  ///< From the ball's own axes to the world's.
};

}  // namespace metaball
