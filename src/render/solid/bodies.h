#pragma once

#include <cmath>
#include <vector>

#include "motion/pose.h"
#include "render/kernel_traits.h"
#include "render/solid/lanes.h"
#include "render/solid/space.h"

namespace metaball::solid {

/// A ball in ray space, in a field whose threshold is 1.
struct Body {
  glm::vec3 center;
  float inverse_radius;  ///< The most that q can change over one unit.
  float radius;          ///< Before any stretching.
  float strength;
  int shape;  ///< Its place in Bodies::shapes, or -1 for a sphere.
};

struct Shape {
  glm::mat3 to_own;     ///< From an offset to the ball's own axes, in radii.
  glm::vec3 extent;     ///< In radii.
  glm::vec3 core_half;  ///< Half-sizes of the box around the points where q is 0.
  glm::vec3 growth;     ///< What they gain for each unit of q.
};

/// The balls of one layer that are switched on.
struct Bodies {
  Bodies(const std::vector<Ball>& balls, const Field& field, const Space& space);

  /// A body's shape, even if it is a sphere.
  Shape shape_of(const Body& body) const;

  /// Bounds on q squared within a box: at least x and at most y.
  glm::dvec2 q_squared_range(const Body& body, const BoxLanes& box) const {
    if (body.shape >= 0) return shaped_q_squared_range(body, {to_vector(box.low), to_vector(box.high)});
    const Lanes center = to_lanes(body.center);
    const double scale = body.inverse_radius * body.inverse_radius;
    return {squared_length(box.gaps_to(center)) * scale,
            squared_length(lane_min(box.low - center, center - box.high)) * scale};
  }

  /// A box around the points of `box` that are within q of a body. Inside out if there are none.
  BoxLanes part_within(const Body& body, float q, const BoxLanes& box) const {
    const Lanes center = to_lanes(body.center);
    Lanes half = half_size(body, q) * 1.0001F + largest(glm::max(body.center, -body.center)) * 1e-6F;
    if (body.shape < 0) {
      const Lanes gap = box.gaps_to(center);
      half = roots(lane_max(half * half - squared_length(gap), Lanes{}) + gap * gap);
    }
    return {lane_max(center - half, box.low), lane_min(center + half, box.high)};
  }

  /// Half-sizes of the box around the points within q of a body.
  Lanes half_size(const Body& body, float q) const {
    if (body.shape < 0) return Lanes{1, 1, 1, 0} * (q * body.radius);
    return to_lanes(shapes[body.shape].core_half + shapes[body.shape].growth * q);
  }

  KernelTraits kernel;
  std::vector<Body> all;
  std::vector<Shape> shapes;
  std::vector<glm::vec4> colors;  ///< Linear and premultiplied: one for each body, or a single one if all are alike.
  double mean_radius = 1;
  float reach = INFINITY;  ///< The q beyond which all bodies together are negligible.

 private:
  glm::dvec2 shaped_q_squared_range(const Body& body, const Box& box) const;
};

}  // namespace metaball::solid
