// Scenes as people's editors and systems save them.

#include "cli/command_test.h"

namespace metaball {
namespace {

using SavedScene = CommandTest;

TEST_F(SavedScene, RendersTheSameInAnyDressAndLocale) {
  const std::string frames = " --frames 3 --format rgb24 -o -";
  const std::string expected = render("a.json --set 'balls[0].strength=1.5'" + frames);
  output_of(R"(mkdir 'Übung 1'
      { printf '\xef\xbb\xbf// Größe\n'; sed 's|"balls"|/* 球 */ &|' a.json; } | sed 's/$/\r/' >'Übung 1/球.JSON'
      localedef -i de_DE -f ISO-8859-1 ./comma)");
  const std::string german = "export LOCPATH=$PWD LC_ALL=comma; ";
  ASSERT_EQ(output_of(german + "env printf %.1f 1"), "1,0");
  for (const std::string& locale : {german, std::string("export LC_ALL=C; "), std::string("export LC_ALL=C.UTF-8; ")}) {
    const std::string scene = " */*.JSON --set 'balls[0].strength=1.5'";
    EXPECT_TRUE(output_of(fmt::format("{}metaball render{}{}", locale, scene, frames)) == expected) << locale;
    EXPECT_THAT(output_of(fmt::format("{}metaball inspect{}", locale, scene)),
                testing::HasSubstr(R"("strength": 1.5,)"));
  }
}

TEST_F(SavedScene, IsRefusedWithItsCause) {
  output_of(
      R"(iconv -t UTF-16 a.json >wide.json; sed 's/"fps"/“fps”/' a.json >curly.json; sed 's/]}$/],}/' a.json >comma.json)");
  expect_refusal("render wide.json", "wide.json:1:1: the file is UTF-16");
  expect_refusal("render curly.json", "curly.json:1:20: curly quote");
  expect_refusal("render comma.json", "trailing comma");
}

}  // namespace
}  // namespace metaball
