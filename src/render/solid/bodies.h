#pragma once

#include <vector>

#include "motion/pose.h"
#include "render/kernel_traits.h"
#include "render/solid/space.h"

namespace metaball::solid {

/// A ball in ray space, in a field whose threshold is 1.
struct Body {
  glm::vec3 center;
  float inverse_radius;  ///< The most that q can change over one unit.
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

  /// Bounds on q within a box: at least x and at most y.
  glm::vec2 q_range(const Body& body, const Box& box) const {
    glm::vec3 offset = box.center() - body.center;
    glm::vec3 half = box.half();
    if (body.shape < 0) {
      offset = glm::abs(offset);
      return glm::vec2(glm::length(glm::max(offset - half, 0.0F)), glm::length(offset + half)) * body.inverse_radius;
    }
    const Shape& shape = shapes[body.shape];
    offset = glm::abs(shape.to_own * offset) - shape.extent;
    half = glm::abs(shape.to_own[0]) * half.x + glm::abs(shape.to_own[1]) * half.y + glm::abs(shape.to_own[2]) * half.z;
    return {glm::length(glm::max(offset - half, 0.0F)), glm::length(glm::max(offset + half, 0.0F))};
  }

  /// Half-sizes of the box around the points within q of a body.
  glm::vec3 half_size(const Body& body, float q) const {
    if (body.shape < 0) return glm::vec3(q / body.inverse_radius);
    return shapes[body.shape].core_half + shapes[body.shape].growth * q;
  }

  KernelTraits kernel;
  std::vector<Body> all;
  std::vector<Shape> shapes;
  std::vector<glm::vec4> colors;  ///< Linear and premultiplied: one for each body, or a single one if all are alike.
  double mean_radius = 1;
};

}  // namespace metaball::solid
