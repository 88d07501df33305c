#include <gmock/gmock.h>

#include "motion/pose_at.h"
#include "support/scenes.h"

namespace metaball::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Pose pose_with(const std::string& text, std::vector<std::string> set) {
  return pose_at(scene_from(text, {std::move(set)}), 0);
}

Ball ball_with(const std::string& keys, std::vector<std::string> set) {
  return pose_with(one_ball(keys), std::move(set)).balls.at(0).at(0);
}

TEST(Set, ReplacesAddsAndRemoves) {
  const std::string two = R"({"balls": [{"radius": {"wave": [1, 2], "period": 1}}, {"radius": 3}], "seed": 1})";
  const auto radii = [&](std::vector<std::string> set) {
    const Pose pose = pose_with(two, std::move(set));
    std::vector<double> all;
    for (const Ball& ball : pose.balls.at(0)) all.push_back(ball.radius);
    return all;
  };
  EXPECT_THAT(radii({"balls[0].radius=0.2"}), ElementsAre(0.2, 3));
  EXPECT_THAT(radii({"balls[0].radius.wave[0]=5", "balls[1].radius=1", "balls[1].radius = 2"}), ElementsAre(5, 2));
  EXPECT_THAT(radii({"balls[2].radius=4"}), ElementsAre(1, 3, 4));
  EXPECT_THAT(radii({"balls[0]=null", "balls[0].radius=null"}), ElementsAre(0.1));
  EXPECT_THAT(radii({R"(balls=[{"radius": 7}])"}), ElementsAre(7));
  EXPECT_THAT(radii({"layers[0].balls[1].radius.each=[8]"}), ElementsAre(1, 8));
  EXPECT_FALSE(pose_with(two, {"camera.fov=null"}).stage.camera);
}

TEST(Set, MakesMissingObjectsAndExpandsShorthands) {
  const Look look =
      pose_with(R"({"look": "ramp"})", {"look.contours=3", "look.contours.color=#f00"}).stage.layers[0].look;
  EXPECT_EQ(look.type, LookType::Ramp);
  EXPECT_EQ(look.contours.value().count, 3);
  EXPECT_EQ(look.contours.value().color, Color(1, 0, 0, 1));
  EXPECT_EQ(pose_with("{}", {"field.kernel=wyvill"}).stage.layers[0].field.kernel, Kernel::Wyvill);
  EXPECT_EQ(pose_with(R"({"camera": {}, "floor": true})", {"floor.height=2"}).stage.floor.value().height, 2);
  EXPECT_EQ(
      pose_with(R"({"camera": {}, "environment": "studio"})", {"environment.intensity=2"}).stage.environment.intensity,
      2);
  EXPECT_THAT(scene_from(R"({"background": [1, 0, 0]})", {{"background.gradient[1]=blue"}}).picture.background.colors,
              ElementsAre(Color(1, 0, 0, 1), Color(0, 0, 1, 1)));
  EXPECT_EQ(scene_from("{}", {{"background.angle=9"}}).picture.background.angle, 9);
  EXPECT_EQ(scene_from("{}", {{"size[1]=9"}}).picture.width, 1920);
}

TEST(Set, AddsALayerToAPlainScene) {
  const std::string plain = R"({"balls": [{"radius": {"random": [0, 1]}}], "seed": 4, "look": "glow"})";
  const Pose pose = pose_with(plain, {"layers[1].balls[0].radius=2", "layers[0].field.threshold=3"});
  ASSERT_EQ(pose.balls.size(), 2);
  EXPECT_EQ(pose.balls[0].at(0).radius, pose_with(plain, {}).balls[0].at(0).radius);
  EXPECT_EQ(pose.balls[1].at(0).radius, 2);
  EXPECT_EQ(pose.stage.layers[0].look.type, LookType::Glow);
  EXPECT_EQ(pose.stage.layers[0].field.threshold, 3);
  EXPECT_EQ(mistakes_in("{\"balls\": [{\"count\": 0.5}],\n\"fps\": 0}", {{"layers[1]={}"}}),
            "a.json:2:1: fps: must be from 0.001 to 10,000, not 0\n"
            "a.json:1:13: layers[0].balls[0].count: expected a whole number from 0 to 2,000,000, not 0.5");
}

TEST(Set, ReachesComponents) {
  EXPECT_EQ(ball_with("", {"balls[0].position[1]=2"}).position, glm::dvec3(0, 2, 0));
  EXPECT_EQ(ball_with(R"("color": "red")", {"balls[0].color[3]=0.5"}).color, glm::vec4(1, 0, 0, 0.5));
  EXPECT_EQ(ball_with(R"("orbit": {"radius": 1, "phase": 90})", {"balls[0].orbit.radius[0]=5"}).position.y, 1);
  EXPECT_EQ(ball_with(R"("orbit": {"radius": 1})", {"balls[0].orbit[1].radius=2"}).position.x, 3);
  EXPECT_EQ(ball_with(R"("orbit": [{"radius": 1}])", {"balls[0].orbit.radius=2"}).position.x, 2);
}

