#include <gmock/gmock.h>

#include <random>

#include "scene/samples.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace metaball::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(Syntax, NamesWhatPeopleType) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\"seed\": 1,\n}", "1:11: trailing comma"},
      {"{\"size\": [1, 2, /* */ ]}", "1:15: trailing comma"},
      {"{“seed”: 1}", "1:2: curly quote"},
      {"{\"seed”: 1,\n\"fps\": 2}", "1:7: curly quote"},
      {"{\"look\": ‘glow’}", "1:10: curly quote"},
      {"{'seed': 1}", "1:2: single quote"},
      {"\xff\xfe{\0}\0"s, "1:1: the file is UTF-16"},
      {"\0{\0}"s, "1:1: the file is UTF-16"},
      {"{\0}\0"s, "1:1: the file is UTF-16"},
      {"{}\n\0junk"s, "2:1: NUL byte"},
      {"{\"description\": \"caf\xe9 x\"}", "1:22: this is not UTF-8"},
      {"{\u00a0}", "1:2: no-break space"},
      {"{seed: 1}", "1:2: a word needs double quotes"},
      {"{\"loop\": True}", "1:10: a word needs double quotes"},
      {"{\"seed\": 1\r\"fps\": 2}", "2:1: a comma is missing"},
      {"{\"balls\": [{} {}]}", "1:15: a comma is missing"},
      {"{\"fps\": .5}", "1:9: a number needs a digit before"},
      {"{\"fps\": 0,5}", "1:10: decimal comma"},
      {"{\"fps\": 030}", "1:9: a number can't start with 0"},
      {"{\"fps\": NaN}", "1:9: NaN is not"},
      {"{\"fps\": 1e999}", "1:9: this number is too large"},
      {"{\"look\": \"glow\n}", "1:10: this string has no closing quote"},
      {R"({"description": "C:\x"})", "1:20: a backslash"},
      {"{} /* open", "1:4: this comment is never closed"},
      {"{\"balls\": [", "1:12: the text ends too soon"},
      {"{}}", "1:3: more text follows"},
      {R"({"seed": 1,, "fps": 2})", "1:12: unexpected ','"},
      {"{\"fps\": 1/3}", "1:10: JSON has no arithmetic"},
      {"{\"fps\": 1%}", "1:10: JSON has no place for \"%\""},
      {"{\"fps\"\uff1a1}", "1:7: JSON has no place for the character U+FF1A"},
      {"{\xa0}", "1:2: JSON has no place for the byte 0xA0, which is not UTF-8"},
      {"{\"fps\" 1}", "1:8: a colon is missing"},
      {"{\"fps\" = 1}", "1:8: a key is followed by a colon"},
      {"{\"fps\": }", "1:9: a value is missing"},
      {R"({"balls": ["radius": 1]})", "1:20: an item with keys needs its own { and }"},
      {"\"balls\": []", "1:8: a scene starts with {"},
      {" // nothing\n", "1:1: the file is empty"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(mistakes_in(text), testing::StartsWith("a.json:" + message)) << text;
}

TEST(Syntax, TakesFilesAsEditorsSaveThem) {
  for (const char* text :
       {"\ufeff{\"duration\": 0.5}", "{\r\n\t\"duration\": 0.5\r\n}\r\n", "{\"duration\":5E-1}// é",
        "/* a */ {// b\n\"duration\" /* c */ : 0.5/**/}", R"({"description": "“//”", "duration": 0.5})"})
    EXPECT_EQ(scene_from(text).timeline.duration, 0.5) << text;
}

TEST(Syntax, DamagedScenesGetAPlaceOrLoad) {
  std::mt19937 random(1);
  constexpr std::string_view junk = "{}[]\",:0-.e/* \n\xe2";
  for (int round = 0; round < 5000; ++round) {
    std::string text(good_scenes[random() % good_scenes.size()]);
    const std::size_t at = random() % text.size();
    text.replace(at, random() % 4, random() % 2, junk[random() % junk.size()]);
    const std::string said = mistakes_in(text);
    EXPECT_TRUE(said.empty() || said.starts_with("a.json:1:") || said.starts_with("a.json:2:")) << text << '\n' << said;
  }
}

TEST(Limits, Nesting) {
  const auto nested = [](int generations, const char* innermost) {
    std::string ball = innermost;
    for (int i = 0; i < generations; ++i) ball = fmt::format(R"("children": [{{{}}}])", ball);
    return one_ball(ball);
  };
  EXPECT_EQ(mistakes_in(nested(30, R"("position": [1, 2])")), "");
  EXPECT_THAT(mistakes_in(nested(31, "")), HasSubstr("limit of 64 levels"));
  EXPECT_EQ(mistakes_in(std::string(1'000'000, '[')), "a.json:1:65: nested deeper than the limit of 64 levels");
}

TEST(Limits, Balls) {
  EXPECT_EQ(mistakes_in(one_ball(R"("count": 2000000)")), "");
  EXPECT_EQ(mistakes_in(one_ball(R"("count": 2000, "children": [{"count": 999}])")), "");
  for (const std::string& text :
       {one_ball(R"("count": 2000001)"), one_ball(R"("count": 1e300)"),
        one_ball(R"("count": 2000, "children": [{"count": 1000}])"),
        one_ball(R"("count": 65536, "children": [{"count": 65536, "children": [{"count": 65536,
                    "children": [{"count": 65536}]}]}])"),
        R"({"balls": [{"count": 2000000}, {}]})"s,
        R"({"layers": [{"balls": [{"count": 2000000}]}, {"balls": [{}]}]})"s}) {
    EXPECT_THAT(mistakes_in(text), HasSubstr("2,000,000")) << text;
    EXPECT_THAT(mistakes_in(text), testing::Not(HasSubstr("\n"))) << text;
  }
}

TEST(Limits, ListedBalls) {
  std::string text = R"({"balls": [{})";
  for (int i = 1; i < 2'000'000; ++i) text += ",{}";
  EXPECT_EQ(mistakes_in(text + "]}"), "");
  EXPECT_THAT(mistakes_in(text + ",{}]}"), HasSubstr("a.json:1:2: more than 2,000,000 items"));
}

TEST(Limits, Frames) {
  EXPECT_EQ(scene_from(R"({"fps": 100, "duration": 100000})").timeline.frames, 10'000'000);
  EXPECT_EQ(mistakes_in(R"({"fps": 100, "duration": 100000.01})"),
            "a.json:1:14: duration: 100000.01 s at 100 fps is 10,000,001 frames, past the limit of 10,000,000");
}

TEST(Limits, FileSize) {
  const Sandbox box;
  box.write("big.json", "");
  std::filesystem::resize_file(box / "big.json", 256 << 20);
  EXPECT_EQ(read_scene_text(box / "big.json").text.size(), 256 << 20);
  std::filesystem::resize_file(box / "big.json", (256 << 20) + 1);
  EXPECT_THAT([&] { read_scene_text(box / "big.json"); },
              testing::ThrowsMessage<InputError>(HasSubstr("limit of 256 MiB")));
}

}  // namespace
}  // namespace metaball::test
