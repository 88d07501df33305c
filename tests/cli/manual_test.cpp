// The manual, the man page and shell completion, against the program.

#include <sstream>

#include "cli/command_test.h"

namespace metaball {
namespace {

using testing::HasSubstr;

/// Stands in for the program, and makes its pictures small.
constexpr const char* shrinking_wrapper = R"sh(#!/usr/bin/env bash
if [[ $1 != render && $1 != check || " $* " == *' --help '* ]]; then exec "$REAL_METABALL" "$@"; fi
words=()
while (($#)); do
  if [[ $1 == --size ]]; then shift; else words+=("$1"); fi
  shift
done
exec "$REAL_METABALL" "${words[@]}" --size 96x54
)sh";

class Manual : public CommandTest {
 protected:
  /// Follows a page from top to bottom. A json or glsl block that starts with `// NAME` is saved under that name, and
  /// each sh block is run, apart from its lines that fetch, build or install. Returns the number of blocks run.
  int follow(const std::string& page) {
    write("build/metaball", shrinking_wrapper);
    output_of(R"(chmod +x build/metaball; cp -r "$SOURCE/scenes" .; rm a.json)");
    std::istringstream lines(read(METABALL_SOURCE_DIR "/" + page));
    int blocks_run = 0;
    for (std::string fence; std::getline(lines, fence);) {
      if (!fence.starts_with("```")) continue;
      std::string block;
      for (std::string line; std::getline(lines, line) && line != "```";) {
        if (fence != "```sh" || !sets_up(line)) block += line + '\n';
      }
      if (fence == "```sh") {
        output_of("export REAL_METABALL=$(command -v metaball) PATH=$PWD/build:$PATH\n" + block);
        ++blocks_run;
      } else if ((fence == "```json" || fence == "```glsl") && block.starts_with("// ")) {
        write(block.substr(3, block.find('\n') - 3), block);
      }
    }
    return blocks_run;
  }

  static bool sets_up(const std::string& line) {
    return line.starts_with("scripts/") || line.starts_with("git ") || line.starts_with("cd ") ||
           line.starts_with("sudo ");
  }

  /// What bash offers for the last of these words.
  std::string completions(const std::string& words) const {
    return output_of(fmt::format(R"sh(source <(metaball generate bash); compopt() {{ echo files; }}
        COMP_WORDS=(metaball {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        {{ _metaball metaball "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}"; }} | xargs)sh",
                                 words));
  }
};

TEST_F(Manual, TheReadmeWorks) { EXPECT_GT(follow("README.md"), 0); }
TEST_F(Manual, TheTutorialWorks) { EXPECT_GT(follow("docs/tutorial.md"), 3); }
TEST_F(Manual, TheRecipesWork) { EXPECT_GT(follow("docs/recipes.md"), 3); }
TEST_F(Manual, ThePageOn3DWorks) { EXPECT_GT(follow("docs/3d.md"), 1); }

TEST_F(Manual, TheFarmPageWorksWithGnuParallel) {
  EXPECT_GT(follow("docs/farms.md"), 1);
  EXPECT_EQ(probe("glow.mp4", "stream=nb_read_frames"), "600\n");
  EXPECT_EQ(files("frames").size(), 600);
}

TEST_F(Manual, EveryCommandAndFlagIsInTheReferenceAndTheManPage) {
  std::istringstream words(output_of(R"sh(for command in $(metaball --help | grep -oP '^  \K[a-z]+(?=  )'); do
      echo "$command"; metaball "$command" --help | grep -o -- '--[a-z-]*' || true
    done | sort -u)sh"));
  const std::string reference = read(METABALL_SOURCE_DIR "/docs/commands.md");
  const std::string man_page = output_of(R"(metaball generate man | tr -d '\\')");
  int count = 0;
  for (std::string word; words >> word; ++count) {
    EXPECT_THAT(reference, HasSubstr('`' + word));
    EXPECT_THAT(man_page, HasSubstr(word));
  }
  EXPECT_GT(count, 25);
}

TEST_F(Manual, BashCompletesCommandsFlagsAndValues) {
  EXPECT_EQ(completions("ren"), "render\n");
  EXPECT_EQ(completions("render a.json --qu"), "--quality --quiet\n");
  EXPECT_EQ(completions("render --quality dr"), "draft\n");
  EXPECT_EQ(completions("render --quality = dr"), "draft\n");  // As bash splits --quality=dr.
  EXPECT_EQ(completions("render --time ''"), "\n");
  EXPECT_EQ(completions("render -o ''"), "files\n");
  EXPECT_EQ(completions("render --quiet ''"), "files\n");
  EXPECT_EQ(completions("examples poi"), "pointers\n");
}

}  // namespace
}  // namespace metaball
