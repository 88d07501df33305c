#include <gmock/gmock.h>

#include "motion/pose_at.h"
#include "scene/samples.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace metaball::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Look look_of(const std::string& text) { return stage_at(scene_from(text), 0).layers.at(0).look; }

TEST(Reader, GivesTheFormatsDefaults) {
  const Scene scene = scene_from(one_ball(""));
  EXPECT_EQ(scene.name, "a");
  EXPECT_EQ(scene.picture.width, 1920);
  EXPECT_EQ(scene.picture.height, 1080);
  EXPECT_EQ(scene.timeline.frames, 300);
  EXPECT_THAT(scene.picture.background.colors, ElementsAre(Color(0, 0, 0, 1)));
  const Pose pose = pose_at(scene, 0);
  EXPECT_EQ(pose.stage.layers.at(0).field.kernel, Kernel::Sextic);
  EXPECT_EQ(pose.stage.layers.at(0).look.type, LookType::Flat);
  EXPECT_EQ(pose.balls.at(0).at(0).radius, 0.1);
  EXPECT_EQ(pose.balls.at(0).at(0).color, glm::vec4(1));
  EXPECT_EQ(look_of(R"({"camera": {}})").type, LookType::Surface);
}

TEST(Reader, AcceptsGoodScenes) {
  for (const std::string_view text : good_scenes) EXPECT_EQ(mistakes_in(std::string(text)), "") << text;
}

TEST(Reader, NamesThePathAndTheCure) {
  for (const auto* scenes : {&bad_scenes, &subtly_bad_scenes}) {
    for (const BadScene& scene : *scenes) {
      const std::string said = mistakes_in(std::string(scene.text));
      EXPECT_EQ(said.substr(said.find(' ') + 1), scene.message) << scene.text;
    }
  }
}

TEST(Reader, ReportsEveryMistakeInOrderWithItsPlace) {
  EXPECT_EQ(mistakes_in("\ufeff{\"loop\": true, \"fps\": 1e5, // 1\r\n"
                        "  \"balls\": [{\"radius\": {\"keys\": [[0, 0], [1, 1]]}},\r\n"
                        "    /* é */ {\"raduis\": 1/**/, \"position\": [1 ,\t\"x\"]}, 7]}"),
            "a.json:1:16: fps: must be from 0.001 to 10,000, not 100,000\n"
            "a.json:2:14: balls[0].radius: in a loop, keys must end at the value that they began with; "
            "add such a key, or \"repeat\": true\n"
            "a.json:3:14: balls[1].raduis: unknown key; did you mean \"radius\"?\n"
            "a.json:3:48: balls[1].position[1]: expected a number, not the string \"x\"\n"
            "a.json:3:55: balls[2]: expected an object, not 7; write {\"position\": ...}");
}

TEST(Reader, StopsAfterAThousandMistakes) {
  std::string balls;
  for (int i = 0; i < 1500; ++i) balls += R"({"radius": -1},)";
  EXPECT_THAT(
      mistakes_in(R"({"balls": [)" + balls + "{}]}"),
      testing::EndsWith("balls[999].radius: must be from 0 up, not -1\nthere are more mistakes than these 1000"));
}

