// Outlines, depths, normals and colours against rays that are marched in small steps, in double precision.

#include <gtest/gtest.h>

#include "solid/solid_scenes.h"
#include "support/reference_field.h"

namespace metaball::test {
namespace {

constexpr double never = 1e300;
constexpr double field_tolerance = 5e-4;

struct Marching {
  double near = 0.5;
  double far = 3.5;
  int steps = 500;
  int every = 1;  ///< Checks one pixel in this many.
};

/// The depths at which a ray's field first comes within the tolerance of the threshold, and first is clearly past it.
glm::dvec2 crossing_range(const Pose& pose, const glm::dvec3& ray, const Marching& marching) {
  const Field& field = pose.stage.layers[0].field;
  const glm::dvec3 eye = pose.stage.camera->position;
  std::vector<Ball> balls;
  std::ranges::copy_if(pose.balls[0], std::back_inserter(balls), [&](const Ball& ball) {
    const bool plain = field.kernel >= Kernel::Quartic && ball.scale == glm::vec3(1) && ball.extent == glm::vec3(0);
    return !plain || miss_distance(eye, ray, ball.position) < field.reach * ball.radius;
  });
  const auto excess = [&](double depth) {
    return reference::field_at(field, balls, eye + depth * ray) / field.threshold - 1;
  };
  const double side = excess(marching.near) < 0 ? 1 : -1;
  const double step = (marching.far - marching.near) / marching.steps;
  const auto refine = [&](double high, double level) {
    double low = high - step;
    for (int halving = 0; halving < 20; ++halving)
      (side * excess((low + high) / 2) >= level ? high : low) = (low + high) / 2;
    return high;
  };

  glm::dvec2 range(never);
  for (int index = 1; index <= marching.steps && range.y == never; ++index) {
    const double depth = marching.near + index * step;
    const double value = side * excess(depth);
    if (range.x == never && value >= -field_tolerance) range.x = refine(depth, -field_tolerance);
    if (value >= field_tolerance) range.y = refine(depth, field_tolerance);
  }
  return range;
}

Image draw_as(LookType look, const Picture& picture, Pose pose, const Marching& marching) {
  pose.stage.layers[0].look = {.type = look, .near = 0, .far = marching.far};
  return draw_floats(picture, pose);
}

/// Every hit must lie on the true surface, with its normal, and no later than the first crossing that marching finds.
/// A hit may come earlier, on a sliver that marching stepped over.
void expect_true_surface(const Pose& pose, const Marching& marching = {}, double normal_tolerance = 0.01) {
  const Picture picture = clear_picture(40, 30);
  const Image depths = draw_as(LookType::Depth, picture, pose, marching);
  const Image normals = draw_as(LookType::Normal, picture, pose, marching);
  const Field& field = pose.stage.layers[0].field;
  const double slack = 1e-6 * marching.far;
  int hits = 0;
  for_each_pixel(depths, [&](int x, int y) {
    if ((y * picture.width + x) % marching.every != 0 || testing::Test::HasFailure()) return;
    SCOPED_TRACE(testing::Message() << "pixel " << x << ", " << y);
    const glm::dvec3 ray = ray_through(*pose.stage.camera, picture, x + 0.5, y + 0.5);
    const double depth = floats_at(depths, x, y).a > 0 ? floats_at(depths, x, y).r * marching.far : never;
    ASSERT_LE(depth, crossing_range(pose, ray, marching).y + slack);
    if (depth == never) return;
    ++hits;
    const glm::dvec3 point = pose.stage.camera->position + depth * ray;
    const glm::dvec3 gradient = reference::gradient_at(field, pose.balls[0], point, slack);
    EXPECT_NEAR(reference::field_at(field, pose.balls[0], point), field.threshold,
                field_tolerance * field.threshold + slack * glm::length(gradient));
    EXPECT_LT(glm::distance(2.0 * glm::dvec3(floats_at(normals, x, y)) - 1.0, -glm::normalize(gradient)),
              normal_tolerance);
  });
  EXPECT_GE(hits, 10);
}

void give_shapes(Dice& dice, std::vector<Ball>& balls) {
  for (Ball& ball : balls) {
    if (dice.between(0, 1) < 0.6) ball.scale = dice.triple(0.5, 1.6);
    if (dice.between(0, 1) < 0.7) ball.extent = glm::max(dice.triple(-1.5, 2), 0.0) * ball.radius;
    ball.rotation = glm::quat(glm::vec3(dice.triple(0, 6)));
  }
}

class EveryKernel : public testing::TestWithParam<Kernel> {
 protected:
  /// So that the sum of `count` balls leaves a surface in view.
  static double radius_for(int count) {
    if (GetParam() == Kernel::Inverse) return 0.4 / count;
    return GetParam() == Kernel::InverseSquare ? 0.3 / std::sqrt(count) : 0.22 / std::cbrt(count);
  }
};

TEST_P(EveryKernel, Spheres) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    Dice dice(seed);
    const Field field{GetParam(), dice.between(0.8, 1.2), dice.between(1.3, 3), dice.between(1, 4)};
    Pose pose = solid_pose(scattered_balls(dice, 8, radius_for(8)), LookType::Depth, field);
    pose.stage.camera = {2.0 * glm::normalize(dice.triple(-1, 1)), dice.triple(-0.1, 0.1), dice.triple(0.2, 1)};
    expect_true_surface(pose, {.every = 3});
  }
}

