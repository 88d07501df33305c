// Layers with enough balls to be grouped in clusters, against the double-precision reference.

#include "render/plane_scenes.h"

namespace metaball::test {
namespace {

constexpr std::array power_kernels{Kernel::Inverse, Kernel::InverseSquare};
constexpr int crowd = 12'000;

TEST(Clusters, AHundredThousandBallsAreWithinALevel) {
  const Picture picture = picture_of(640, 360);
  for (const Kernel kernel : power_kernels) {
    const Pose pose = pose_of({.kernel = kernel}, glow_look(), random_balls(3, 100'000, kernel));
    EXPECT_LE(largest_error(draw(picture, pose), picture, pose, 1009), 1);
  }
}

TEST(Clusters, KeepColoursShapesAndCarving) {
  const Picture picture = picture_of(333, 187);
  const Look own_colors{.type = LookType::Glow, .core = {0.3, 0.3, 0.3, 1}};
  const std::array<std::pair<Look, Variety>, 4> cases{{{own_colors, {.colors = true}},
                                                       {glow_look(), {.carving = true}},
                                                       {own_colors, {.colors = true, .carving = true}},
                                                       {glow_look(), {.shapes = true}}}};
  unsigned seed = 0;
  for (const Kernel kernel : {Kernel::Inverse, Kernel::InverseSquare, Kernel::Gaussian, Kernel::Sextic}) {
    for (const auto& [look, variety] : cases) {
      std::vector<Ball> balls = random_balls(++seed, crowd, kernel, variety);
      for (Ball& ball : balls) {
        ball.extent *= 0.05F;
        // Colours that depend on place, since random ones average out.
        if (variety.colors) ball.color = {ball.position.x > 0, ball.position.y > 0, ball.color.b, ball.color.a};
        if (variety.shapes && kernel <= Kernel::InverseSquare) ball.strength *= 0.05;
      }
      const Pose pose = pose_of({.kernel = kernel}, look, balls);
      EXPECT_LE(largest_error(draw(picture, pose), picture, pose, 307, 0.01), 1) << "seed " << seed;
    }
  }
}

TEST(Clusters, HeapsInACellsCornerKeepEdgesInPlace) {
  // Proxies are worst for balls that all lie in one corner of their square. The middle of the picture is such a corner
  // for squares of every size.
  const Picture picture = picture_of(512, 288, false);
  for (const Kernel kernel : power_kernels) {
    for (const double radius : {0.05, 0.2, 0.45}) {
      Ball ball = ball_at(1e-5, 1e-5, radius);
      const Pose alone = pose_of({.kernel = kernel}, {}, {ball});
      ball.strength = 1.0 / crowd;
      const Pose heap = pose_of({.kernel = kernel}, {}, std::vector(crowd, ball));
      EXPECT_LE(largest_error(draw(picture, heap), picture, alone, 1, 0.05), 1) << radius;
    }
  }
}

TEST(Clusters, HoldBallsOfExtremeSizesAndPlaces) {
  const Picture picture = picture_of(200, 120);
  for (const Kernel kernel : all_kernels) {
    std::vector<Ball> balls = random_balls(5, crowd, kernel);
    for (std::size_t index = 0; index < balls.size(); index += 3) balls[index].radius = 1e-9;
    // Under a power kernel, a ball this large is level across much of the picture.
    const double level = reference::kernel({.kernel = kernel}, 0);
    balls[4] = {.position = balls[4].position, .radius = 500, .strength = 0.2 / level};
    balls[8] = {.position = balls[8].position, .radius = 1e9, .strength = 0.1 / level};
    balls[9].position.x = 1e9;
    const Pose pose = pose_of({.kernel = kernel}, glow_look(), balls);
    EXPECT_LE(largest_error(draw(picture, pose), picture, pose, 101, 0.01), 1) << static_cast<int>(kernel);
  }
}

TEST(Clusters, ACrowdWhollyOffScreenStillGlows) {
  const Picture picture = picture_of(64, 36);
  Ball ball = ball_at(9, 0, 5);
  const Pose alone = pose_of({.kernel = Kernel::Inverse}, glow_look(), {ball});
  ball.strength = 1.0 / crowd;
  const Pose heap = pose_of({.kernel = Kernel::Inverse}, glow_look(), std::vector(crowd, ball));
  EXPECT_LE(largest_error(draw(picture, heap), picture, alone), 1);
}

}  // namespace
}  // namespace metaball::test
