// The 2D looks, against known answers.

#include "render/plane_scenes.h"

namespace metaball::test {
namespace {

constexpr Color black{0, 0, 0, 1};
constexpr Color white{1, 1, 1, 1};

/// The mean difference in levels from a finely supersampled picture, over the pixels that an edge crosses.
double mean_edge_error(const Picture& picture, const Pose& pose) {
  const Image image = draw(picture, pose);
  double total = 0;
  int edges = 0;
  for_pixels(picture, 1, [&](int x, int y) {
    const auto red_at = [&](double dx, double dy) { return 255 * exact_point(picture, pose, x + dx, y + dy).r; };
    if (std::abs(red_at(0, 0) - red_at(1, 1)) + std::abs(red_at(0, 1) - red_at(1, 0)) < 40) return;
    double mean = 0;
    for (int row = 0; row < 12; ++row)
      for (int column = 0; column < 12; ++column) mean += red_at((column + 0.5) / 12, (row + 0.5) / 12) / 144;
    total += std::abs(levels_at(image, x, y).r - mean);
    ++edges;
  });
  return total / edges;
}

TEST(Antialiasing, SmoothsEdgesAndStepsAsSupersamplingWould) {
  const Picture picture = picture_of(240, 160);
  const std::vector balls{ball_at(-0.25, 0, 0.17), ball_at(0.2, 0.1, 0.12)};
  EXPECT_LT(mean_edge_error(picture, pose_of({}, {}, balls)), 6);
  EXPECT_LT(mean_edge_error(picture, pose_of({.kernel = Kernel::Inverse, .bands = 5}, {}, balls)), 8);
  EXPECT_LT(mean_edge_error(picture, pose_of({.kernel = Kernel::Inverse, .bands = 5}, glow_look(), balls)), 2);
  EXPECT_LT(mean_edge_error(picture, pose_of({.threshold = 0.3, .cutoff = 0.6}, {}, balls)), 8);
}

TEST(Antialiasing, LeavesNoSpecksInsideAShape) {
  for (const Kernel kernel : {Kernel::Inverse, Kernel::InverseSquare}) {
    std::vector balls{ball_at(0, 0, 1)};
    for (int index = 0; index < 40; ++index)
      balls.push_back(ball_at(index * 0.0131 - 0.26, index * 0.0077 - 0.15, 0.0005 * index));
    EXPECT_EQ(covered_area(draw(picture_of(64, 64), pose_of({.kernel = kernel}, {}, balls))), 64 * 64);
  }
}

TEST(Flat, AWhiteBallOnNothingHasNoDarkFringe) {
  const Picture picture = transparent(picture_of(80, 80));
  const Image image = draw(picture, pose_of({}, {}, {ball_at(0, 0, 0.3)}), rgba8);
  int partial = 0;
  for_pixels(picture, 1, [&](int x, int y) {
    const glm::dvec4 levels = levels_at(image, x, y);
    partial += levels.a > 0 && levels.a < 255;
    EXPECT_EQ(glm::dvec3(levels), glm::dvec3(levels.a > 0 ? 255 : 0));
  });
  EXPECT_GT(partial, 100);
}

Look outline_only(double width) { return {.color = Color(0), .outline = Outline{width, white}}; }

TEST(Outline, HasTheSameWidthOnBallsOfAnySizeAndKernel) {
  const Picture picture = picture_of(400, 400);
  for (const Kernel kernel : all_kernels) {
    for (const auto& [radius, width] : {std::pair{20.0, 16.0}, {150.0, 16.0}, {60.0, 3.0}, {60.0, 0.5}}) {
      const Pose pose = pose_of({.kernel = kernel}, outline_only(width / 400), {ball_at(0.01, 0.02, radius / 400)});
      EXPECT_NEAR(covered_area(draw(picture, pose)) / (2 * std::numbers::pi * radius), width, 0.06)
          << "kernel " << static_cast<int>(kernel) << ", radius " << radius;
    }
  }
}

/// Points on a layer's true edge, about a quarter of a pixel apart.
std::vector<glm::dvec2> edge_points(const Picture& picture, const Pose& pose) {
  const Field& field = pose.stage.layers[0].field;
  const auto excess = [&](glm::dvec2 at) {
    return reference::field_at(field, pose.balls[0], place_of(picture, pose, at.x, at.y)) - field.threshold;
  };
  std::vector<glm::dvec2> points;
  for_pixels(picture_of(2 * picture.width, 2 * picture.height), 1, [&](int x, int y) {
    const glm::dvec2 at(x / 2.0, y / 2.0);
    for (const glm::dvec2 step : {glm::dvec2(0.5, 0), glm::dvec2(0, 0.5)})
      if (excess(at) * excess(at + step) < 0)
        points.push_back(at + step * excess(at) / (excess(at) - excess(at + step)));
  });
  return points;
}

/// Holds a picture of white outlines to the distance from the true edge, which may lie outside the picture.
void expect_exact_outline(const Field& field, const std::vector<Ball>& balls, double half_width, double slack) {
  const Picture picture = picture_of(150, 100);
  constexpr int border = 30;
  Pose pose = pose_of(field, outline_only(2 * half_width / picture.height), balls);
  const Image image = draw(picture, pose);
  pose.stage.view.height = 1 + 2.0 * border / picture.height;
  const std::vector<glm::dvec2> edge =
      edge_points(picture_of(picture.width + 2 * border, picture.height + 2 * border), pose);
  ASSERT_GT(edge.size(), 400);
  for_pixels(picture, 7, [&](int x, int y) {
    double gap = 1e9;
    for (const glm::dvec2& point : edge) gap = std::min(gap, glm::distance(point, glm::dvec2(x, y) + (border + 0.5)));
    ASSERT_NEAR(levels_at(image, x, y).r / 255, std::clamp(half_width + 0.5 - gap, 0.0, 1.0), slack)
        << "at " << x << ", " << y << " with a half width of " << half_width;
  });
}

TEST(Outline, FollowsNecksGapsCapsulesAndHoles) {
  Ball capsule = ball_at(0.55, 0, 0.08);
  capsule.extent.x = 0.2F;
  capsule.rotation = turned(70);
  const Ball hole{.position = {-0.5, 0.03, 0}, .radius = 0.05, .strength = -2};
  for (const double apart : {0.36, 0.42, 0.44})
    expect_exact_outline({}, {ball_at(-0.45, 0, 0.2), ball_at(apart - 0.45, 0, 0.13), capsule, hole}, 4, 0.25);
}

TEST(Outline, ReachesBeyondTheKernelAndInFromOutsideThePicture) {
  std::vector balls{ball_at(-0.95, 0.1, 0.12), ball_at(0.1, 0.62, 0.05)};
  for (int index = 0; index < 9; ++index)
    balls.push_back(ball_at(0.11 * index - 0.3, 0.2 * std::sin(index) - 0.1, 0.025 + 0.004 * index));
  for (const double half_width : {1.5, 6.0, 25.0}) expect_exact_outline({}, balls, half_width, 0.25);
}

TEST(Outline, FollowsTheEdgeOfASteppedField) {
  expect_exact_outline({.kernel = Kernel::Inverse, .threshold = 0.9, .bands = 5}, {ball_at(0.03, 0, 0.3)}, 5, 0.25);
}

TEST(Outline, CanBeWiderThanThePicture) {
  const Image image = draw(picture_of(100, 100), pose_of({}, outline_only(24), {ball_at(-13, 0, 1)}));
  EXPECT_NEAR(covered_area(image) / 100, 50 - 0.32, 0.2);  // The stroke's edge curves away by y^2 / 2600.
}

TEST(Outline, CrossesStripsAndLiesUnderLaterLayers) {
  const Picture picture = picture_of(16384, 600);
  Pose pose = pose_of({}, {}, {});
  pose.stage.layers.insert(pose.stage.layers.end(), {{{}, outline_only(0.1)}, {{}, {.color = black}}});
  pose.balls.insert(pose.balls.end(), {{ball_at(0, 0, 0.4), ball_at(5, 0, 0.1)}, {ball_at(5, 0, 0.2)}});
  EXPECT_NEAR(covered_area(draw(picture, pose)) / (2 * std::numbers::pi * 240), 60, 0.06);
}

TEST(Outline, IsBlurredByMotion) {
  Picture picture = transparent(picture_of(200, 100));
  picture.motion_blur = MotionBlur{360, 2};
  const auto pose_at = [](double time) { return pose_of({}, outline_only(0.1), {ball_at(2 * time, 0, 0.3)}); };
  const Image image = draw({picture, pose_at, 1, rgba8});
  for (const int x : {20, 80, 120, 180}) EXPECT_NEAR(levels_at(image, x, 50).a, 127.5, 0.5) << x;
  for (const int x : {50, 100, 150}) EXPECT_EQ(levels_at(image, x, 50).a, 0) << x;
}

Look grey_ramp() { return {.type = LookType::Ramp, .stops = {{-0.5, black}, {2, white}}}; }

double field_in(const Picture& picture, const Pose& pose, int x, int y) {
  return reference::field_at(pose.stage.layers[0].field, pose.balls[0], place_of(picture, pose, x + 0.5, y + 0.5));
}

TEST(Ramp, MapsTheFieldThroughPremultipliedStops) {
  const Picture picture = transparent(picture_of(200, 120));
  const Look look{.type = LookType::Ramp, .stops = {{0.2, {0, 1, 0, 0}}, {1, {1, 0, 0, 1}}, {2, {0, 0, 1, 1}}}};
  const Pose pose = pose_of({}, look, {ball_at(0, 0, 0.3)});
  const Image image = draw(picture, pose, rgba8);
  for_pixels(picture, 1, [&](int x, int y) {
    const double f = field_in(picture, pose, x, y);
    const double blue = std::clamp(f - 1, 0.0, 1.0);
    const Color exact = Color(1 - blue, 0, blue, 1) * std::clamp((f - 0.2) / 0.8, 0.0, 1.0);
    ASSERT_LE(largest_of(glm::abs(premultiplied_levels(image, x, y) - exact * 255.0)), 1);
  });
}

TEST(Ramp, StepsAreEqualBandsFromTheFirstColorToTheLast) {
  const Picture picture = picture_of(200, 120, false);
  Look look = grey_ramp();
  look.steps = 4;
  const Pose pose =
      pose_of({}, look, {ball_at(-0.2, 0, 0.25), {.position = {0.4, 0, 0}, .radius = 0.15, .strength = -1}});
  const Image image = draw(picture, pose);
  for_pixels(picture, 1, [&](int x, int y) {
    const double along = (field_in(picture, pose, x, y) + 0.5) / 2.5 * 4;
    if (std::abs(along - std::round(along)) < 1e-3) return;
    ASSERT_EQ(levels_at(image, x, y).r, 85 * std::clamp(std::floor(along), 0.0, 3.0));
  });
}

TEST(Ramp, ContoursAreLinesOfTheirWidthAtEqualSteps) {
  const Look look{.type = LookType::Ramp, .stops = {{0, black}, {2, black}}, .contours = Contours{4, 1.5 / 400, white}};
  const Image image = draw(picture_of(400, 400), pose_of({.kernel = Kernel::Inverse}, look, {ball_at(0, 0, 0.2)}));
  const double length = 2 * std::numbers::pi * (80 / 0.5 + 80 / 1.0 + 80 / 1.5);
  EXPECT_NEAR(covered_area(image) / length, 1.5, 0.02);
}

TEST(Ramp, WideContoursKeepOffPeaksAndLeaveNoHairlines) {
  const Look look{
      .type = LookType::Ramp, .stops = {{0, black}, {4, black}}, .contours = Contours{4, 14.0 / 400, white}};
  const Image image = draw(picture_of(400, 400), pose_of({.kernel = Kernel::Inverse}, look, {ball_at(0, 0, 0.2)}));
  // The inner two lines have radii of 26.7 and 40 pixels, so they just overlap.
  for (int x = 0; x < 19; ++x) EXPECT_EQ(levels_at(image, 200 + x, 200).r, 0) << x;
  for (int x = 21; x < 44; ++x) EXPECT_EQ(levels_at(image, 200 + x, 200).r, 255) << x;
}

TEST(Ramp, AFieldAtAHardStopHasTheLaterColor) {
  const Look look{.type = LookType::Ramp, .stops = {{0, black}, {0, white}}};
  EXPECT_EQ(covered_area(draw(picture_of(16, 16), pose_of({}, look, {ball_at(9, 0, 0.1)}))), 16 * 16);
}

/// The largest difference between a picture and the same one drawn with its tiles elsewhere.
double seam_levels(Pose pose) {
  const Picture picture = picture_of(384, 256);
  const Image image = draw(picture, pose);
  pose.stage.view.center = glm::dvec2(13, -21) / 256.0;
  const Image moved = draw(picture, pose);
  double largest = 0;
  for_pixels(picture_of(384 - 13, 256 - 21), 1, [&](int x, int y) {
    largest = std::max(largest, largest_of(glm::abs(levels_at(image, x + 13, y + 21) - levels_at(moved, x, y))));
  });
  return largest;
}

TEST(Seams, NoLookShowsItsTiles) {
  Look contours = grey_ramp();
  contours.contours = Contours{12, 0.004, {1, 0, 0, 1}};
  for (const Kernel kernel : {Kernel::Inverse, Kernel::Gaussian, Kernel::Sextic}) {
    for (const Look& look : {Look{.type = LookType::Liquid}, contours}) {
      const Pose pose = pose_of({.kernel = kernel, .threshold = 0.6}, look, random_balls(5, 25, kernel, {true, true}));
      EXPECT_LE(seam_levels(pose), 2) << "kernel " << static_cast<int>(kernel) << ", look "
                                      << static_cast<int>(look.type);
    }
  }
}

TEST(Seams, NorDoesLiquidWithBands) {
  const Pose pose = pose_of({.bands = 2}, {.type = LookType::Liquid}, {ball_at(0, 0, 0.45)});
  EXPECT_LE(seam_levels(pose), 2);
}

TEST(Looks, DefaultLengthsSuitAnyUnits) {
  const Picture picture = transparent(picture_of(200, 200));
  Look contours = grey_ramp();
  contours.contours = Contours{};
  for (const Look& look : {Look{.type = LookType::Liquid}, Look{.color = Color(0), .outline = Outline{}}, contours}) {
    const auto in_units = [&](double height) {
      Pose pose = pose_of({}, look, {ball_at(0, 0, 0.3 * height)});
      pose.stage.view.height = height;
      return draw(picture, pose, rgba8);
    };
    const Image usual = in_units(1);
    const Image large = in_units(1024);
    for_pixels(picture, 1, [&](int x, int y) { ASSERT_EQ(levels_at(large, x, y), levels_at(usual, x, y)); });
  }
}

TEST(Liquid, IsLitFromItsLightAndCastsItsShadow) {
  const Picture picture = transparent(picture_of(200, 200));
  const Look look{.type = LookType::Liquid,
                  .color = Color(0.8, 0, 0, 1),
                  .light = {-1, 0, 1},
                  .shadow = {glm::dvec2(0.1, 0), 0.01, {0, 0, 1, 0.5}}};
  const Image image = draw(picture, pose_of({.kernel = Kernel::InverseSquare}, look, {ball_at(0, 0, 0.3)}), rgba8);
  // This kernel's lone ball is a hemisphere, so the highlight is where its normal is halfway to the light.
  const int highlight = 100 - static_cast<int>(60 * std::sin(std::numbers::pi / 8));
  EXPECT_GT(levels_at(image, highlight, 100).g, 200);
  EXPECT_LT(levels_at(image, 200 - highlight, 100).g, 60);
  EXPECT_LE(largest_of(glm::abs(levels_at(image, 170, 100) - glm::dvec4(0, 0, 255, 127.5))), 0.5);
  EXPECT_EQ(levels_at(image, 190, 100).a, 0);
  EXPECT_EQ(levels_at(image, 35, 100).a, 0);
}

TEST(Liquid, FineBandsAreLitLikeNone) {
  const Picture picture = picture_of(200, 200);
  const Look look{.type = LookType::Liquid, .color = Color(0.8, 0, 0, 1)};
  const Image smooth = draw(picture, pose_of({}, look, {ball_at(0, 0, 0.45)}));
  const Image banded = draw(picture, pose_of({.bands = 2000}, look, {ball_at(0, 0, 0.45)}));
  for_pixels(picture, 1, [&](int x, int y) {
    if (std::hypot(x - 100, y - 100) > 75) return;
    ASSERT_LE(largest_of(glm::abs(levels_at(smooth, x, y) - levels_at(banded, x, y))), 12);
  });
}

TEST(Liquid, ShadesADropTheSameWhateverSizeTheOthersAre) {
  const Picture picture = picture_of(120, 120);
  const Look look{.type = LookType::Liquid, .color = Color(0.8, 0, 0, 1)};
  const Image alone = draw(picture, pose_of({}, look, {ball_at(0, 0, 0.2)}));
  const Image among = draw(picture, pose_of({}, look, {ball_at(0, 0, 0.2), ball_at(9, 0, 3)}));
  for_pixels(picture, 1, [&](int x, int y) {
    ASSERT_LE(largest_of(glm::abs(levels_at(alone, x, y) - levels_at(among, x, y))), 1);
  });
}

TEST(Liquid, AWideShadowIsAsSmoothFromFewProbes) {
  const Picture picture = transparent(picture_of(400, 240));
  const auto with_blur = [&](double pixels) {
    const Look look{.type = LookType::Liquid, .shadow = {.blur = pixels / picture.height}};
    return draw(picture, pose_of({}, look, random_balls(5, 14, Kernel::Sextic)), rgba8);
  };
  const Image dense = with_blur(23.99);
  const Image sparse = with_blur(24.01);
  double largest = 0;
  for_pixels(picture, 1, [&](int x, int y) {
    largest = std::max(largest, std::abs(levels_at(dense, x, y).a - levels_at(sparse, x, y).a));
  });
  EXPECT_GT(largest, 0);
  EXPECT_LE(largest, 3);
}

}  // namespace
}  // namespace metaball::test