TEST(Reader, TakesEverySpellingOfAColour) {
  for (const char* text :
       {R"("#F60")", R"("#f60f")", R"("#FF6600")", R"("#ff6600Ff")", "[1, 0.4, 0]", "[1, 0.4, 0, 1]"})
    EXPECT_EQ(look_of(fmt::format(R"({{"look": {{"color": {}}}}})", text)).color, Color(1, 0.4, 0, 1)) << text;
  EXPECT_EQ(look_of(R"({"look": {"color": "RebeccaPurple"}})").color, Color(0.4, 0.2, 0.6, 1));
  EXPECT_FALSE(scene_from(R"({"background": "transparent"})").picture.background.opaque());
}

TEST(Reader, ExpandsShorthands) {
  EXPECT_EQ(look_of(R"({"look": "glow"})").color, Color(1, 0, 0, 1));
  EXPECT_EQ(look_of(R"({"look": {"color": "balls", "type": "glow"}})").color, std::nullopt);
  EXPECT_EQ(look_of(R"({"look": {"type": "ramp", "contours": 7}})").contours.value().count, 7);
  EXPECT_TRUE(look_of(R"({"look": {"type": "ramp", "contours": true}})").contours);
  EXPECT_FALSE(look_of(R"({"look": {"type": "ramp", "contours": false}})").contours);
  EXPECT_EQ(look_of(R"({"look": {"type": "liquid", "shadow": false}})").shadow.color.a, 0);
  EXPECT_TRUE(stage_at(scene_from(R"({"camera": {}, "floor": true})"), 0).floor);
  EXPECT_FALSE(stage_at(scene_from(R"({"camera": {}, "floor": false})"), 0).floor);
}

TEST(Reader, MakesExactRates) {
  const auto rate = [](const char* fps) { return scene_from(fmt::format(R"({{"fps": {}}})", fps)).timeline.fps; };
  EXPECT_EQ(rate("23.976"), (Rate{24000, 1001}));
  EXPECT_EQ(rate("29.97"), (Rate{30000, 1001}));
  EXPECT_EQ(rate("59.94"), (Rate{60000, 1001}));
  EXPECT_EQ(rate("29.97002997002997"), (Rate{30000, 1001}));
  EXPECT_EQ(rate("12.5"), (Rate{25, 2}));
  EXPECT_EQ(rate(R"("60/2")"), (Rate{30, 1}));
  EXPECT_THAT(mistakes_in(R"({"fps": "30/0"})"), HasSubstr("30000/1001"));
}

TEST(Reader, CountsFrames) {
  EXPECT_EQ(scene_from(R"({"duration": 0.29, "fps": 100})").timeline.frames, 29);
  EXPECT_EQ(scene_from(R"({"duration": 0.001})").timeline.frames, 1);
  EXPECT_EQ(scene_from(R"({"duration": 2000, "fps": 29.97})").timeline.time_of(30000), 1001);
}

class SceneFiles : public testing::Test {
 protected:
  static std::string shader_scene(const std::string& uniforms = "{}") {
    return R"({"look": {"type": "shader", "file": "ü.glsl", "uniforms": )" + uniforms + "}}";
  }

  Scene load(const std::string& text, const Overrides& overrides = {}) {
    box.write("sub/sçene.json", text);
    return load_scene(read_scene_text(box / "sub/sçene.json"), overrides);
  }

  void expect_refusal(const std::string& text, const std::string& message) {
    EXPECT_THAT([&] { load(text); }, testing::ThrowsMessage<InputError>(HasSubstr(message))) << text;
  }

  Sandbox box;
};

TEST_F(SceneFiles, AreFoundBesideTheScene) {
  box.write("sub/ü.glsl", "\ufeffcode");
  const Scene scene = load(shader_scene());
  EXPECT_EQ(scene.name, "sçene");
  EXPECT_THAT(scene.files, ElementsAre(box / "sub/sçene.json", box / "sub/ü.glsl"));
  EXPECT_EQ(stage_at(scene, 0).layers[0].look.source, "code");
}

TEST_F(SceneFiles, ChangeTheDigest) {
  box.write("sub/ü.glsl", "one");
  const std::string digest = load(shader_scene()).digest;
  EXPECT_EQ(load(shader_scene()).digest, digest);
  EXPECT_NE(load(shader_scene(R"({"a": 1})")).digest, digest);
  EXPECT_NE(load(shader_scene(), {.set = {"seed=1"}}).digest, digest);
  EXPECT_NE(load(shader_scene(), {.fps = "2"}).digest, load(shader_scene(), {.duration = "2"}).digest);
  box.write("sub/ü.glsl", "two");
  EXPECT_NE(load(shader_scene()).digest, digest);
}

TEST_F(SceneFiles, MustBeWhatTheyClaim) {
  expect_refusal(shader_scene(), "look.file: cannot read");
  box.write("sub/ü.glsl", std::string("\xff\xfev\0", 4));
  expect_refusal(shader_scene(), "UTF-16");
  box.write("sub/sky.hdr", "\x89PNG");
  expect_refusal(R"({"camera": {}, "environment": "sky.hdr"})", "not a Radiance .hdr");
  expect_refusal(R"({"camera": {}, "environment": "."})", "Is a directory");
  expect_refusal(R"({"camera": {}, "environment": "sky.hdr\u0000x"})", "expected the name of a file");
  box.write("sub/sky.hdr", "#?RADIANCE\n");
  EXPECT_EQ(stage_at(load(R"({"camera": {}, "environment": "sky.hdr"})"), 0).environment.file, box / "sub/sky.hdr");
}

TEST_F(SceneFiles, UniformsTakeTheTypeOfTheirValue) {
  box.write("sub/ü.glsl", "");
  const Scene scene = load(shader_scene(R"({"a": 2, "b": [1, {"wave": [0, 4], "period": 2}], "c": "#ff000080",
                                            "d": {"keys": [[0, [0, 0, 0]], [2, [2, 4, 6]]]}})"));
  const auto is = [](const char* name, int components, glm::dvec4 value) {
    return testing::FieldsAre(name, components, value);
  };
  EXPECT_THAT(stage_at(scene, 1).layers[0].look.uniforms,
              ElementsAre(is("a", 1, {2, 0, 0, 0}), is("b", 2, {1, 4, 0, 0}), is("c", 4, {1, 0, 0, 128 / 255.0}),
                          is("d", 3, {1, 2, 3, 0})));
}

TEST_F(SceneFiles, UniformNamesAreNeverCode) {
  box.write("sub/ü.glsl", "");
  for (const char* name : {"", "a; float b", "1a", "gl_a", "a__b", "é", "a\\n"})
    expect_refusal(shader_scene(fmt::format(R"({{"{}": 1}})", name)), "a uniform needs a GLSL name");
  expect_refusal(shader_scene(R"({"a": 1, "a": 2})"), "repeated key");
}

}  // namespace
}  // namespace metaball::test
