// The smallest changes to a full-size scene that the default tolerance must catch, in each kind of picture.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace metaball {
namespace {

using testing::HasSubstr;

struct Kind {
  const char* name;
  const char* keys;
};

std::ostream& operator<<(std::ostream& stream, const Kind& kind) { return stream << kind.name; }

class SmallChange : public testing::TestWithParam<Kind> {
 protected:
  SmallChange() {
    box.write("s.json", fmt::format(R"({{
      "duration": 0.01, "view": {{"center": [960, 540], "height": 1080}}, {},
      "balls": [{{"radius": 4, "position": [700.3, 500.6], "color": "#c08040"}},
                {{"count": 400, "radius": 4, "position": {{"random": [[0, 0], [1920, 1080]]}}, "color": "#80a0c0"}}]}})",
                                    GetParam().keys));
    box.output_of(check + " --update");
  }

  const std::string check = "metaball check s.json --references r --device software";
  Sandbox box;
};

TEST_P(SmallChange, Fails) {
  for (const char* change : {"radius=0", "position=[701.3,500.6]", "position=[700.3,499.6]", "color=#c09040"}) {
    const CommandResult result = box.run(fmt::format("{} --set 'balls[0].{}'", check, change));
    EXPECT_EQ(result.code, 1) << change << '\n' << result;
    EXPECT_THAT(result.err, testing::ContainsRegex("s/0000.png: failed: .* worst at (69|70)[0-9],5[78][0-9]"));
  }
  EXPECT_EQ(box.run(check).code, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Check, SmallChange,
    testing::Values(Kind{"Antialiased", R"("look": "flat")"}, Kind{"HardEdged", R"("antialias": false)"},
                    Kind{"Transparent", R"("background": "transparent")"}, Kind{"Dithered", R"("dither": true)"},
                    Kind{"Glow",
                         R"("field": {"kernel": "inverse_square"}, "look": {"type": "glow", "color": "balls"})"}),
    testing::PrintToStringParamName());

TEST(Check, FailsASmallChangeInALitScene) {
  const Sandbox box;
  // A pixel is 0.0035 across at the origin.
  box.write("s.json", R"({"size": [640, 360], "duration": 0.01, "camera": {},
      "balls": [{"radius": 0.014, "position": [0, 0, 0], "color": "#c08040"},
                {"count": 100, "radius": 0.014, "position": {"random": [[-1, -0.6, -0.5], [1, 0.6, -0.1]]}}]})");
  const std::string check = "metaball check s.json --references r --device software";
  box.output_of(check + " --update");
  for (const char* change : {"radius=0", "position=[0.0035,0,0]", "color=#c09040"})
    EXPECT_EQ(box.run(fmt::format("{} --set 'balls[0].{}'", check, change)).code, 1) << change;
  EXPECT_EQ(box.run(check).code, 0);
}

TEST(Check, FailsAChangeOnlyInAlphaAndAnotherSize) {
  const Sandbox box;
  box.write("s.json",
            R"({"duration": 0.01, "background": "transparent", "balls": [{"radius": 0.004, "color": "black"}]})");
  const std::string check = "metaball check s.json --references r";
  box.output_of(check + " --update");
  const CommandResult fainter = box.run(check + " --set 'balls[0].color=#000000f0'");
  EXPECT_EQ(fainter.code, 1);
  EXPECT_THAT(fainter.err, HasSubstr("by up to 15 levels"));
  const CommandResult narrower = box.run(check + " --size 1919x1080");
  EXPECT_EQ(narrower.code, 1);
  EXPECT_THAT(narrower.err, HasSubstr("the size is 1919x1080, not 1920x1080"));
}

}  // namespace
}  // namespace metaball
