#include "render/user_shader.h"

#include <array>
#include <regex>
#include <sstream>

#include "render/user_globals.h"

namespace metaball {
namespace {

// Added to the user's line numbers to mark them in a driver's log. Mesa often drops the source number of a #line.
// The uniforms are declared on their line 0.
constexpr int line_offset = 100'000;
constexpr std::string_view rename_prefix = "user0x";

/// The names that a renderer's shader declares outside functions. It starts each such declaration in column 1.
std::set<std::string> global_names(const std::string& source) {
  static const std::regex declaration(
      R"(#define (\w+)|HOIST_ARRAY\(\w+, (\w+)|(?:layout\(.*?\) )?(?:\w+ )+(\w+) ?[(\[;={](?: \w+ (\w+))?)");
  std::set<std::string> names;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (!std::regex_search(line, match, declaration, std::regex_constants::match_continuous)) continue;
    for (std::size_t group = 1; group < match.size(); ++group) names.insert(match[group]);
  }
  for (const char* shared : {"Sample", "shade"}) names.erase(shared);
  return names;
}

/// Matches a comment's opening, a #version line or a word. The bound keeps std::regex's recursion shallow.
const std::regex& token_pattern() {
  static const std::regex pattern(R"(//|/\*|#[ \t]{0,80}version[ \w]{0,80}|\w{1,1024})");
  return pattern;
}

}  // namespace

UserShader::UserShader(const Look& look, const std::string& host_source)
    : look_(look), taken_(global_names(host_source)) {}

std::string UserShader::name_in_program(const std::string& name) const {
  return taken_.contains(name) ? std::string(rename_prefix) + name : name;
}

std::string UserShader::text() const {
  const std::string& source = look_.source;
  std::string code;
  std::set<std::string> declared;  // The words between `uniform` and its semicolon.
  std::size_t declaration_end = 0;
  std::size_t at = 0;
  for (std::smatch match;
       std::regex_search(source.begin() + std::ptrdiff_t(at), source.end(), match, token_pattern());) {
    const std::string token = match.str();
    code += match.prefix();
    at += match.position() + token.size();
    if (token.starts_with('/')) {
      const std::size_t end = std::min(source.find(token == "//" ? "\n" : "*/", at), source.size());
      const std::size_t length = std::min(end - at + (token == "//" ? 0 : 2), source.size() - at);
      code += token + source.substr(at, length);
      at += length;
    } else if (!token.starts_with('#')) {
      if (token == "uniform") declaration_end = source.find(';', at);
      if (at <= declaration_end) declared.insert(token);
      code += name_in_program(token);
    }
  }
  code += source.substr(at);

  constexpr std::array types{"float", "vec2", "vec3", "vec4"};
  std::string declarations;
  for (const Uniform& uniform : look_.uniforms)
    if (!declared.contains(uniform.name))
      declarations += fmt::format("uniform {} {}; ", types.at(uniform.components - 1), name_in_program(uniform.name));
  const ResettableCode resettable = with_global_reset(code);
  return fmt::format("#line {}\n{}{}\n{}\n", line_offset, declarations, resettable.preamble, resettable.code);
}

std::string user_shader_mistakes(const Look& look, const std::string& log) {
  // Mesa writes "0:12(5): ", NVIDIA "0(12) : " and AMD "ERROR: 0:12: ".
  const std::regex place(R"((?:ERROR: )?\d+[:(](\d{6,9})(?:\(\d+\)|\) )?: *(?! |warning)(.*))");
  const std::string plain = std::regex_replace(log, std::regex(std::string(rename_prefix)), "");
  std::string located;
  std::string unlocated;
  std::set<std::string> said;  // A global's first value is compiled twice.
  std::istringstream lines(plain);
  for (std::string line; std::getline(lines, line);) {
    if (std::smatch match; std::regex_match(line, match, place)) {
      if (!said.insert(match.str(1) + match.str(2)).second) continue;
      const int number = std::stoi(match[1]) - line_offset;
      located +=
          fmt::format("{}{}:{}: {}", located.empty() ? "" : "\n", look.file,
                      number == 0 ? R"( a name in the look's "uniforms" is one of GLSL's own)" : std::to_string(number),
                      match.str(2));
    } else if (line.find("warning") == std::string::npos) {
      unlocated += ' ' + line;
    }
  }
  if (!located.empty() && look.source.find("shade") != std::string::npos) return located;
  return fmt::format("{}: the shader must define `vec4 shade(Sample s)`; the driver says:{}", look.file,
                     located.empty() ? unlocated : '\n' + located);
}

}  // namespace metaball
