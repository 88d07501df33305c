#include <nlohmann/json.hpp>
#include <numbers>
#include <random>
#include <sstream>

#include "motion/inspect.h"
#include "motion/poses.h"

namespace metaball::test {
namespace {

constexpr const char* solid = R"("camera": {})";

glm::dvec3 position_at(const std::string& keys, double time, const std::string& scene_keys = "") {
  return balls_at(one_ball(keys, scene_keys), time).back().position;
}

TEST(Orbit, FollowsItsFormula) {
  constexpr double degree = std::numbers::pi / 180;
  for (const double t : {0.0, 0.7, -3.0, 100.0})
    EXPECT_TRUE(
        is_at(position_at(
                  R"("position": [1, 2], "orbit": {"radius": [3, 4, 5], "speed": [1, -2, 0.5], "phase": [10, 20, 30]})",
                  t, solid),
              {1 + 3 * std::cos(t + 10 * degree), 2 + 4 * std::sin(-2 * t + 20 * degree),
               5 * std::sin(t / 2 + 30 * degree)}));
}

TEST(Orbit, TakesEachOfItsForms) {
  EXPECT_TRUE(is_at(position_at(R"("orbit": {"radius": 2, "period": 4})", 1, solid), {0, 2, 0}));
  EXPECT_TRUE(is_at(position_at(R"("orbit": {"radius": 2, "period": -4})", 1), {0, -2, 0}));
  EXPECT_TRUE(is_at(position_at(R"("orbit": {"radius": 2, "phase": 180})", 1.234), {-2, 0, 0}));
  EXPECT_TRUE(is_at(position_at(R"("orbit": {"radius": [2, 1], "tilt": 90})", 0), {0, 2, 0}));
  EXPECT_TRUE(is_at(position_at(R"("orbit": {"radius": 2, "period": 4, "tilt": [90, 0, 0]})", 1, solid), {0, 0, 2}));
  EXPECT_TRUE(
      is_at(position_at(R"("orbit": [{"radius": 2, "period": 4}, {"radius": 1, "period": 2}])", 1), {-1, 2, 0}));
  EXPECT_TRUE(is_at(position_at(R"("orbit": {"radius": {"keys": [[0, 0], [2, 6]]}})", 1), {3, 0, 0}));
}

TEST(Orbit, IsTheSameADayLater) {
  const std::string keys = R"("orbit": {"radius": 0.3, "period": 1, "phase": 33})";
  EXPECT_EQ(position_at(keys, 86'400), position_at(keys, 0));
}

TEST(Orbit, MovesTheCamera) {
  const Scene scene =
      scene_from(R"({"camera": {"position": [0, 0.5, 0], "orbit": {"radius": [2, 0, 2], "period": 8}}})");
  EXPECT_TRUE(is_at(stage_at(scene, 2).camera.value().position, {0, 0.5, 2}));
}

TEST(Rotation, IsAboutXThenYThenZ) {
  const auto turned = [](const std::string& rotation, const std::string& point) {
    return position_at(fmt::format(R"("rotation": {}, "children": [{{"position": {}}}])", rotation, point), 0, solid);
  };
  EXPECT_TRUE(is_at(turned("90", "[1, 0]"), {0, 1, 0}));
  EXPECT_TRUE(is_at(turned("[90, 90, 0]", "[0, 1, 0]"), {1, 0, 0}));
  EXPECT_TRUE(is_at(turned("[0, 90, 90]", "[0, 0, 1]"), {0, 1, 0}));
}

TEST(Children, FollowPositionAndRotationOnly) {
  const std::vector<Ball> balls = balls_at(one_ball(R"(
      "position": [1, 0], "orbit": {"radius": 1}, "rotation": 90, "radius": 0, "scale": [5, 5], "color": "red",
      "children": [{"orbit": {"radius": 1}, "rotation": 90, "children": [{"position": [3, 0]}]}])"));
  ASSERT_EQ(balls.size(), 3);
  EXPECT_TRUE(is_at(balls[0].position, {2, 0, 0}));
  EXPECT_TRUE(is_at(balls[1].position, {2, 1, 0}));
  EXPECT_TRUE(is_at(balls[2].position, {-1, 1, 0}));
  EXPECT_TRUE(is_at(balls[2].rotation * glm::vec3(1, 0, 0), {-1, 0, 0}, 1e-6));
  EXPECT_EQ(balls[2].radius, 0.1);
  EXPECT_EQ(balls[2].scale, glm::vec3(1));
  EXPECT_EQ(balls[2].color, glm::vec4(1));
}

TEST(Children, ComeAfterTheirParentAcrossThreads) {
  const std::vector<Ball> balls = balls_at(R"({"balls": [{"count": 0}, {"position": [-1, 0]},
      {"count": 7, "position": {"spread": [[0, 0], [21007, 0]]}, "children": [{"count": 0},
        {"count": 1000, "position": {"spread": [[1, 0], [3001, 0]]}, "children": [{"position": [1, 0]}, {"position": [2, 0]}]}]},
      {"position": [21007, 0]}]})");
  ASSERT_EQ(balls.size(), 21'009);
  for (std::size_t i = 0; i < balls.size(); ++i) ASSERT_NEAR(balls[i].position.x, static_cast<double>(i) - 1, 1e-9);
}

TEST(Pose, StaysInThePlaneIn2D) {
  const Ball ball =
      balls_at(one_ball(R"("scale": 2, "rotation": 30, "orbit": {"radius": 1, "period": 3, "tilt": 10})"), 1).at(0);
  EXPECT_EQ(ball.position.z, 0);
  EXPECT_EQ(ball.scale, glm::vec3(2, 2, 1));
}

TEST(Pose, HasProgress) {
  EXPECT_EQ(pose_at(scene_from(R"({"duration": 4})"), 1).progress, 0.25);
  EXPECT_EQ(pose_at(scene_from(R"({"duration": 4})"), 5).progress, 1);
  EXPECT_EQ(pose_at(scene_from(R"({"duration": 4, "loop": true})"), -1).progress, 0.75);
}

TEST(Pose, IsFiniteForExtremeNumbers) {
  std::mt19937 random(1);
  const auto any = [&](std::vector<const char*> from) { return from[random() % from.size()]; };
  for (int round = 0; round < 300; ++round) {
    const auto positive = [&] { return any({"1e-15", "1e-9", "1", "1e9", "1e15"}); };
    const auto number = [&] { return any({"-1e15", "-1e-300", "0", "5e-324", "1", "1e15"}); };
    const Scene scene = scene_from(one_ball(
        fmt::format(
            R"("count": 2, "rotation": {0}, "orbit": [{{"radius": {0}, "speed": {1}}}, {{"radius": 1, "period": {2}}}],
            "radius": {{"keys": [[0, {2}], [1e-320, {3}], [{3}, 0]], "ease": {4}, "repeat": true, "delay": {1}}},
            "strength": {{"noise": [{0}, {1}], "period": {3}}}, "scale": {{"wave": [{2}, {3}], "period": {2}}})",
            number(), number(), positive(), positive(), any({R"("spline")", "[0, 1e15, 1, -1e15]"})),
        fmt::format(R"("loop": {}, "duration": {})", any({"true", "false"}), any({"1e-15", "1e5"}))));
    for (const double time : {0.0, 5e-324, -1e-20, 1e15, -1.7e308}) {
      const Pose pose = pose_at(scene, time);
      for (const Ball& ball : pose.balls[0]) {
        ASSERT_TRUE(std::isfinite(ball.position.x + ball.position.y + ball.radius + ball.strength + ball.rotation.w +
                                  pose.progress));
        ASSERT_TRUE(ball.radius >= 0 && ball.scale.x > 0 && std::isfinite(ball.scale.x));
      }
    }
  }
}

TEST(Inspect, WritesTheTimelineAndEveryBall) {
  std::ostringstream out;
  inspect(scene_from(R"({"fps": 25, "duration": 2, "layers": [{"balls": [{"orbit": {"radius": 1, "period": 4}}]},
                                                              {"balls": [{"radius": 1e-9, "strength": -2}]}]})"),
          1, out);
  EXPECT_EQ(nlohmann::json::parse(out.str()), nlohmann::json::parse(R"({
    "size": [1920, 1080], "frames": 50, "fps": 25, "duration": 2, "loop": false, "time": 1,
    "balls": [{"position": [0, 1], "radius": 0.1, "strength": 1, "color": [1, 1, 1, 1], "layer": 0},
              {"position": [0, 0], "radius": 1e-9, "strength": -2, "color": [1, 1, 1, 1], "layer": 1}]})"));
}

}  // namespace
}  // namespace metaball::test
