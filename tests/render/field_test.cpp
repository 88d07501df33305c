// The 2D field against the double-precision reference.

#include "render/kernel_traits.h"
#include "render/plane_scenes.h"

namespace metaball::test {
namespace {

class EveryKernel : public testing::TestWithParam<Kernel> {};

INSTANTIATE_TEST_SUITE_P(Field, EveryKernel, testing::ValuesIn(all_kernels));

Field random_field(Kernel kernel, unsigned seed) {
  constexpr std::array reaches{2.0, 1.2, 5.0};
  constexpr std::array blobbinesses{2.0, 0.3, 9.0};
  return {.kernel = kernel, .reach = reaches.at(seed % 3), .blobbiness = blobbinesses.at(seed % 3)};
}

TEST_P(EveryKernel, TraitsAgreeWithTheDefinition) {
  const Field field{.kernel = GetParam(), .reach = 3, .blobbiness = 1.5};
  const KernelTraits traits(field);
  for (const double q : {0.01, 0.5, 1.0, 1.7, 2.9}) {
    const double height = reference::kernel(field, q);
    EXPECT_NEAR(traits.height_at(q) / height, 1, 1e-12);
    EXPECT_NEAR(traits.reach_of(height), q, 1e-6);
  }
  EXPECT_EQ(traits.reach_of(1e7), 0);
}

TEST_P(EveryKernel, GlowIsWithinALevel) {
  const Picture picture = picture_of(613, 347);
  constexpr std::array counts{1, 8, 30, 100, 400, 1500};
  for (unsigned seed = 0; seed < counts.size(); ++seed) {
    const Pose pose =
        pose_of(random_field(GetParam(), seed), glow_look(), random_balls(seed, counts.at(seed), GetParam()));
    EXPECT_LE(largest_error(draw(picture, pose), picture, pose, 3 + counts.at(seed) / 10), 1) << "seed " << seed;
  }
}

TEST_P(EveryKernel, GlowOfAHeapIsWithinALevel) {
  // The errors of balls in one place add up instead of cancelling.
  const Picture picture = picture_of(400, 300);
  Ball ball = ball_at(0.213, -0.117, 0.2);
  const Pose alone = pose_of({.kernel = GetParam()}, glow_look(), {ball});
  ball.strength = 1.0 / 4500;
  const Pose heap = pose_of({.kernel = GetParam()}, glow_look(), std::vector(4500, ball));
  EXPECT_LE(largest_error(draw(picture, heap), picture, alone), 1);
}

TEST_P(EveryKernel, ColoredCarvedShapesAreWithinALevel) {
  const Picture picture = transparent(picture_of(480, 270));
  const Look look{.type = LookType::Glow, .core = {0.3, 0.3, 0.3, 1}};
  for (unsigned seed = 0; seed < 3; ++seed) {
    const Field field{.kernel = GetParam(), .reach = 2.0 + seed};
    const Pose pose =
        pose_of(field, look, random_balls(seed, 10 + 45 * static_cast<int>(seed), GetParam(), {true, true, true}));
    EXPECT_LE(largest_error(draw(picture, pose, {PixelLayout::Rgb, 16, true}), picture, pose, 11, 0.01), 1)
        << "seed " << seed;
  }
}

TEST_P(EveryKernel, EdgesLieWithinATwentiethOfAPixel) {
  const Picture picture = picture_of(500, 281, false);
  for (unsigned seed = 0; seed < 3; ++seed) {
    Field field = random_field(GetParam(), seed);
    field.threshold = 0.4 + 0.3 * seed;
    Pose pose = pose_of(field, {}, random_balls(seed + 10, 40, GetParam(), {.colors = true}));
    pose.stage.view = {{0.1, -0.05}, 1.3};
    const Image image = draw(picture, pose);
    EXPECT_GT(covered_area(image), 100);
    EXPECT_LE(largest_error(image, picture, pose, 3, 0.05), 1) << "seed " << seed;
  }
}

TEST_P(EveryKernel, BandsAndCutoffStepEachContribution) {
  const Picture picture = picture_of(500, 281, false);
  for (const auto& [bands, cutoff] : {std::pair{5, 0.0}, {40, 0.06}, {0, 0.02}}) {
    const Field field{.kernel = GetParam(), .cutoff = cutoff, .bands = bands};
    const Pose pose = pose_of(field, glow_look(), random_balls(bands, 12, GetParam(), {.carving = true}));
    EXPECT_LE(largest_error(draw(picture, pose), picture, pose, 3, 0.01), 1) << bands << " bands, cutoff " << cutoff;
  }
}

TEST_P(EveryKernel, ALoneBallShowsItsRadius) {
  const Picture picture = picture_of(200, 200);
  for (const double pixels : {4.0, 17.3, 80.0}) {
    const Image image = draw(picture, pose_of({.kernel = GetParam()}, {}, {ball_at(0.0025, 0.0025, pixels / 200)}));
    EXPECT_NEAR(std::sqrt(covered_area(image) / std::numbers::pi), pixels, 0.05);
    EXPECT_EQ(levels_at(image, 100, 99).r, 255) << "the pixel on the ball's centre";
  }
}

TEST_P(EveryKernel, ExtremeNumbersGiveTheRightPicture) {
  const Picture picture = picture_of(33, 33, false);
  const std::vector<std::vector<Ball>> cases{
      {},
      {ball_at(0, 0, 0)},
      {ball_at(0, 0, 1e-9)},
      {ball_at(0, 0, 1e9)},
      {ball_at(2e9, 0, 1.7e9)},
      {ball_at(1e9, -1e9, 1e-9), ball_at(0, 0, 0.1), ball_at(0, 0, 0.1)},
      {{.radius = 0.01, .strength = 1e9}},
      {{.radius = 0.3, .strength = -1e9}},
  };
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Pose pose = pose_of({.kernel = GetParam()}, glow_look(), cases[index]);
    EXPECT_LE(largest_error(draw(picture, pose), picture, pose), 1) << "case " << index;
  }
}

TEST(Field, IsTheSameAtAnyScale) {
  const Picture picture = picture_of(320, 180);
  const Pose pose = pose_of({.kernel = Kernel::Inverse}, glow_look(), random_balls(1, 50, Kernel::Inverse));
  for (const double factor : {1e-9, 0.001, 1000.0, 1e9}) {
    Pose scaled = pose;
    scaled.stage.view = {glm::dvec2(1e4 * factor, 0), factor};
    for (Ball& ball : scaled.balls[0]) {
      ball.position = (ball.position + glm::dvec3(1e4, 0, 0)) * factor;
      ball.radius *= factor;
    }
    EXPECT_LE(largest_error(draw(picture, scaled), picture, pose, 7), 1) << factor;
  }
}

TEST(Field, AHeapFarPastTheLoopCapAndThePlanBudgetIsRight) {
  const Picture picture = picture_of(96, 64, false);
  Ball ball = ball_at(0.1, 0.05, 0.2);
  const Pose alone = pose_of({}, glow_look(), {ball});
  ball.strength = 1.0 / 400'000;
  EXPECT_LE(largest_error(draw(picture, pose_of({}, glow_look(), std::vector(400'000, ball))), picture, alone), 1);
}

TEST(Field, BandsThatSumToTheThresholdAreInside) {
  const Picture picture = picture_of(300, 200, false);
  const Field field{.kernel = Kernel::Inverse, .threshold = 0.7, .bands = 10};
  const Pose pose = pose_of(field, {}, {ball_at(-0.3, 0, 0.12), ball_at(0.3, 0.1, 0.1), ball_at(0, -0.2, 0.05)});
  EXPECT_LE(largest_error(draw(picture, pose), picture, pose, 1, 0.01), 1);
}

}  // namespace
}  // namespace metaball::test
