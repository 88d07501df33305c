#pragma once

#include <glm/glm.hpp>

#include "scene/picture.h"
#include "scene/stage.h"

namespace metaball::solid {

/// The coordinates that rays are traced in: the world's axes, with the camera at the origin and its target one unit
/// away. Floats then serve a scene of any size, at any place.
class Space {
 public:
  explicit Space(const Camera& camera);

  glm::dvec3 origin() const { return origin_; }

  /// One unit's length in the world.
  double unit() const { return unit_; }

  glm::dvec3 from_world(const glm::dvec3& point) const { return (point - origin_) / unit_; }
  glm::dvec3 to_world(const glm::dvec3& point) const { return origin_ + point * unit_; }

 private:
  glm::dvec3 origin_;
  double unit_;
};

/// Turns (x, y, 1), for a point of the picture in pixels from its top left, into the direction of that point's ray.
/// The direction's component along the view axis is 1.
glm::dmat3 pixel_to_ray(const Camera& camera, const Picture& picture);

/// A box along the axes. It starts out empty.
struct Box {
  static constexpr float farthest = 1e12F;

  glm::vec3 low{farthest};
  glm::vec3 high{-farthest};

  bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  glm::vec3 center() const { return (low + high) / 2.0F; }
  glm::vec3 half() const { return (high - low) / 2.0F; }

  friend Box operator|(const Box& a, const Box& b) { return {glm::min(a.low, b.low), glm::max(a.high, b.high)}; }
};

/// Compilers make branches of a comparison with 0, and those are hard to predict.
inline glm::vec3 positive_part(const glm::vec3& values) {
  return 0.5F * (values + glm::vec3(std::abs(values.x), std::abs(values.y), std::abs(values.z)));
}

inline float largest(const glm::vec3& values) { return glm::max(glm::max(values.x, values.y), values.z); }

}  // namespace metaball::solid
