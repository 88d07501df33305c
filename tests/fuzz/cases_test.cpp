#include <gmock/gmock.h>

#include "fuzz/targets.h"
#include "support/sandbox.h"

namespace metaball::test {
namespace {

void replay(const std::string& name, void (*target)(std::string_view)) {
  const Sandbox box;
  const std::filesystem::path folder = METABALL_SOURCE_DIR "/tests/fuzz/cases/" + name;
  ASSERT_THAT(box.files(folder), testing::Not(testing::IsEmpty()));
  for (const std::string& file : box.files(folder)) EXPECT_NO_THROW(target(box.read(folder / file))) << file;
}

TEST(FuzzCases, Scenes) { replay("scene", fuzz_scene); }
TEST(FuzzCases, Overrides) { replay("set", fuzz_set); }
TEST(FuzzCases, FrameLists) { replay("frames", fuzz_frames); }
TEST(FuzzCases, OutputPatterns) { replay("pattern", fuzz_pattern); }

}  // namespace
}  // namespace metaball::test
