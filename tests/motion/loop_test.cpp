#include "motion/poses.h"

namespace metaball::test {
namespace {

using testing::HasSubstr;

constexpr const char* shortest = R"("duration": "loop")";

double period_of(const std::string& keys) { return scene_from(one_ball(keys, shortest)).timeline.duration; }

std::string orbits(const std::string& first, const std::string& second) {
  return fmt::format(R"("orbit": [{{"radius": 1, {}}},{}{{"radius": 1, {}}}])", first, '\n', second);
}

TEST(ShortestLoop, FitsEveryMotion) {
  EXPECT_DOUBLE_EQ(period_of(orbits(R"("period": 4)", R"("period": -6)")), 12);
  EXPECT_DOUBLE_EQ(period_of(orbits(R"("period": 0.7)", R"("period": 0.3)")), 2.1);
  EXPECT_DOUBLE_EQ(period_of(orbits(R"("period": 3600)", R"("period": 0.001)")), 3600);
  EXPECT_NEAR(period_of(orbits(R"("period": 1)", R"("period": 0.3333333)")), 1, 1e-6);
  EXPECT_NEAR(period_of(orbits(R"("speed": [2, 0.4])", R"("speed": 0.7)")), 62.831853, 1e-6);
  EXPECT_EQ(period_of(R"("radius": {"wave": [0, {"noise": [1, 2], "period": 5}], "period": 2},
                         "rotation": {"keys": [[1, 0], [4, 360]], "repeat": true})"),
            30);
  EXPECT_EQ(scene_from(R"({"duration": "loop", "camera": {"orbit": {"radius": 1, "period": 2}},
                           "lights": [{"intensity": {"wave": [0, 1], "period": 3}}]})")
                .timeline.duration,
            6);
}

TEST(ShortestLoop, FitsEveryCopy) {
  EXPECT_EQ(period_of(R"("count": 3, "orbit": {"radius": 1, "period": {"each": [2, 3, 5, 7]}})"), 30);
  EXPECT_EQ(period_of(R"("count": 4, "radius": {"wave": [0, 1], "period": {"spread": [1, 5]}})"), 12);
  EXPECT_EQ(period_of(R"("count": 50, "children": [{"orbit": {"radius": 1, "period": {"pick": [2, 9]}}}])"), 18);
}

TEST(ShortestLoop, IgnoresWhatStandsStill) {
  EXPECT_EQ(period_of(R"("orbit": {"radius": [1, 0], "period": [2, 7]}, "radius": {"wave": [1, 1], "period": 3})"), 2);
  const Scene still =
      scene_from(one_ball(R"("orbit": {"radius": 1, "speed": 0}, "radius": {"keys": [[5, 1]]})", shortest));
  EXPECT_EQ(still.timeline.frames, 1);
  EXPECT_EQ(pose_at(still, 0).progress, 0);
}

TEST(ShortestLoop, WaitsForKeysThatPlayOnce) {
  const std::string pulse = R"("radius": {"keys": [[1, 0], [2, 1], [3, 0]], "delay": {"each": [0, 2]}})";
  EXPECT_EQ(period_of(pulse), 3);
  EXPECT_EQ(period_of(pulse + R"(, "count": 2)"), 5);
  EXPECT_EQ(period_of(pulse + R"(, "orbit": {"radius": 1, "period": 2})"), 4);
}

TEST(ShortestLoop, ChecksWhatCopiesShareOnlyOnce) {
  std::string keys;
  std::string absent;
  for (int key = 0; key < 50'000; ++key) {
    keys += fmt::format("[{}, {}], ", key / 50'000.0, key % 2);
    absent += R"({"count": 0}, )";
  }
  EXPECT_EQ(period_of(fmt::format(R"("count": 500000, "children": [{}{{}}],
                                     "radius": {{"keys": [{}[1, 0]], "delay": {{"each": [0, 2]}}}})",
                                  absent, keys)),
            3);
}

TEST(ShortestLoop, NamesTheMotionsThatDisagree) {
  const std::string keys = R"("radius": {"wave": [0, 1], "period": 0.5}, )" + orbits(R"("period": 1)", R"("speed": 1)");
  const std::string said = mistakes_in(one_ball(keys, shortest));
  EXPECT_THAT(
      said,
      HasSubstr("balls[0].orbit[0]: the loop can't close: a period of 1 s doesn't repeat together with 6.28318531 s"));
  EXPECT_THAT(said, HasSubstr("\na.json:2:1: balls[0].orbit[1]: the loop can't close"));
  EXPECT_THAT(said, HasSubstr(R"("loop": true)"));
  EXPECT_THAT(said, testing::Not(HasSubstr("balls[0].radius")));
  EXPECT_THAT(mistakes_in(one_ball(R"("orbit": {"radius": 1, "period": 3601})", shortest)),
              HasSubstr("within an hour"));
  EXPECT_THAT(
      mistakes_in(one_ball(R"("count": 100000, "orbit": {"radius": 1, "period": {"random": [1, 2]}})", shortest)),
      testing::AllOf(HasSubstr("balls[0].orbit: the loop can't close"), testing::Not(HasSubstr("\n"))));
}

TEST(StretchedLoop, RoundsEachMotionsCycles) {
  const std::string loop = R"("loop": true, "duration": 10)";
  EXPECT_NEAR(number_at(R"({"wave": [0, 1], "period": 3})", 5.0 / 3, loop), 1, 1e-12);
  EXPECT_EQ(number_at(R"({"wave": [0, 1], "period": 99})", 5, loop), 1);
  EXPECT_NEAR(number_at(R"({"keys": [[0, 0], [4.5, 1]], "repeat": true})", 7.5, loop), 0.5, 1e-12);
  EXPECT_TRUE(is_at(balls_at(one_ball(R"("orbit": {"radius": 1, "period": -12})", loop), 2.5)[0].position, {0, -1, 0}));
}

TEST(StretchedLoop, PlaysKeysThatDontRepeatOnceARound) {
  const std::string loop = R"("loop": true, "duration": 10)";
  const std::string pulse = R"({"keys": [[1, 0], [2, 1], [3, 0]], "delay": )";
  EXPECT_EQ(number_at(pulse + "0}", 2, loop), 1);
  EXPECT_EQ(number_at(pulse + "0}", 4, loop), 0);
  EXPECT_EQ(number_at(pulse + "8.5}", 0.5, loop), 1);
  EXPECT_EQ(number_at(R"({"keys": [[0, 0], [10, 1], [20, 0]]})", 5, loop), 1);
}

TEST(Loop, HasNoDuplicateAtTheSeam) {
  const Scene scene =
      scene_from(one_ball(R"("orbit": {"radius": 1, "period": 1.1})", R"("duration": "loop", "fps": 4)"));
  ASSERT_EQ(scene.timeline.frames, 4);
  const auto position = [&](int frame) { return pose_at(scene, scene.timeline.time_of(frame)).balls[0][0].position; };
  EXPECT_TRUE(is_at(position(3), {0, -1, 0}));
  EXPECT_EQ(position(4), position(0));
}

TEST(Loop, ClosesForEveryCopy) {
  const Scene scene = scene_from(one_ball(R"("count": 500,
      "orbit": {"radius": {"wave": [1, 2], "period": {"random": [0.1, 20]}}, "speed": {"random": [[-9, -9], [9, 9]]}},
      "position": {"noise": [[0, 0], [1, 1]], "period": {"random": [1, 9]}, "delay": {"random": [0, 9]}},
      "radius": {"keys": [[0, 0], [{"random": [1, 2]}, 1], [{"random": [2, 9]}, 0]], "delay": {"spread": [0, 9]}},
      "strength": {"keys": [[-1, 0], [{"random": [1, 9]}, 1]], "repeat": true})",
                                          R"("loop": true, "duration": 7.3)"));
  const std::vector<Ball> first = pose_at(scene, 0).balls[0];
  const std::vector<Ball> last = pose_at(scene, scene.timeline.time_of(scene.timeline.frames)).balls[0];
  for (std::size_t i = 0; i < first.size(); ++i) {
    ASSERT_TRUE(is_at(last[i].position, first[i].position));
    ASSERT_NEAR(last[i].radius, first[i].radius, 1e-12);
    ASSERT_NEAR(last[i].strength, first[i].strength, 1e-12);
  }
}

}  // namespace
}  // namespace metaball::test