TEST(Set, IsNamedInItsMistakes) {
  const auto said = [](const std::string& set) { return mistakes_in(one_ball(R"("radius": 1)"), {{"seed=1", set}}); };
  EXPECT_EQ(said("balls[0].raduis=1"),
            R"(--set balls[0].raduis=1: balls[0].raduis: unknown key; did you mean "radius"?)");
  EXPECT_EQ(said("balls[0].radius=-1"), "--set balls[0].radius=-1: balls[0].radius: must be from 0 up, not -1");
  EXPECT_EQ(said("balls[5].radius=1"),
            "--set balls[5].radius=1: balls is a list of 1; items count from 0, and [1] adds one");
  EXPECT_EQ(said("balls.radius=1"), "--set balls.radius=1: balls is a list; name an item, as in balls[0]");
  EXPECT_EQ(said("seed.x=1"), "--set seed.x=1: seed is 1, which has no keys");
  EXPECT_EQ(said("seed[0]=1"), "--set seed[0]=1: seed is 1, not a list");
  EXPECT_EQ(
      said("balls[0].radius=.5"),
      "--set balls[0].radius=.5 (taken as a string, since it isn't JSON: a number needs a digit before its decimal "
      R"(point, as in 0.5): balls[0].radius: expected a number from 0 up, not the string ".5")");
  for (const char* malformed : {"seed", "=1", ".a=1", "a..b=1", "a.=1", "a[=1", "a[-1]=1", "a[0]b=1", "[0]=1"})
    EXPECT_THAT(said(malformed), HasSubstr("expected PATH=VALUE")) << malformed;
  EXPECT_THAT(said("seed=" + std::string(100, '[')), HasSubstr("limit of 64 levels"));
}

TEST(Set, LeavesTheFilesMistakesInTheirPlaces) {
  EXPECT_EQ(mistakes_in("{\"view\": {},\n \"fps\": 0}", {{"view.center=[1, 2]"}}),
            "a.json:2:2: fps: must be from 0.001 to 10,000, not 0");
  EXPECT_EQ(mistakes_in(R"({"fps": 0})", {.fps = "30"}), "");
}

TEST(Flags, SizeNamesKeepTheScenesShape) {
  const auto size = [](const std::string& own, const std::string& flag) {
    const Picture picture = scene_from(R"({"size": )" + own + "}", {.size = flag}).picture;
    return std::pair(picture.width, picture.height);
  };
  EXPECT_EQ(size("[1920, 1080]", "720p"), std::pair(1280, 720));
  EXPECT_EQ(size("[1080, 1920]", "4K"), std::pair(2160, 3840));
  EXPECT_EQ(size("[5, 5]", "8k"), std::pair(4320, 4320));
  EXPECT_EQ(size("[853, 480]", "1080p"), std::pair(1920, 1080));
  EXPECT_EQ(size("[5, 5]", "0641X0010"), std::pair(641, 10));
  EXPECT_THAT(mistakes_in(R"({"size": [400, 100]})", {.size = "8k"}), HasSubstr("limit of 16,384"));
  EXPECT_EQ(mistakes_in("{}", {.size = "16385x1"}), "--size 16385x1: size[0]: must be from 1 to 16,384, not 16,385");
  for (const char* malformed : {"", "640", "640x", "x1", "-1x1", "1x1x1", "480p"})
    EXPECT_THAT(mistakes_in("{}", {.size = malformed}), HasSubstr("expected WIDTHxHEIGHT")) << malformed;
}

TEST(Flags, SetTheTimelineAfterSet) {
  EXPECT_EQ(scene_from("{}", {.set = {"fps=1"}, .fps = "030", .duration = ".5"}).timeline.frames, 15);
  EXPECT_EQ(scene_from("{}", {.fps = "30000/1001"}).timeline.fps, (Rate{30000, 1001}));
  EXPECT_TRUE(scene_from("{}", {.duration = "loop"}).timeline.loops);
  for (const std::string bad : {"nan", "inf", "0", "null", "", "1\""}) {
    EXPECT_THAT(mistakes_in("{}", {.fps = bad}), testing::StartsWith("--fps " + bad + ": fps: "));
    EXPECT_THAT(mistakes_in("{}", {.duration = bad}), testing::StartsWith("--duration " + bad + ": duration: "));
  }
}

}  // namespace
}  // namespace metaball::test