TEST_P(EveryKernel, CarvedShapes) {
  for (unsigned seed = 3; seed <= 4; ++seed) {
    Dice dice(seed);
    std::vector<Ball> balls = scattered_balls(dice, 9, radius_for(9), 0.3);
    give_shapes(dice, balls);
    for (int index = 0; index < 9; ++index) balls[index].strength = dice.between(0.8, 1.3) * (index % 3 == 2 ? -1 : 1);
    expect_true_surface(solid_pose(balls, LookType::Depth, {GetParam()}), {.every = 3});
  }
}

TEST_P(EveryKernel, Swarm) {
  Dice dice(5);
  expect_true_surface(solid_pose(scattered_balls(dice, 400, radius_for(400)), LookType::Depth, {GetParam()}),
                      {.near = 1.2, .far = 2.8, .steps = 300, .every = 11});
}

INSTANTIATE_TEST_SUITE_P(Surface, EveryKernel,
                         testing::Values(Kernel::Inverse, Kernel::InverseSquare, Kernel::Gaussian, Kernel::Quartic,
                                         Kernel::Sextic, Kernel::Wyvill));

TEST(Surface, AFarFieldHoldsShapesAndCarving) {
  Dice dice(6);
  std::vector<Ball> balls = scattered_balls(dice, 90, 0.035);
  give_shapes(dice, balls);
  for (int index = 0; index < 90; index += 5) balls[index].strength = -1;
  expect_true_surface(solid_pose(balls, LookType::Depth, {Kernel::InverseSquare}), {.steps = 300, .every = 7});
}

TEST(Surface, ASpeckBarelyOverTheThresholdShowsAndOneUnderItDoesNot) {
  const double peak = reference::kernel({}, 0);
  Pose pose = solid_pose({{.strength = 1.0002 / peak}}, LookType::Flat);
  pose.stage.camera->fov = 0.15;
  const Picture picture = clear_picture(40, 40);
  const double radius = 0.2 * std::sqrt(1 - std::cbrt(1 / (pose.balls[0][0].strength * 64 / 27)));
  const Image image = draw_floats(picture, pose);
  for_each_pixel(image, [&](int x, int y) {
    const double aside = 2 * glm::length(glm::dvec2(ray_through(*pose.stage.camera, picture, x + 0.5, y + 0.5)));
    if (std::abs(aside / radius - 1) > 0.02) {
      EXPECT_EQ(floats_at(image, x, y).a, aside < radius) << x << ", " << y;
    }
  });
  pose.balls[0][0].strength = 0.9999 / peak;
  EXPECT_EQ(floats_at(draw_floats(picture, pose), 20, 20).a, 0);
}

TEST(Surface, AShellThinnerThanAnyStepIsFound) {
  // The two balls cancel everywhere but in a shell, where their sum is just over the threshold.
  Pose pose = solid_pose({{.radius = 0.3}, {.radius = 0.2, .strength = -1}}, LookType::Depth);
  double peak = 0;
  for (int step = 0; step < 6000; ++step)
    peak = std::max(peak, reference::field_at({}, pose.balls[0], {step * 1e-4, 0, 0}));
  pose.stage.layers[0].field.threshold = peak / 1.0001;
  const Image image = draw_floats(clear_picture(41, 41), pose);
  for (int x = 14; x <= 26; ++x) EXPECT_LT(floats_at(image, x, 20).r * 4, 1.9) << x;
}

TEST(Surface, ThousandsOfOverlappingBallsOutlastTheLoopCap) {
  Dice dice(7);
  std::vector<Ball> balls = scattered_balls(dice, 2000, 0.25, 0.15);
  for (Ball& ball : balls) ball.strength = 1.0 / 2000;
  expect_true_surface(solid_pose(balls, LookType::Depth), {.near = 1.4, .far = 2.4, .steps = 60, .every = 7});
}

