#include <random>

#include "motion/ease.h"
#include "motion/poses.h"
#include "motion/turns.h"

namespace metaball::test {
namespace {

constexpr double pi = std::numbers::pi;

TEST(Turns, AgreeWithTheLibraryAndAreExactAtQuarters) {
  std::mt19937 random(1);
  for (int i = 0; i < 100'000; ++i) {
    const double turns = std::uniform_real_distribution(-1.0, 1.0)(random);
    const long double angle = 2 * std::numbers::pi_v<long double> * turns;
    ASSERT_NEAR(sin_turns(turns), static_cast<double>(std::sin(angle)), 2e-15);
    ASSERT_NEAR(cos_turns(turns), static_cast<double>(std::cos(angle)), 2e-15);
  }
  EXPECT_EQ(cos_turns(1e9), 1);
  EXPECT_EQ(cos_turns(0.25), 0);
  EXPECT_EQ(sin_turns(-0.25), -1);
  EXPECT_EQ(sin_turns(0.5), 0);
}

TEST(Wave, FollowsItsFormula) {
  for (const double t : {-1.3, 0.0, 0.4, 1.5, 77.7})
    EXPECT_NEAR(number_at(R"({"wave": [2, 5], "period": 3, "phase": 40, "delay": 0.25})", t),
                2 + 3 * (1 - std::cos(2 * pi * (t - 0.25) / 3 + 40 * pi / 180)) / 2, 1e-12);
}

TEST(Keys, HoldJumpAndRepeat) {
  const std::string keys = R"({"keys": [[1, 0], [2, 10], [2, 20], [4, 40]])";
  for (const auto& [t, value] :
       {std::pair{-5.0, 0.0}, {1.5, 5.0}, {1.999, 9.99}, {2.0, 20.0}, {3.0, 30.0}, {9.0, 40.0}})
    EXPECT_NEAR(number_at(keys + "}", t), value, 1e-12) << t;
  for (const auto& [t, value] : {std::pair{0.0, 30.0}, {4.0, 0.0}, {4.5, 5.0}, {-1.5, 5.0}, {3002.0, 20.0}})
    EXPECT_NEAR(number_at(keys + R"(, "repeat": true})", t), value, 1e-12) << t;
  EXPECT_EQ(number_at(keys + R"(, "delay": 2})", 3.5), 5);
  EXPECT_EQ(number_at(R"({"keys": [[3, 7]], "ease": "spline"})", 0), 7);
}

TEST(Keys, StepOnTheSameFrameOfEveryCycle) {
  const Scene scene =
      scene_from(one_ball(R"("strength": {"keys": [[0, 0], [0.2, 1], [0.7, 0]], "ease": "step", "repeat": true})"));
  for (int frame = 0; frame < 20'000; ++frame)
    ASSERT_EQ(pose_at(scene, scene.timeline.time_of(frame)).balls[0][0].strength, frame % 42 >= 12 ? 1 : 0) << frame;
}

TEST(Keys, EaseAsInCss) {
  const auto halfway = [](const std::string& ease) {
    return number_at(R"({"keys": [[0, 0], [2, 1]], "ease": )" + ease + "}", 1);
  };
  EXPECT_NEAR(halfway(R"("in")"), 0.315357, 1e-6);
  EXPECT_NEAR(halfway(R"("out")"), 0.684643, 1e-6);
  EXPECT_NEAR(halfway(R"("in_out")"), 0.5, 1e-12);
  EXPECT_NEAR(halfway("[0.25, 0.1, 0.25, 1]"), 0.802403, 1e-6);
}

TEST(Keys, BezierEasesPassThroughTheirCurve) {
  for (const glm::dvec4 handles : {glm::dvec4(0, 1, 0, 1), {1, 0, 0, 1}, {1, -2, 1, 3}, {0.3, 0.9, 0.6, 0.1}}) {
    for (int i = 0; i <= 101; ++i) {
      const double s = i / 101.0;
      const glm::dvec2 point =
          3 * s * (1 - s) * ((1 - s) * glm::dvec2(handles) + s * glm::dvec2(handles.z, handles.w)) + s * s * s;
      EXPECT_NEAR(cubic_bezier(handles, point.x), point.y, 1e-9);
    }
  }
}

TEST(Keys, SplinesHaveNoCorners) {
  for (const std::string repeat : {"false", "true"}) {
    const std::string form =
        R"({"keys": [[0, 0], [1, 3], [4, 2], [5, 0]], "ease": "spline", "repeat": )" + repeat + "}";
    for (const auto& [t, value] : {std::pair{0.0, 0.0}, {1.0, 3.0}, {4.0, 2.0}, {5.0, 0.0}}) {
      EXPECT_NEAR(number_at(form, t), value, 1e-12);
      EXPECT_NEAR((number_at(form, t + 1e-6) - value) / 1e-6, (value - number_at(form, t - 1e-6)) / 1e-6, 1e-4) << t;
    }
    EXPECT_NEAR((number_at(form, 1 + 1e-6) - 3) / 1e-6, 0.5, 1e-4);
  }
}

TEST(Keys, NestedSplinesFinish) {
  std::string form = "7";
  for (int depth = 0; depth < 20; ++depth)
    form = fmt::format(R"({{"keys": [[0, {}], [1, 7]], "ease": "spline", "repeat": true}})", form);
  EXPECT_EQ(number_at(form, 0.3), 7);
}

TEST(Keys, OvershootIsClamped) {
  const std::string ease = R"("ease": [0.3, -9, 0.7, -9])";
  const Ball ball = balls_at(one_ball(fmt::format(R"("radius": {{"keys": [[0, 1], [2, 2]], {0}}},
      "scale": {{"keys": [[0, [1, 1]], [2, [2, 1]]], {0}}}, "color": {{"keys": [[0, "red"], [2, "blue"]], {0}}})",
                                                  ease)),
                             1)
                        .at(0);
  EXPECT_EQ(ball.radius, 0);
  EXPECT_GT(ball.scale.x, 0);
  EXPECT_EQ(ball.color, glm::vec4(1, 0, 0, 1));
}

TEST(Colours, VaryPremultiplied) {
  EXPECT_EQ(balls_at(one_ball(R"("color": {"keys": [[0, "red"], [2, "#00f0"]]})"), 1).at(0).color,
            glm::vec4(1, 0, 0, 0.5));
  EXPECT_EQ(balls_at(one_ball(R"("color": [1, 0.5, 0, {"wave": [0, 0.5], "period": 2}])"), 1).at(0).color,
            glm::vec4(1, 0.5, 0, 0.5));
}

TEST(Noise, IsSmoothBoundedAndPeriodic) {
  const Scene scene = scene_from(one_ball(R"("count": 50, "position": {"noise": [[0, 0], [1, 1]], "period": 4})"));
  const auto positions = [&](double t) { return all(&Ball::position, pose_at(scene, t).balls[0]); };
  double low = 1;
  double high = 0;
  for (int step = 0; step < 400; ++step) {
    const double t = step / 100.0;
    const auto now = positions(t);
    const auto before = positions(t - 0.01);
    const auto after = positions(t + 0.01);
    const auto next_round = positions(t + 4);
    ASSERT_NE(now[0].x, now[0].y);
    ASSERT_NE(now[0].x, now[1].x);
    for (std::size_t i = 0; i < now.size(); ++i) {
      ASSERT_TRUE(is_at(next_round[i], now[i]));
      ASSERT_TRUE(is_at((before[i] + after[i]) / 2.0, now[i], 4e-4));
      low = std::min(low, now[i].x);
      high = std::max(high, now[i].x);
    }
  }
  EXPECT_THAT(low, testing::AllOf(testing::Ge(0), testing::Lt(0.1)));
  EXPECT_THAT(high, testing::AllOf(testing::Gt(0.9), testing::Le(1)));
}

TEST(Stage, VariesInEachLayer) {
  const Stage stage = stage_at(scene_from(R"({
    "view": {"center": {"keys": [[0, [0, 0]], [2, [2, 4]]]}},
    "layers": [{"field": {"threshold": {"wave": [1, 3], "period": 2}}, "look": {"outline": {"width": {"wave": [0, 5], "period": 2}}}},
               {"look": {"type": "ramp", "steps": {"keys": [[0, 0], [3, 8]]},
                         "stops": [[{"wave": [0, 9], "period": 2}, "red"], [1, {"wave": ["red", "lime"], "period": 2}]]}}]})"),
                               1);
  EXPECT_EQ(stage.view.center, glm::dvec2(1, 2));
  EXPECT_EQ(stage.layers.at(0).field.threshold, 3);
  EXPECT_EQ(stage.layers.at(0).look.outline.value().width, 5);
  EXPECT_EQ(stage.layers.at(1).field.threshold, 1);
  EXPECT_EQ(stage.layers.at(1).look.steps, 3);
  EXPECT_EQ(stage.layers.at(1).look.stops.at(1).value, 9);
  EXPECT_EQ(stage.layers.at(1).look.stops.at(1).color, Color(0, 1, 0, 1));
}

}  // namespace
}  // namespace metaball::test
