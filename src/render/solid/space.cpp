#include "render/solid/space.h"

namespace metaball::solid {
namespace {

glm::dvec3 unit_or(const glm::dvec3& vector, const glm::dvec3& otherwise) {
  const double length = glm::length(vector);
  return length > 1e-12 ? vector / length : otherwise;
}

}  // namespace

Space::Space(const Camera& camera) : origin_(camera.position), unit_(glm::distance(camera.position, camera.target)) {
  if (unit_ == 0) unit_ = 1;
}

glm::dmat3 pixel_to_ray(const Camera& camera, const Picture& picture) {
  // A moving camera can pass through its target, or straight above it.
  const glm::dvec3 forward = unit_or(Space(camera).from_world(camera.target), {0, 0, -1});
  const glm::dvec3 any_side = unit_or(glm::cross(forward, {0, 0, -1}), {1, 0, 0});
  const glm::dvec3 right = unit_or(glm::cross(forward, unit_or(camera.up, {0, 1, 0})), any_side);

  const double pixel = 2 * std::tan(glm::radians(camera.fov) / 2) / picture.height;
  const glm::dvec3 across = right * pixel;
  const glm::dvec3 down = glm::cross(forward, right) * pixel;
  return {across, down, forward - across * (picture.width / 2.0) - down * (picture.height / 2.0)};
}

}  // namespace metaball::solid
