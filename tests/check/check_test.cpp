#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "compare/png_reader.h"
#include "support/sandbox.h"

namespace metaball {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class CheckCommand : public testing::Test {
 protected:
  CheckCommand() {
    box.write("s.json", R"({"size": [48, 32], "fps": 10, "duration": 1,
                            "balls": [{"color": "#808080", "orbit": {"radius": 0.3, "period": 1}}]})");
  }

  CommandResult check(const std::string& flags = "") const {
    return box.run("metaball check s.json --references r " + flags);
  }

  Sandbox box;
};

TEST_F(CheckCommand, AMissingReferenceFailsAndIsNotWritten) {
  const CommandResult result = check();
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, AllOf(HasSubstr("s/0007.png: missing"), HasSubstr("4 missing"), HasSubstr("--update")));
  EXPECT_THAT(box.files(), ElementsAre("s.json"));
}

TEST_F(CheckCommand, UpdateWritesTheQuartersAsRenderDrawsThem) {
  EXPECT_EQ(check("--update").code, 0);
  EXPECT_THAT(box.files("r"), ElementsAre("s/0000.png", "s/0002.png", "s/0005.png", "s/0007.png"));
  EXPECT_EQ(check("--exact").code, 0);
  EXPECT_EQ(box.run("metaball render s.json --frames 0,2,5,7 -o a/s/####.png; metaball compare --exact r a").code, 0);
  EXPECT_THAT(read_png(box / "r/s/0002.png").text, ElementsAre(testing::Pair("Software", "metaball " METABALL_VERSION),
                                                               testing::Pair("Source", Not(testing::IsEmpty()))));
}

TEST_F(CheckCommand, AShortClipHasFewerReferencesAndFramesPicksOthers) {
  EXPECT_THAT(check("--update --duration 0.2").err, HasSubstr("2 written"));
  EXPECT_THAT(check("--update --frames 1,9").err, AllOf(HasSubstr("1 written, 1 passed"), Not(HasSubstr("orphan"))));
  EXPECT_THAT(box.files("r"), ElementsAre("s/0000.png", "s/0001.png", "s/0009.png"));
}

TEST_F(CheckCommand, UpdateTouchesOnlyWhatFailsAndListsOrphans) {
  box.output_of(R"(metaball check s.json --references r --update --set 'balls[0].color=#818181'; cd r
                   mkdir gone; cp s/0000.png gone; cp s/0000.png s/0002.png; mv s/0005.png s/0006.png
                   truncate -s 60 s/0007.png; touch notes.txt)");
  const std::string within_tolerance = box.read("r/s/0000.png");
  EXPECT_THAT(check().err, AllOf(HasSubstr("cut short"), HasSubstr("2 failed, 1 missing, 1 passed")));

  const CommandResult result = check("--update");
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("s/0002.png: written"), HasSubstr("s/0005.png: written"),
                                HasSubstr("s/0007.png: written"), HasSubstr("r/gone/0000.png: orphan"),
                                HasSubstr("r/s/0006.png: orphan"), Not(HasSubstr("notes"))));
  EXPECT_EQ(box.read("r/s/0000.png"), within_tolerance);
  EXPECT_EQ(box.files("r").size(), 7U);
  EXPECT_EQ(check().code, 0);
}

TEST_F(CheckCommand, ToleranceAndExactMoveTheLimit) {
  check("--update");
  EXPECT_EQ(check("--set 'balls[0].color=#828282'").code, 0);
  EXPECT_EQ(check("--set 'balls[0].color=#818181' --exact").code, 1);
  EXPECT_EQ(check("--set 'balls[0].color=#888888'").code, 1);
  EXPECT_EQ(check("--set 'balls[0].color=#888888' --tolerance 8").code, 0);
}

TEST_F(CheckCommand, JsonHasEachResultInOrderAndASummary) {
  check("--update --frames 0,2");
  std::istringstream lines(check("--json --frames 0,2,3 --set 'balls[0].color=#808090'").out);
  std::vector<nlohmann::json> events;
  for (std::string line; std::getline(lines, line);) events.push_back(nlohmann::json::parse(line));
  ASSERT_EQ(events.size(), 5U);
  EXPECT_EQ(events[1]["reference"], "r/s/0000.png");
  EXPECT_EQ(events[2]["status"], "failed");
  EXPECT_EQ(events[2]["largest"], 16);
  EXPECT_EQ(events[3]["status"], "missing");
  EXPECT_EQ(events[4].dump(), R"({"error":0,"event":"summary","failed":2,"missing":1,"passed":0,"written":0})");
}

