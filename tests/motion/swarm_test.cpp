#include <numeric>

#include "motion/poses.h"

namespace metaball::test {
namespace {

using testing::ElementsAre;

const std::string random_radius = R"("radius": {"random": [0, 1]})";

std::vector<double> radii(const std::string& scene) { return all(&Ball::radius, balls_at(scene)); }

// Stored scenes depend on these values. They must never change.
TEST(Swarm, HashIsPinned) {
  EXPECT_THAT(radii(one_ball(R"("count": 3, )" + random_radius)),
              ElementsAre(0.4808051634083801, 0.23203635783090215, 0.2967833858119887));
  EXPECT_EQ(
      balls_at(one_ball(R"("seed": 42, "position": {"random": [[0, 0], [1, 1]]})", R"("seed": 7)")).at(0).position,
      glm::dvec3(0.8289084930721713, 0.5336568337233993, 0));
  EXPECT_THAT(
      all(&Ball::strength, balls_at(one_ball(R"("count": 8, "strength": {"pick": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]})"))),
      ElementsAre(9, 8, 5, 6, 7, 2, 8, 1));
  EXPECT_EQ(balls_at(one_ball(R"("count": 2, "children": [{"count": 3, "orbit": {)" + random_radius + "}}]"))
                .back()
                .position.x,
            0.343558897399011);
  EXPECT_EQ(pose_at(scene_from(R"({"layers": [{}, )" + one_ball(random_radius) + "]}"), 0).balls.at(1).at(0).radius,
            0.33775334002711765);
  EXPECT_DOUBLE_EQ(number_at(R"({"noise": [0, 1], "period": 4})", 1), 0.6816630366858729);
  EXPECT_DOUBLE_EQ(stage_at(scene_from(R"({"view": {"height": {"noise": [1, 2], "period": 4}}})"), 1).view.height,
                   1.1205074826574795);
}

TEST(Swarm, ValuesSurviveOtherEdits) {
  const std::string swarm = R"("count": 5, )" + random_radius;
  const std::vector<double> five = radii(one_ball(swarm));
  std::vector<double> nine = radii(one_ball(R"("count": 9, )" + random_radius));
  nine.resize(5);
  EXPECT_EQ(nine, five);
  EXPECT_EQ(radii(one_ball(R"("strength": {"random": [0, 1]}, )" + swarm, R"("camera": {})")), five);
  EXPECT_EQ(radii(R"({"layers": [)" + one_ball(swarm) + ", {}]}"), five);
  EXPECT_EQ(radii(R"({"balls": [{"count": 0}, {"seed": 0, )" + swarm + "}]}"), five);
  EXPECT_EQ(balls_at(one_ball(R"("orbit": {)" + random_radius + "}"))[0].position,
            balls_at(one_ball(R"("orbit": [{)" + random_radius + R"(}, {"radius": 0}])"))[0].position);
}

TEST(Swarm, ValuesDifferWhereTheyShould) {
  const std::string ball = "{" + random_radius + "}";
  std::vector<double> values = radii(
      fmt::format(R"({{"balls": [{0}, {0}, {{"count": 2, {1}, "children": [{0}, {0}]}}]}})", ball, random_radius));
  values.push_back(radii(one_ball(random_radius, R"("seed": 1)")).at(0));
  values.push_back(radii(one_ball(random_radius + R"(, "seed": 9)")).at(0));
  values.push_back(number_at(R"({"random": [0, 1]})", 0));
  std::ranges::sort(values);
  EXPECT_EQ(std::ranges::adjacent_find(values), values.end());
}

TEST(Swarm, RandomIsUniformAndIndependent) {
  std::vector<int> cells(1000);
  for (const Ball& ball : balls_at(
           one_ball(R"("count": 100000, "radius": {"random": [0, 10]}, "position": {"random": [[0, 0], [10, 10]]})")))
    ++cells.at(static_cast<int>(ball.radius) * 100 + static_cast<int>(ball.position.x) * 10 +
               static_cast<int>(ball.position.y));
  const double chi_squared = std::accumulate(cells.begin(), cells.end(), 0.0,
                                             [](double sum, int n) { return sum + (n - 100) * (n - 100) / 100.0; });
  EXPECT_NEAR(chi_squared, 999, 4 * std::sqrt(2 * 999));
}

TEST(Swarm, OneNumberOrColourIsOneDraw) {
  for (const Ball& ball : balls_at(one_ball(R"("count": 20, "color": {"random": ["black", [1, 1, 1]]},
                                               "scale": {"random": [1, 2]})"))) {
    EXPECT_EQ(ball.color.r, ball.color.b);
    EXPECT_EQ(ball.scale.x, ball.scale.y);
  }
}

TEST(Swarm, SpreadsTakesTurnsAndStaggers) {
  const std::vector<Ball> ring = balls_at(one_ball(R"("count": 4, "radius": {"each": [1, 2, 3]},
      "orbit": {"radius": 1, "phase": {"spread": [0, 360]}},
      "strength": {"keys": [[0, 0], [4, 4]], "delay": {"spread": [0, 4]}})"),
                                          2);
  EXPECT_THAT(all(&Ball::position, ring),
              ElementsAre(glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0), glm::dvec3(-1, 0, 0), glm::dvec3(0, -1, 0)));
  EXPECT_THAT(all(&Ball::radius, ring), ElementsAre(1, 2, 3, 1));
  EXPECT_THAT(all(&Ball::strength, ring), ElementsAre(2, 1, 0, 0));
}

TEST(Swarm, EachCopyCanHaveItsOwnEase) {
  const auto keys = [](const std::string& ease) {
    return R"({"keys": [[0, 0], [1, 1], [3, 0]], "ease": )" + ease + "}";
  };
  const auto alone = [&](const char* ease) { return number_at(keys(ease), 0.25); };
  EXPECT_THAT(
      all(&Ball::strength, balls_at(one_ball(R"("count": 5, "strength": )" +
                                             keys(R"({"each": ["step", "linear", "out", "spline", [0, 2, 1, 2]]})")),
                                    0.25)),
      ElementsAre(0, 0.25, alone(R"("out")"), alone(R"("spline")"), alone("[0, 2, 1, 2]")));
}

TEST(Swarm, AChildsCountVariesOverItsParentsCopies) {
  const std::string flowers = R"("count": 3, "radius": 9,
      "children": [{"count": {"each": [2, 0, 4]}, "radius": {"spread": [0, 4]}}, {"radius": 7}])";
  EXPECT_THAT(radii(one_ball(flowers)), ElementsAre(9, 0, 2, 7, 9, 7, 9, 0, 1, 2, 3, 7));
  // A copy that isn't made can't keep a loop from closing.
  EXPECT_EQ(
      scene_from(
          one_ball(R"("children": [{"count": {"each": [1, 2]}, "orbit": {"radius": 1, "period": {"each": [2, 3]}}}])",
                   R"("duration": "loop")"))
          .timeline.duration,
      2);
}

TEST(Swarm, RandomCountsAreEquallyLikely) {
  std::vector<int> children;
  for (const double radius :
       radii(one_ball(R"("count": 9000, "radius": 0, "children": [{"count": {"random": [1, 3]}}])")))
    radius == 0 ? children.emplace_back() : ++children.back();
  ASSERT_EQ(children.size(), 9000);
  for (const int count : {1, 2, 3}) EXPECT_NEAR(std::ranges::count(children, count), 3000, 200);
}

}  // namespace
}  // namespace metaball::test
