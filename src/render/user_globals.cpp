#include "render/user_globals.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>
#include <vector>

namespace metaball {
namespace {

constexpr std::size_t npos = std::string::npos;
constexpr char directive = '\1';

/// The same text with spaces for comments and line ends, and a `directive` for each character of the preprocessor's.
std::string blanked(std::string code) {
  for (std::size_t at = 0; (at = code.find_first_of("/#", at)) != npos; ++at) {
    const std::string_view rest = std::string_view(code).substr(at);
    std::size_t length = 0;
    if (rest.starts_with("/*")) {
      length = std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    } else if (rest.starts_with("//") || rest.starts_with('#')) {
      for (bool goes_on = true; length < rest.size() && (goes_on || rest[length] != '\n'); ++length)
        if (rest[length] != '\r') goes_on = rest[length] == '\\';
    }
    const char blank = rest.starts_with('#') ? directive : ' ';
    code.replace(at, length, length, blank);
  }
  std::ranges::replace_if(
      code, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  return code;
}

/// Where the text has one of `marks` outside any brackets, counting a closing bracket as outside.
std::vector<std::size_t> outermost(std::string_view text, std::string_view marks) {
  std::vector<std::size_t> places;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (depth == 0 && marks.find(c) != npos) places.push_back(at);
  }
  return places;
}

/// Drops the blanks and directives before a statement.
std::string_view trimmed(std::string_view statement) {
  return statement.substr(std::min(statement.find_first_not_of(std::string{' ', directive}), statement.size()));
}

/// The macros that may make a variable read-only.
std::set<std::string> qualifying_macros(const std::string& code) {
  static const std::regex pattern(R"(define[ \t]{1,80}(\w{1,256}).{0,256}\b(const|uniform)\b)");
  std::set<std::string> names;
  for (std::sregex_iterator match(code.begin(), code.end(), pattern), end; match != end; ++match)
    names.insert(match->str(1));
  return names;
}

/// The code that resets the variables which a statement declares. Empty if it declares none that can change.
std::string resets_for(std::string_view statement, const std::set<std::string>& qualifiers) {
  // Bounds keep std::regex's recursion shallow. A type after `const` or `uniform` doesn't match.
  static const std::regex type_pattern(R"((?:(?:highp|mediump|lowp) {1,80})?(\w{1,256}\b(?: {0,80}\[\w{0,80}\])?))");
  static const std::regex declarator(R"( {0,9999}(\w{1,256})((?: {0,80}\[[^\]]{0,80}\]){0,8}) {0,999}(=|$))");
  static const std::regex has_zero(R"(float|double|u?int|bool|[biud]?vec\d|d?mat\d(x\d)?)");
  const auto starts = [](std::string_view text, std::cmatch& match, const std::regex& pattern) {
    return std::regex_search(text.data(), text.data() + text.size(), match, pattern,
                             std::regex_constants::match_continuous);
  };

  std::cmatch match;
  if (statement.find(directive) != npos || !starts(statement, match, type_pattern)) return "";
  const std::string type = match.str(1);
  if (qualifiers.contains(type)) return "";
  statement.remove_prefix(match.length());

  std::vector<std::size_t> ends = outermost(statement, ",");
  ends.push_back(statement.size());
  std::string resets;
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    const std::string_view part = statement.substr(begin, end - begin);
    begin = end + 1;
    if (!starts(part, match, declarator)) return "";
    if (match.length(3) > 0)
      resets += fmt::format("{{ {} user0xfirst{} = {}; {} = user0xfirst; }} ", type, match.str(2),
                            part.substr(match.length()), match.str(1));
    else if (match.length(2) == 0 && std::regex_match(type, has_zero))  // As in WebGL, and so on Shadertoy.
      resets += fmt::format("{} = {}(0); ", match.str(1), type);
  }
  return resets;
}

}  // namespace

// Each declaration is followed by a function that resets it. Where an #if leaves both out, the call goes to an empty
// overload.
ResettableCode with_global_reset(const std::string& code) {
  const std::string plain = blanked(code);
  const std::set<std::string> qualifiers = qualifying_macros(code);
  std::string structure;  // The name of one that has just been defined, and may have variables before its semicolon.
  std::string overloads;
  std::string calls;
  std::string result;
  std::size_t copied = 0;
  std::size_t begin = 0;
  for (const std::size_t end : outermost(plain, ";}")) {
    const std::string_view statement = trimmed(std::string_view(plain).substr(begin, end - begin));
    if (plain[end] == '}' && !outermost(statement, "=").empty()) continue;  // A list of first values.
    begin = end + 1;
    const std::string resets = plain[end] == ';' ? resets_for(structure + std::string(statement), qualifiers) : "";
    structure = statement.starts_with("struct ")
                    ? std::string(trimmed(statement.substr(0, statement.find('{')).substr(7))) + ' '
                    : "";
    if (resets.empty()) continue;
    result += fmt::format("{} void user0x{}(int user0x) {{ {}}}", code.substr(copied, begin - copied), end, resets);
    overloads += fmt::format("void user0x{}(float user0x) {{}} ", end);
    calls += fmt::format("user0x{}(0); ", end);
    copied = begin;
  }
  // With nothing after the user's last line, a missing } is reported as such.
  if (calls.empty() || std::ranges::count(plain, '{') != std::ranges::count(plain, '}'))
    return {"void reset_globals() {}", code};
  return {overloads, fmt::format("{}{}\nvoid reset_globals() {{ {}}}", result, code.substr(copied), calls)};
}

}  // namespace metaball
