// The `surface` look against what optics says of simple scenes.

#include <gtest/gtest.h>

#include "solid/solid_scenes.h"

namespace metaball::test {
namespace {

const Color white{1};
const Picture over_white{41, 41, {{white}}, false};
const Picture over_black{41, 41, {{Color(0, 0, 0, 1)}}, false};

/// A ball of radius 0.3, in even white light.
Pose lone_ball(Look look = {}) {
  look.type = LookType::Surface;
  Pose pose = solid_pose({{.radius = 0.3}}, look.type);
  pose.stage.layers[0].look = look;
  pose.stage.environment.color = white;
  return pose;
}

/// A surface that has no sheen, in the dark but for one light.
Pose matte_ball(const Light& light) {
  Pose pose = lone_ball({.roughness = 1, .ior = 1});
  pose.stage.environment.intensity = 0;
  pose.stage.lights = {light};
  return pose;
}

glm::dvec4 middle_of(const Pose& pose, const Picture& picture = over_black) {
  return floats_at(draw_floats(picture, pose), picture.width / 2, picture.height / 2);
}

glm::dvec3 floor_point(const Pose& pose, const Picture& picture, int x, int y) {
  const glm::dvec3 eye = pose.stage.camera->position;
  const glm::dvec3 ray = ray_through(*pose.stage.camera, picture, x + 0.5, y + 0.5);
  return eye + ray * ((pose.stage.floor->height - eye.y) / ray.y);
}

TEST(Furnace, NoWhiteMaterialIsBrighterThanItsWhiteSurroundings) {
  Dice dice(1);
  for (int attempt = 0; attempt < 24; ++attempt) {
    const auto share = [&] { return std::clamp(dice.between(-0.5, 1.5), 0.0, 1.0); };
    Pose pose =
        lone_ball({.roughness = share(), .metallic = share(), .transmission = share(), .ior = dice.between(1, 3)});
    pose.balls[0] = scattered_balls(dice, 12, 0.12);
    if (attempt % 2 == 1) pose.stage.floor = {-0.4, white};
    const Image image = draw_floats(over_white, pose);
    double brightest = 0;
    double mean = 0;
    for_each_pixel(image, [&](int x, int y) {
      brightest = std::max(brightest, floats_at(image, x, y).g);
      mean += floats_at(image, x, y).g / (41 * 41);
    });
    EXPECT_LE(brightest, 1.001) << attempt;
    EXPECT_GT(mean, 0.7) << attempt;
  }
}

TEST(Furnace, ALoneWhiteBallVanishes) {
  Pose empty = lone_ball();
  empty.balls[0].clear();
  const Image nothing = draw_floats(over_white, empty);
  for (const Look& look : {Look{}, Look{.roughness = 1}, Look{.metallic = 1}, Look{.roughness = 0, .transmission = 1}})
    EXPECT_LT(largest_difference(draw_floats(over_white, lone_ball(look)), nothing), 0.05) << look.roughness;
}

TEST(ToneCurve, KeepsAColourUnderWhiteLight) {
  for (const glm::dvec3 levels : {glm::dvec3(200, 60, 40), glm::dvec3(29, 161, 142), glm::dvec3(90, 70, 210)}) {
    const Image image = draw(over_black, lone_ball({.color = Color(levels / 255.0, 1)}));
    EXPECT_LT(glm::distance(glm::dvec3(levels_at(image, 20, 20)), levels), 8);
  }
}

TEST(ToneCurve, FadesHighlightsWithoutClippingThem) {
  Pose pose = lone_ball({.color = Color(1, 0.2, 0.1, 1)});
  double green = 0;
  for (const double stops : {0, 2, 4, 6}) {
    pose.stage.exposure = stops;
    const double brighter = levels_at(draw(over_black, pose), 20, 20).g;
    EXPECT_GT(brighter, green + 10);
    green = brighter;
  }
  EXPECT_LT(green, 255);
}

TEST(Studio, ShowsABallsLitSideInItsOwnColour) {
  Pose pose = solid_pose({{.radius = 0.5, .color = {0.8, 0.4, 0.2, 1}}}, LookType::Surface);
  const Image image = draw(over_black, pose);
  EXPECT_LT(glm::distance(glm::dvec3(levels_at(image, 13, 19)), glm::dvec3(204, 102, 51)), 15);
  EXPECT_GT(levels_at(image, 20, 8).r, levels_at(image, 20, 33).r + 40);
}

TEST(Studio, LightsABallAlikeFromEverySide) {
  Pose pose = solid_pose({{.radius = 0.5}}, LookType::Surface);
  pose.stage.camera->position = {0, 1, 2};
  const Image front = draw_floats(over_black, pose);
  for (const glm::dvec3 place : {glm::dvec3(2, 1, 0), glm::dvec3(-1.2, 1, -1.6)}) {
    pose.stage.camera->position = place;
    EXPECT_LT(largest_difference(draw_floats(over_black, pose), front), 0.03) << place.x;
  }
}

TEST(Floor, LiesUnderTheBallsEvenIfTheTargetIsFarShortOfThem) {
  Pose pose = lone_ball();
  pose.stage.floor = {-0.3, Color(1, 0, 0, 1)};
  pose.stage.camera = {.position = {0, 0.2, 2}, .target = {0, 0.198, 1.98}};
  const glm::dvec4 beside_the_ball = floats_at(draw_floats(over_black, pose), 2, 30);
  EXPECT_GT(beside_the_ball.r, 0.8);
}

TEST(Light, ADirectionalOneFollowsLambertsLaw) {
  for (const double degrees : {0, 40, 75, 120}) {
    const double angle = glm::radians(degrees);
    const Light light{.direction = {std::sin(angle), 0, -std::cos(angle)}, .angle = 0, .intensity = 2};
    EXPECT_NEAR(middle_of(matte_ball(light)).r, 2 * std::max(std::cos(angle), 0.0), 0.01) << degrees;
  }
}

TEST(Light, APointOneFadesWithTheSquareOfItsDistance) {
  for (const double distance : {0.5, 1.0, 4.0}) {
    const Light light{.type = LightType::Point, .position = {0, 0, 0.3 + distance}, .radius = 0, .color = {1, 0, 1, 1}};
    const glm::dvec4 seen = middle_of(matte_ball(light));
    EXPECT_NEAR(seen.r * distance * distance, 1, 0.01);
    EXPECT_EQ(seen.g, 0);
  }
}

TEST(Light, EmissionAndExposureScaleIt) {
  Pose pose = lone_ball({.color = Color(1, 0, 0, 1), .emission = 3});
  pose.stage.environment.intensity = 0;
  pose.stage.exposure = -1;
  EXPECT_LT(glm::distance(middle_of(pose), glm::dvec4(1.5, 0, 0, 1)), 0.001);
}

TEST(Shadow, AHardOneHasTheOutlineOfItsBallsAndNoHoles) {
  const Picture picture{240, 180, {{white}}, false};
  for (const LightType type : {LightType::Directional, LightType::Point}) {
    const Light light{.type = type, .direction = {1, -1, 0.1}, .angle = 0, .position = {-2, 3, 0}, .radius = 0};
    Pose pose = matte_ball(light);
    pose.stage.camera = {.position = {1, 3, 0.5}, .target = {1, -1, 0}, .fov = 25};
    pose.stage.floor = {-1.2};
    pose.balls[0].clear();
    Dice dice(2);
    for (int place = 0; place < 64; ++place)  // Too far apart to merge.
      pose.balls[0].push_back({.position = 0.2 * (glm::dvec3(place % 4, place / 4 % 4, place >> 4) - 1.5),
                               .radius = dice.between(0.03, 0.06)});

    const Image image = draw_floats(picture, pose);
    int shaded = 0;
    for_each_pixel(image, [&](int x, int y) {
      const glm::dvec3 point = floor_point(pose, picture, x, y);
      const glm::dvec3 ray = type == LightType::Point ? light.position - point : light.direction;
      double gap = 1;
      for (const Ball& ball : pose.balls[0])
        gap = std::min(gap, miss_distance(point, ray, ball.position) - ball.radius);
      if (point.x < 0.3 || std::abs(gap) < 0.005 || testing::Test::HasFailure()) return;
      EXPECT_NEAR(floats_at(image, x, y).g, gap > 0, 0.02) << x << ", " << y;
      shaded += gap < 0;
    });
    EXPECT_GT(shaded, 1000);
  }
}

/// The light along the floor, from under a ball that hangs `height` above it.
std::vector<double> across_the_shadow(Pose pose, double height) {
  const Picture picture{200, 1, {{white}}, false};
  pose.stage.floor = {-height};
  pose.stage.camera = {{0.5, -height + 0.2, 4}, {0.5, -height, 0}, {0, 1, 0}, glm::degrees(1.0 / 200 / 4)};
  const Image image = draw_floats(picture, pose);
  std::vector<double> light(picture.width);
  for (int x = 0; x < picture.width; ++x) light[x] = floats_at(image, x, 0).g;
  return light;
}

TEST(Shadow, ASoftOneWidensWithDistanceAndHasNoSteps) {
  for (const double height : {0.8, 1.6}) {
    const auto light = across_the_shadow(matte_ball({.direction = {0, -1, 0}, .angle = 12}), height);
    // The middle four fifths of a disc's light come from 0.69 of its width.
    const auto width = std::ranges::count_if(light, [](double share) { return share > 0.1 && share < 0.9; });
    EXPECT_NEAR(static_cast<double>(width) / 200 / (0.69 * height * glm::radians(12.0)), 1, 0.3) << height;
    EXPECT_NEAR(light[60], 0.55, 0.1);
    for (std::size_t x = 2; x < light.size(); ++x) EXPECT_NEAR(light[x] + light[x - 2], 2 * light[x - 1], 0.015) << x;
  }
}

TEST(Shadow, ABallHidesItsShareOfTheSkyFromTheFloor) {
  const double height = 0.5;
  const auto light = across_the_shadow(lone_ball(), height);
  for (const int x : {0, 50, 100, 199}) {
    const double distance = std::hypot(height, (x + 0.5) / 200);
    EXPECT_NEAR(light[x], 1 - 0.3 * 0.3 * height / std::pow(distance, 3), 0.04) << x;
  }
}

TEST(Shadow, CanBeSwitchedOff) {
  EXPECT_NEAR(across_the_shadow(matte_ball({.direction = {0, -1, 0}, .shadow = false}), 0.8)[0], 1, 0.001);
}

TEST(Shadow, OnATransparentBackgroundIsBlackWithAlpha) {
  Pose pose = matte_ball({.direction = {0, -1, 0}, .angle = 0});
  pose.stage.floor = {-0.5};
  pose.stage.camera = {.position = {0, 0, 2}, .target = {0, -0.5, 0}};
  const Image image = draw_floats(clear_picture(41, 41), pose);
  EXPECT_LT(glm::distance(floats_at(image, 20, 20), glm::dvec4(0, 0, 0, 1)), 0.001);
  EXPECT_LT(glm::length(floats_at(image, 2, 38)), 0.001);
}

TEST(Shadow, StaysSteadyAsABallDrifts) {
  std::vector<std::vector<double>> frames;
  for (int frame = 0; frame < 12; ++frame) {
    Pose pose = lone_ball();
    pose.stage.environment = {};
    pose.balls[0][0] = {.position = {0.005 * frame, 0, 0}, .radius = 0.28 + 0.003 * frame};
    frames.push_back(across_the_shadow(pose, 0.6));
  }
  for (std::size_t frame = 2; frame < frames.size(); ++frame)
    for (const int x : {0, 40, 80, 120, 160})
      EXPECT_NEAR(frames[frame][x] + frames[frame - 2][x], 2 * frames[frame - 1][x], 0.02) << frame << ", " << x;
}

TEST(Mirror, ShowsABallThatIsBehindTheCamera) {
  Pose pose = lone_ball({.roughness = 0, .metallic = 1});
  pose.stage.environment.intensity = 0;
  pose.stage.layers.push_back({{}, {.type = LookType::Flat}});
  pose.balls.push_back({{.position = {0, 0, 5}, .radius = 2, .color = {0, 1, 0, 1}}});
  const Image image = draw_floats(over_black, pose);
  EXPECT_LT(glm::distance(floats_at(image, 20, 20), glm::dvec4(0, 1, 0, 1)), 0.01);
  EXPECT_LT(floats_at(image, 27, 20).g, 0.001);
}

TEST(Glass, AbsorbsByBeersLaw) {
  const Color tint{0.9, 0.7, 0.5, 1};
  Pose pose = lone_ball({.color = tint, .roughness = 0, .transmission = 1, .attenuation_distance = 0.3});
  pose.stage.environment.intensity = 0;
  const glm::dvec3 expected = 0.96 * 0.96 * glm::pow(glm::dvec3(to_linear(tint)), glm::dvec3(2));
  EXPECT_LT(glm::distance(glm::dvec3(middle_of(pose, over_white)), expected), 0.01);
}

TEST(Glass, BendsRaysBySnellsLaw) {
  for (const double ior : {1.1, 1.5}) {
    Pose pose = lone_ball({.roughness = 0, .transmission = 1, .ior = ior});
    pose.stage.environment.intensity = 0;
    const glm::dvec3 eye = pose.stage.camera->position;
    glm::dvec3 ray = glm::normalize(ray_through(*pose.stage.camera, over_black, 25.5, 20.5));
    const double aside = miss_distance(eye, ray, glm::dvec3(0));
    glm::dvec3 point = eye + ray * (-glm::dot(eye, ray) - std::sqrt(0.09 - aside * aside));
    ray = glm::refract(ray, point / 0.3, 1 / ior);
    point -= 2 * glm::dot(point, ray) * ray;
    ray = glm::refract(ray, -point / 0.3, ior);

    pose.stage.layers.push_back({{}, {.type = LookType::Flat}});
    pose.balls.push_back({{.position = point + ray, .radius = 0.004}});
    EXPECT_NEAR(floats_at(draw_floats(over_black, pose), 25, 20).g, 1, 0.1) << ior;
    pose.balls[1][0].position.y += 0.008;
    EXPECT_LT(floats_at(draw_floats(over_black, pose), 25, 20).g, 0.001) << ior;
  }
}

Pose lit_scene(double scale) {
  Dice dice(3);
  Pose pose = solid_pose(scattered_balls(dice, 6, 0.15), LookType::Surface);
  for (Ball& ball : pose.balls[0]) {
    ball.position *= scale;
    ball.radius *= scale;
  }
  pose.stage.camera->position = glm::dvec3(0, 0.5, 2) * scale;
  pose.stage.floor = {-0.5 * scale};
  pose.stage.lights = {
      {.type = LightType::Point, .position = glm::dvec3(scale), .radius = 0, .intensity = scale * scale}};
  return pose;
}

TEST(Light, DoesNotDependOnTheScenesSize) {
  const Image expected = draw_floats(over_white, lit_scene(1));
  for (const double scale : {1e-9, 1e-3, 1e3, 1e9})
    EXPECT_LT(largest_difference(draw_floats(over_white, lit_scene(scale)), expected), 0.01) << scale;
}

TEST(Light, ExtremeNumbersNeverGiveNaN) {
  Dice dice(4);
  const auto length = [&] {
    return std::array{0.0, 1e-9, 0.1, 0.3, 1.0, 1e9}.at(static_cast<int>(dice.between(0, 6)));
  };
  const auto place = [&] { return glm::dvec3(length(), -length(), length() - length()); };
  for (int attempt = 0; attempt < 40; ++attempt) {
    Pose pose = lit_scene(1);
    pose.balls[0].resize(attempt % 5);
    for (Ball& ball : pose.balls[0]) ball = {.position = place(), .radius = length()};
    pose.stage.layers[0].look = {.type = LookType::Surface, .roughness = attempt % 2 * 1.0, .emission = length()};
    pose.stage.camera = {.position = -place(), .target = place(), .fov = attempt % 3 == 0 ? 179.0 : 35.0};
    pose.stage.floor->height = length() - length();
    pose.stage.lights[0] = {.type = LightType::Point, .position = -place(), .radius = length(), .intensity = length()};
    pose.stage.exposure = dice.between(-40, 40);
    const Image image = draw_floats({16, 16, {{white}}, false}, pose, Quality::Draft);
    EXPECT_EQ(largest_difference(image, image), 0) << attempt;
  }
}

}  // namespace
}  // namespace metaball::test
