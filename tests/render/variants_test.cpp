// Every shader against glslang, Khronos's reference compiler, which refuses some of what Mesa lets through.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <regex>
#include <set>

#include "render/programs.h"
#include "support/sandbox.h"

namespace metaball::test {
namespace {

/// The values that the renderer gives a macro.
std::vector<int> values_of(const std::string& macro) {
  const std::map<std::string, std::vector<int>> others{
      {"BACKGROUND_COLORS", {1, 2, 5}},      {"BITS", {8, 10, 16, 32}},      {"BLOCK_ROWS", {2, 8}},
      {"EDGE_SAMPLES", {0, 2, 8, 21}},       {"FAR_CHANNELS", {0, 1, 6}},    {"KERNEL", {0, 1, 2, 3, 4, 5}},
      {"KERNELS", {1, 2, 4, 8, 16, 32, 63}}, {"LAYOUT", {0, 1, 2, 3, 4, 5}}, {"LOOK", {0, 1, 2, 3, 7}},
      {"LOOKS", {1, 16, 32, 64, 128, 241}},  {"STOPS", {1, 2, 7}},           {"TEAM", {1, 8, 64, 1024}},
  };
  const auto found = others.find(macro);
  return found == others.end() ? std::vector{0, 1} : found->second;
}

/// Sets the macros that the renderer derives from others.
void make_consistent(Defines& defines) {
  const auto imply = [&](const char* cause, const char* effect) {
    if (defines.contains(cause) && defines.at(cause)) defines[effect] = 1;
  };
  imply("WEIGHTED", "COLORED");
  imply("BOXES", "SHAPES");
}

/// The macros that a shader uses and doesn't define.
std::set<std::string> switches_of(const std::string& entry) {
  const std::regex word(R"(//.*|#define (\w+)|\b[A-Z][A-Z_0-9]+\b)");
  const std::string source = shader_source(entry, {});
  std::set<std::string> used;
  std::set<std::string> defined;
  for (std::sregex_iterator match(source.begin(), source.end(), word); match != std::sregex_iterator(); ++match) {
    if ((*match)[1].matched)
      defined.insert((*match)[1]);
    else if (!match->str().starts_with("//"))
      used.insert(match->str());
  }
  std::erase_if(used, [&](const std::string& macro) { return defined.contains(macro); });
  return used;
}

/// There are millions of variants. These hold every pair of values that any two macros can have.
std::set<Defines> variants_of(const std::set<std::string>& switches) {
  std::set<Defines> variants;
  std::set<std::pair<Defines::value_type, Defines::value_type>> pairs;
  std::mt19937 engine(1);
  for (int draw = 0; draw < 1000; ++draw) {
    Defines defines;
    for (const std::string& macro : switches) defines[macro] = values_of(macro)[engine() % values_of(macro).size()];
    make_consistent(defines);
    bool is_new = variants.empty();
    for (auto first = defines.begin(); first != defines.end(); ++first)
      for (auto second = first; second != defines.end(); ++second) is_new |= pairs.emplace(*first, *second).second;
    if (is_new) variants.insert(defines);
  }
  return variants;
}

TEST(Shaders, GlslangAcceptsTheirVariants) {
  const Sandbox sandbox;
  std::istringstream entries(sandbox.output_of("cd \"$SOURCE/shaders\" && find * -name '*.comp'"));
  int count = 0;
  for (std::string entry; std::getline(entries, entry);) {
    for (const Defines& defines : variants_of(switches_of(entry))) {
      std::string name = entry;
      std::ranges::replace(name, '/', '-');
      sandbox.write(fmt::format("{}-{}", ++count, name), shader_source(entry, defines));
    }
  }
  EXPECT_GT(count, 100);
  const CommandResult result = sandbox.run(
      "glslangValidator *.comp > log || echo refused; awk '/comp$/ { file = $0 } /^(ERROR|WARNING)/ { print file, $0 "
      "}' log");
  EXPECT_TRUE(result.out.empty()) << result.out.substr(0, 4000);
}

}  // namespace
}  // namespace metaball::test
