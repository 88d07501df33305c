#include "render/solid/bodies.h"

#include <algorithm>

#include "core/parallel.h"

namespace metaball::solid {
namespace {

// Beyond these, squares and products would overflow a float.
constexpr double smallest_radius = 1e-12;
constexpr double greatest_strength = 1e12;

Shape stretched(const Ball& ball, float radius) {
  const glm::mat3 turn = glm::mat3_cast(ball.rotation);
  Shape shape{
      .extent = ball.extent / static_cast<float>(ball.radius), .core_half = glm::vec3(0), .growth = glm::vec3(0)};
  for (int axis = 0; axis < 3; ++axis) {
    const float length = ball.scale[axis] * radius;
    const glm::vec3 own_axis = turn[axis] * length;
    shape.to_own[axis] = turn[axis] / length;
    shape.core_half += glm::abs(own_axis) * shape.extent[axis];
    shape.growth += own_axis * own_axis;
  }
  shape.to_own = glm::transpose(shape.to_own);
  shape.growth = glm::sqrt(shape.growth);
  return shape;
}

}  // namespace

Bodies::Bodies(const std::vector<Ball>& balls, const Field& field, const Space& space) : kernel(field) {
  all.reserve(balls.size());
  colors.reserve(balls.size());
  double radius_sum = 0;
  double strength_sum = 1;
  for (const Ball& ball : balls) {
    const double radius = ball.radius / space.unit();
    if (radius < smallest_radius || ball.strength == 0) continue;
    Body body{space.from_world(ball.position), static_cast<float>(1 / radius), static_cast<float>(radius),
              static_cast<float>(std::clamp(ball.strength / field.threshold, -greatest_strength, greatest_strength)),
              -1};
    if (ball.extent != glm::vec3(0) || ball.scale != glm::vec3(1)) {
      body.shape = static_cast<int>(shapes.size());
      body.inverse_radius *= largest(1.0F / ball.scale);
      shapes.push_back(stretched(ball, static_cast<float>(radius)));
    }
    all.push_back(body);
    colors.push_back(ball.color);
    radius_sum += radius;
    strength_sum += std::abs(body.strength);
  }
  if (kernel.family() != KernelFamily::Power)
    reach = static_cast<float>(kernel.reach_of(kernel.family() == KernelFamily::Bounded ? 0 : 1e-5 / strength_sum));
  if (!all.empty()) mean_radius = radius_sum / static_cast<double>(all.size());

  if (std::ranges::adjacent_find(colors, std::not_equal_to()) == colors.end()) colors.resize(1);
  parallel_for(colors.size(), 16384, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index)
      colors[index] = premultiplied(to_linear(Color(colors[index])));
  });
}

glm::dvec2 Bodies::shaped_q_squared_range(const Body& body, const Box& box) const {
  const Shape& shape = shapes[body.shape];
  const glm::vec3 offset = glm::abs(shape.to_own * (box.center() - body.center)) - shape.extent;
  const glm::vec3 half =
      glm::mat3(glm::abs(shape.to_own[0]), glm::abs(shape.to_own[1]), glm::abs(shape.to_own[2])) * box.half();
  const glm::dvec3 nearest = positive_part(offset - half);
  const glm::dvec3 farthest = positive_part(offset + half);
  return {glm::dot(nearest, nearest), glm::dot(farthest, farthest)};
}

Shape Bodies::shape_of(const Body& body) const {
  if (body.shape >= 0) return shapes[body.shape];
  return {glm::mat3(body.inverse_radius), glm::vec3(0), glm::vec3(0), glm::vec3(body.radius)};
}

}  // namespace metaball::solid
