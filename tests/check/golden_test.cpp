// The gallery against tests/references. After a change that is meant to show, remake them:
//   scripts/golden --update --device software

#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace metaball {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string golden = R"(METABALL=metaball "$SOURCE"/scripts/golden --device software)";

TEST(Golden, TheGalleryMatchesItsReferences) {
  const CommandResult result = Sandbox().run(golden);
  EXPECT_EQ(result.code, 0) << result;
}

TEST(Golden, TheGalleryMatchesUnderAnotherCodePath) {
  // The cache would serve code that was compiled for the usual width.
  const CommandResult result = Sandbox().run("LP_NATIVE_VECTOR_WIDTH=128 MESA_SHADER_CACHE_DISABLE=true " + golden);
  EXPECT_EQ(result.code, 0) << result;
  EXPECT_THAT(result.err, HasSubstr("128 bits"));
}

TEST(Golden, EveryReferenceHasItsScene) {
  for (const auto& folder : std::filesystem::directory_iterator(METABALL_SOURCE_DIR "/tests/references")) {
    const std::string name = folder.path().filename();
    EXPECT_TRUE(std::filesystem::exists(METABALL_SOURCE_DIR "/scenes/" + name + ".json")) << name;
  }
}

/// A checkout whose gallery is one short scene.
class GpuCheck : public testing::Test {
 protected:
  GpuCheck() {
    box.write("scenes/dot.json", R"({"size": [64, 36], "duration": 5, "balls": [{"radius": 0.2}]})");
    box.output_of(R"(mkdir scripts; cp "$SOURCE"/scripts/{golden,gpu-check} scripts
                     METABALL=metaball scripts/golden --update --device software)");
  }

  Sandbox box;
};

TEST_F(GpuCheck, ChecksTheGalleryAndTimesIt) {
  const CommandResult result = box.run("METABALL_DEVICE=software scripts/gpu-check metaball");
  EXPECT_EQ(result.code, 0) << result;
  EXPECT_THAT(result.err, HasSubstr("4 passed"));
  EXPECT_THAT(result.out, AllOf(testing::ContainsRegex("\ndot: 3 frames in .* fps"), HasSubstr("Time in each stage")));
  EXPECT_THAT(box.files("build/gpu-check"), testing::ElementsAre("index.html", "junit.xml"));
}

TEST_F(GpuCheck, FailsWhenAPictureDiffersButStillTimes) {
  const CommandResult result =
      box.run("sed -i s/0.2/0.21/ scenes/dot.json; METABALL_DEVICE=software scripts/gpu-check metaball");
  EXPECT_EQ(result.code, 1) << result;
  EXPECT_THAT(result.out, HasSubstr("fps"));
}

TEST_F(GpuCheck, StopsWhenTheDeviceIsNotThere) {
  const CommandResult result = box.run("METABALL_DEVICE=99 scripts/gpu-check metaball");
  EXPECT_EQ(result.code, 3) << result;
  EXPECT_THAT(result.out, Not(HasSubstr("fps")));
}

}  // namespace
}  // namespace metaball