TEST_F(CheckCommand, QuietPrintsOnlyFailures) {
  EXPECT_EQ(check("--update --quiet").err, "");
  EXPECT_EQ(check("--frames 0-1 --quiet").err, "s/0001.png: missing: no reference at r/s/0001.png\n");
}

TEST_F(CheckCommand, NamesStayTextInPathsAndReports) {
  box.write(R"(<b>&"#%d.json)", box.read("s.json"));
  box.output_of("metaball check '<'*.json --references '{scene}##' --frames 0 --update --report page --junit j.xml");
  EXPECT_THAT(box.files("{scene}##"), ElementsAre(R"(<b>&"#%d/0000.png)"));
  EXPECT_EQ(box.output_of("xmllint --xpath 'string(//testcase/@name)' j.xml"), "<b>&\"#%d/0000.png\n");
  EXPECT_THAT(box.read("page/index.html"), AllOf(HasSubstr("#%d/0000.png"), Not(HasSubstr("<b>"))));
}

TEST_F(CheckCommand, BadRequestsAreRefusedBeforeAnythingIsWritten) {
  box.write("other/s.json", box.read("s.json"));
  box.write("...json", box.read("s.json"));
  box.write("bad.json", R"({"bals": []})");
  for (const char* flags :
       {"bad.json", "other/s.json", "./...json", "--frames 10", "--tolerance 256", "--tolerance nan", "--tolerance=-1",
        "--exact --tolerance 1", "--junit ./s.json", "--junit - --json"})
    EXPECT_EQ(check(std::string("--update ") + flags).code, 2) << flags;
  EXPECT_EQ(box.run("metaball check s.json").code, 2);
  EXPECT_THAT(box.files(), ElementsAre("...json", "bad.json", "other/s.json", "s.json"));
}

TEST_F(CheckCommand, AFileThatCannotBeWrittenExitsFour) {
  EXPECT_EQ(box.run("metaball check s.json --references s.json/r --update").code, 4);
  EXPECT_EQ(check("--update --junit /dev/full").code, 4);
}

class CompareCommand : public CheckCommand {
 protected:
  CompareCommand() { box.output_of("metaball render s.json --frames 0-2 -o a/#.png; cp -r a b"); }

  CommandResult compare(const std::string& words) const { return box.run("metaball compare " + words); }
};

TEST_F(CompareCommand, TwoFilesNeedNoDevice) {
  EXPECT_EQ(box.run("__EGL_VENDOR_LIBRARY_FILENAMES=none metaball compare a/0.png <(cat b/0.png)").code, 0);
  const CommandResult result = compare("a/0.png b/1.png");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, testing::ContainsRegex("^b/1.png: failed: [0-9]+ pixels differ .* up to 128 levels"));
}

TEST_F(CompareCommand, FoldersArePairedByNameAtAnyDepth) {
  EXPECT_EQ(compare("a b").err, "3 passed\n");
  box.output_of("mkdir b/deep; mv b/0.png b/deep/0.PNG; cp a/1.png b/2.png; touch a/._1.png a/notes.txt");
  const CommandResult result = compare("a b/");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.err, testing::MatchesRegex("0.png: missing: there is no b/0.png\n2.png: failed: [^\n]*\n"
                                                "deep/0.PNG: missing: there is no a/deep/0.PNG\n"
                                                "1 failed, 2 missing, 1 passed\n"));
}

TEST_F(CompareCommand, NothingToCompareIsNoPass) {
  box.output_of("mkdir empty; echo text > b/1.png");
  for (const char* words : {"empty empty", "a b/0.png", "a none", "a/0.png none.png", "a/1.png b/1.png", "a b"})
    EXPECT_EQ(compare(words).code, 2) << words;
  EXPECT_THAT(compare("a b").err, HasSubstr("1 error, 2 passed"));
}

}  // namespace
}  // namespace metaball