TEST(Surface, ListsLongerThanTheLoopCapAreSummedWhole) {
  for (const int count : {100'000, 1'000'000}) {
    const Pose pose = solid_pose(std::vector<Ball>(count, {.radius = 0.3, .strength = 1.0 / count}), LookType::Depth);
    EXPECT_NEAR(floats_at(draw_floats(clear_picture(1, 1), pose), 0, 0).r * 4, 1.7, 3e-4) << count;
  }
}

TEST(Surface, ACameraInsideSeesTheWayOut) {
  for (const Kernel kernel : {Kernel::Sextic, Kernel::InverseSquare}) {
    Dice dice(8);
    std::vector<Ball> balls = scattered_balls(dice, 6, 0.25, 0.25);
    balls.push_back({.radius = 0.3});
    balls.push_back({.position = {0, 0, -0.3}, .radius = 0.06, .strength = -8});
    Pose pose = solid_pose(balls, LookType::Depth, {kernel});
    pose.stage.camera = {.position = {0, 0, 0.05}, .target = {0, 0, -1}, .fov = 90};
    expect_true_surface(pose, {.near = 0, .far = 2, .every = 3});
  }
}

TEST(Surface, ACameraAmongTheBallsSeesThoseBesideIt) {
  Dice dice(9);
  Pose pose = solid_pose(scattered_balls(dice, 3000, 0.012, 1), LookType::Depth);
  pose.stage.camera = {.position = {0.1, 0.05, 0.9}, .target = {0.3, 0, 0}, .fov = 100};
  expect_true_surface(pose, {.near = 0, .far = 2.5, .steps = 1000});
}

TEST(Surface, SizeAndPlaceDoNotMatter) {
  for (const double scale : {1e-9, 1e-3, 1e3, 1e9}) {
    Dice dice(10);
    Pose pose = solid_pose(scattered_balls(dice, 8, 0.12), LookType::Depth);
    const glm::dvec3 shift{1e5, -3e4, 7e3};
    for (Ball& ball : pose.balls[0]) {
      ball.position = (ball.position + shift) * scale;
      ball.radius *= scale;
    }
    pose.stage.camera = {(glm::dvec3(0, 0, 2) + shift) * scale, shift * scale};
    expect_true_surface(pose, {.near = scale, .far = 3 * scale, .every = 3});
  }
}

TEST(Surface, ExtremeBallsBesideOrdinaryOnesChangeNothingElse) {
  for (const Kernel kernel : {Kernel::Sextic, Kernel::Gaussian, Kernel::InverseSquare}) {
    const std::vector<Ball> balls{{.radius = 0.3}, {.radius = 0.3},           {.position = {0.5, 0, 0}, .radius = 1e-9},
                                  {.radius = 0},   {.position = {0, 1e9, 0}}, {.strength = 0}};
    expect_true_surface(solid_pose(balls, LookType::Depth, {kernel}), {.every = 3});
  }
}

TEST(Surface, AHugeBallSurroundsTheCameraAndATinyOneHidesNothing) {
  for (const Kernel kernel : {Kernel::Sextic, Kernel::Gaussian, Kernel::InverseSquare, Kernel::Inverse}) {
    const Pose pose = solid_pose({{.radius = 1e9}, {.position = {0, 0, 1}, .radius = 1e-9}}, LookType::Depth, {kernel});
    expect_true_surface(pose, {.near = 1e8, .far = 2e9, .steps = 50, .every = 7});
  }
}

TEST(Surface, RaysThatStartJustInsideFindTheWayOut) {
  Dice dice(12);
  for (int attempt = 0; attempt < 12; ++attempt) {
    Pose pose = solid_pose({{.radius = 0.3}, {.position = {0.6, 0, 0}, .radius = 0.2}}, LookType::Depth);
    const glm::dvec3 outward = glm::normalize(dice.triple(-1, 1));
    glm::dvec3 eye = 1.5 * outward;
    while (reference::field_at({}, pose.balls[0], eye) < 1.003) eye -= 1e-4 * outward;
    pose.stage.camera = {.position = eye, .target = eye + dice.triple(-1, 1), .fov = 150};
    expect_true_surface(pose, {.near = 0, .far = 1.3, .steps = 200, .every = 13}, 0.03);
  }
}

TEST(Surface, ColoursBlendByContribution) {
  for (const Kernel kernel : {Kernel::Sextic, Kernel::InverseSquare}) {
    Dice dice(11);
    Pose pose =
        solid_pose(scattered_balls(dice, 200, kernel == Kernel::Sextic ? 0.05 : 0.02), LookType::Flat, {kernel});
    for (Ball& ball : pose.balls[0]) ball.color = glm::dvec4(dice.triple(0, 1), 1);
    const Picture picture = clear_picture(40, 30);
    const Image depths = draw_as(LookType::Depth, picture, pose, {});
    const Image colors = draw(picture, pose, {.bits = 16});
    ASSERT_EQ(floats_at(depths, 20, 15).a, 1);
    for_each_pixel(colors, [&](int x, int y) {
      if (floats_at(depths, x, y).a == 0) return;
      const glm::dvec3 ray = ray_through(*pose.stage.camera, picture, x + 0.5, y + 0.5);
      const glm::dvec3 point = pose.stage.camera->position + floats_at(depths, x, y).r * Marching{}.far * ray;
      EXPECT_LT(glm::distance(levels_at(colors, x, y), 255.0 * reference::color_at({kernel}, pose.balls[0], point)),
                0.5);
    });
  }
}

}  // namespace
}  // namespace metaball::test
