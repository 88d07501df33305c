#pragma once

#include <gmock/gmock.h>

#include "motion/pose_at.h"
#include "support/scenes.h"

namespace metaball::test {

inline std::vector<Ball> balls_at(const std::string& scene, double time = 0) {
  return pose_at(scene_from(scene), time).balls.at(0);
}

/// One member of each ball.
template <class Member>
std::vector<Member> all(Member Ball::*member, const std::vector<Ball>& balls) {
  std::vector<Member> values(balls.size());
  std::ranges::transform(balls, values.begin(), member);
  return values;
}

/// What a number that is written as `form` is at a time.
inline double number_at(const std::string& form, double time, const std::string& scene_keys = "") {
  return balls_at(one_ball(R"("strength": )" + form, scene_keys), time).at(0).strength;
}

inline testing::AssertionResult is_at(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance = 1e-12) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("it is at {}, {}, {}", actual.x, actual.y, actual.z);
}

}  // namespace metaball::test
