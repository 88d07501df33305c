#include "scene/manual.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "scene/examples.h"
#include "scene/samples.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace metaball::test {
namespace {

/// For each scene, y or n: whether Python's jsonschema finds it valid.
std::string schema_verdicts(const std::vector<std::string_view>& scenes) {
  const Sandbox box;
  box.write("schema.json", scene_schema());
  std::string names;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    box.write(std::to_string(i), scenes[i]);
    names += fmt::format(" {}", i);
  }
  return box.output_of("/usr/bin/python3 \"$SOURCE/tests/scene/validate.py\" schema.json" + names);
}

TEST(Schema, AcceptsGoodScenesAndTheExamples) {
  std::vector<std::string_view> scenes = good_scenes;
  for (const Example& example : examples()) scenes.push_back(example.files.at(example.name + ".json"));
  EXPECT_EQ(schema_verdicts(scenes), std::string(scenes.size(), 'y'));
}

TEST(Schema, RejectsBadScenes) {
  std::vector<std::string_view> scenes(bad_scenes.size());
  std::ranges::transform(bad_scenes, scenes.begin(), &BadScene::text);
  scenes.emplace_back(R"({"look": {"type": "shader", "file": "a", "uniforms": {"a;": 1}}})");
  EXPECT_EQ(schema_verdicts(scenes), std::string(scenes.size(), 'n'));
}

TEST(Reference, IsCurrent) {
  const Sandbox box;
  const std::filesystem::path page = METABALL_SOURCE_DIR "/docs/scene-reference.md";
  if (std::getenv("METABALL_UPDATE_DOCS")) box.write(page, scene_reference());
  EXPECT_EQ(box.read(page), scene_reference()) << "Run this test with METABALL_UPDATE_DOCS=1.";
}

TEST(Manual, ShowsOnlyValidScenes) {
  const Sandbox box;
  box.write("rings.glsl", "");
  const std::string page = box.read(METABALL_SOURCE_DIR "/docs/scenes.md");
  constexpr std::string_view fence = "```json\n";
  int scenes = 0;
  for (std::size_t at = 0; (at = page.find(fence, at)) != std::string::npos; ++scenes) {
    at += fence.size();
    EXPECT_NO_THROW(load_scene({page.substr(at, page.find("```", at) - at), box / "scene.json"}));
  }
  EXPECT_GE(scenes, 5);
}

TEST(Examples, LoadFromTheirOwnFilesAlone) {
  for (const Example& example : examples()) {
    const Sandbox box;
    for (const auto& [name, bytes] : example.files) box.write(name, bytes);
    const Scene scene = load_scene(read_scene_text(box / (example.name + ".json")));
    EXPECT_NE(example.description, "") << example.name;
    EXPECT_EQ(std::set(scene.files.begin(), scene.files.end()).size(), example.files.size()) << example.name;
  }
}

TEST(Examples, AreFoundByName) {
  EXPECT_THAT(find_example("pointers").files,
              testing::ElementsAre(testing::Key("pointers.glsl"), testing::Key("pointers.json")));
  EXPECT_EQ(find_example("glow.json").name, "glow");
  EXPECT_THAT([] { find_example("glwo"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("did you mean \"glow\"?")));
}

}  // namespace
}  // namespace metaball::test
