// The scenes in docs/3d.md against the fields of POV-Ray and Blender, each in its own terms and axes.

#include <gmock/gmock.h>

#include "motion/pose_at.h"
#include "solid/solid_scenes.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace metaball::test {
namespace {

std::string page() { return Sandbox().read(METABALL_SOURCE_DIR "/docs/3d.md"); }

Pose documented(const std::string& name) {
  const std::string text = page();
  const std::size_t start = text.find("// " + name);
  Pose pose = pose_at(scene_from(text.substr(start, text.find("```", start) - start)), 0);
  pose.stage.layers[0].look = {.type = LookType::Depth, .far = 16};
  return pose;
}

/// Where the pixels' rays meet the surface.
std::vector<glm::dvec3> surface_points(const Pose& pose) {
  const Picture picture = clear_picture(81, 45);
  const Image image = draw_floats(picture, pose);
  std::vector<glm::dvec3> points;
  for_each_pixel(image, [&](int x, int y) {
    const glm::dvec3 ray = ray_through(*pose.stage.camera, picture, x + 0.5, y + 0.5);
    if (floats_at(image, x, y).a > 0)
      points.push_back(pose.stage.camera->position + 16 * floats_at(image, x, y).r * ray);
  });
  EXPECT_GT(points.size(), 100U);
  return points;
}

void expect_first_ball_to_show_the_documented_radius(Pose pose, double radius) {
  pose.balls[0].resize(1);
  for (const glm::dvec3& point : surface_points(pose)) ASSERT_NEAR(glm::length(point), radius, 4e-4);
  EXPECT_THAT(page(), testing::HasSubstr(fmt::format("a radius of {:.4f}", radius)));
}

/// 1 - (d / radius)^2, or 0 beyond the radius, where d is the distance to a box.
double falloff(const glm::dvec3& offset, double radius, const glm::dvec3& size = glm::dvec3(0)) {
  const glm::dvec3 beyond = glm::max(glm::abs(offset) - size, 0.0) / radius;
  return std::max(1 - glm::dot(beyond, beyond), 0.0);
}

TEST(Mapping, PovRaysBlob) {
  const Pose pose = documented("povray.json");
  for (const glm::dvec3& point : surface_points(pose)) {
    const glm::dvec3 p{point.x, point.y, -point.z};
    const double density = std::pow(falloff(p, 1), 2) +
                           std::pow(falloff(p - glm::dvec3(1, 0, 0), 0.6, {0.5, 0, 0}), 2) -
                           std::pow(falloff(p - glm::dvec3(0, 0.4, -0.3), 0.5), 2);
    ASSERT_NEAR(density, 0.6, 3e-4);
  }
  expect_first_ball_to_show_the_documented_radius(pose, std::sqrt(1 - std::sqrt(0.6)));
}

TEST(Mapping, BlendersElements) {
  const Pose pose = documented("blender.json");
  for (const glm::dvec3& point : surface_points(pose)) {
    const glm::dvec3 p{point.x, -point.z, point.y};
    double density = -2 * std::pow(falloff(p - glm::dvec3(0, -1, 0), 1), 3);
    for (const double element : {falloff(p, 2), falloff(p - glm::dvec3(2, 0, 0), 1, {1, 0, 0}),
                                 falloff(p - glm::dvec3(0, 0, -1.4), 0.6, {1, 0.4, 0}),
                                 falloff(p - glm::dvec3(-1.8, 0, 0), 0.8, {0.3, 0.5, 0.7}),
                                 falloff((p - glm::dvec3(0, 0, 1.5)) / glm::dvec3(2, 1, 0.5), 1)})
      density += 2 * std::pow(element, 3);
    ASSERT_NEAR(density, 0.6, 3e-4);
  }
  expect_first_ball_to_show_the_documented_radius(pose, 2 * std::sqrt(1 - std::cbrt(0.6 / 2)));
}

}  // namespace
}  // namespace metaball::test
