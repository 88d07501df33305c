#include "scene/json/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/words.h"

namespace metaball {
namespace {

constexpr std::size_t npos = std::string_view::npos;

struct Slip {
  std::string_view start;
  std::string_view message;
};

constexpr std::string_view curly_quote = "curly quote; JSON needs straight double quotes (\")";
constexpr auto curly_quotes = std::to_array<std::string_view>({"“", "”", "„", "‘", "’"});

/// Tokens that people type, or that their editors type for them, which JSON doesn't have.
constexpr auto slips = std::to_array<Slip>({
    {"'", "single quote; JSON needs double quotes (\")"},
    {"\u00a0", "no-break space (U+00A0); replace it with a plain space"},
    {"\u200b", "invisible zero-width space (U+200B); delete it"},
    {"\ufeff", "byte-order mark (U+FEFF) inside the text; delete it"},
    {"\u2212", "typographic minus sign (U+2212); use -"},
    {"\u2013", "dash (U+2013); use -"},
    {"#", "a colour needs double quotes, and a comment starts with //"},
    {"/*", "this comment is never closed with */"},
    {"/", "JSON has no arithmetic, and a comment starts with //"},
    {"*", "JSON has no arithmetic; write the result"},
    {"(", "a list is written in [ ]"},
    {"=", "a key is followed by a colon"},
    {";", "items are separated by commas"},
    {".", "a number needs a digit before its decimal point, as in 0.5"},
    {"-.", "a number needs a digit before its decimal point, as in -0.5"},
    {"+", "a number can't start with +"},
    {"NaN", "NaN is not a number that JSON has"},
    {"Infinity", "Infinity is not a number that JSON has"},
    {"-Infinity", "-Infinity is not a number that JSON has"},
    {"```", "Markdown code fence; delete this line"},
});

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool continues_character(char c) { return (c & 0xc0) == 0x80; }

std::size_t skip_space(std::string_view text, std::size_t offset) {
  while ((offset = text.find_first_not_of(" \t\r\n", offset)) != npos) {
    const std::string_view rest = text.substr(offset);
    if (rest.starts_with("//"))
      offset = text.find_first_of("\r\n", offset);
    else if (rest.starts_with("/*") && rest.find("*/", 2) != npos)
      offset += rest.find("*/", 2) + 2;
    else
      return offset;
  }
  return text.size();
}

/// nlohmann's reason, without the exception's name, its idea of the place, or its echo of the input.
std::string reason(std::string_view complaint) {
  if (const std::size_t dash = complaint.find(" - "); dash != npos) complaint.remove_prefix(dash + 3);
  return printable(complaint.substr(0, complaint.find("; last read")));
}

SyntaxFault explain_bad_string(std::string_view text, std::size_t start, std::size_t stop, std::string_view complaint) {
  if (complaint.find("UTF-8") != npos) return {stop, "this is not UTF-8; save the file as UTF-8"};
  if (stop == text.size() || text[stop] == '\n' || text[stop] == '\r')
    return {start, "this string has no closing quote on its line"};
  if (complaint.find("after backslash") != npos) return {stop - 1, R"(a backslash in a string is written \\)"};
  return {stop, reason(complaint)};
}

/// A curly quote where a token should start, or where a string should have ended.
std::size_t find_curly_quote(std::string_view text, std::size_t start, std::size_t stop) {
  std::size_t first = npos;
  for (const std::string_view quote : curly_quotes)
    first = std::min(first, text.substr(0, stop + quote.size()).find(quote, start));
  return first;
}

/// For a token that JSON has, but not in this place. `after_separator`: whether a comma or a colon comes before it.
std::string explain_misplaced(char token, bool after_separator, std::string_view complaint) {
  const auto says = [&](std::string_view words) { return complaint.find(words) != npos; };
  if (says("; expected end of input"))
    return token == ':' ? "a scene starts with { and ends with }"
                        : "more text follows the end of the scene; check the { and } above";
  if (says("; expected ':'")) return "a colon is missing before this";
  if (token == ':' && says("; expected ']'")) return "an item with keys needs its own { and }";
  if (says("or a literal") && token != ':') return "a value is missing before this";
  const bool starts_value = is_digit(token) || std::string_view("\"{[-").find(token) != npos;
  if (starts_value && !after_separator && (says("; expected '}'") || says("; expected ']'")))
    return "a comma is missing before this";
  return reason(complaint);
}

}  // namespace

std::string_view without_bom(std::string_view text) { return text.substr(text.starts_with("\ufeff") ? 3 : 0); }

std::optional<SyntaxFault> encoding_fault(std::string_view text) {
  const std::size_t nul = text.find('\0');
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") || (nul < 2 && text.find('\0', nul + 1) < 4))
    return SyntaxFault{0, "the file is UTF-16 or UTF-32; save it as UTF-8"};
  if (nul != npos) return SyntaxFault{nul, "NUL byte; the file is damaged, or is not text"};
  return std::nullopt;
}

std::string first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = std::countl_one(lead);
  if (length == 0) return in_quotes(text.substr(0, 1));
  const std::string_view rest = text.substr(1, length - 1);
  if (length == 1 || length > 4 || std::ranges::count_if(rest, continues_character) + 1 != static_cast<int>(length))
    return fmt::format("the byte 0x{:02X}, which is not UTF-8", lead);
  unsigned code = lead & (0x7f >> length);
  for (const char c : rest) code = code << 6 | (c & 0x3f);
  return fmt::format("the character U+{:04X}", code);
}

std::size_t next_token(std::string_view text, std::size_t offset) {
  offset = skip_space(text, offset);
  return offset < text.size() && (text[offset] == ',' || text[offset] == ':') ? skip_space(text, offset + 1) : offset;
}

SyntaxFault explain_syntax_error(std::string_view text, std::size_t good_end, std::size_t stop,
                                 std::string_view complaint) {
  const std::size_t separator = skip_space(text, good_end);
  const std::size_t start = std::min(next_token(text, good_end), std::max(stop, separator));
  const std::string_view token = text.substr(start);
  const auto says = [&](std::string_view words) { return complaint.find(words) != npos; };
  if (good_end == 0 && token.empty()) return {0, "the file is empty; the smallest scene is {\"balls\": [{}]}"};
  if (token.empty()) return {start, "the text ends too soon; a } or ] is missing"};

  const bool after_comma = text[separator] == ',' && separator < start;
  if (after_comma && (token[0] == '}' || token[0] == ']')) return {separator, "trailing comma; delete it"};
  if (const std::size_t quote = find_curly_quote(text, start, stop); quote != npos)
    return {quote, std::string(curly_quote)};
  for (const Slip& slip : slips)
    if (token.starts_with(slip.start)) return {start, std::string(slip.message)};
  if (says("invalid string")) return explain_bad_string(text, start, stop, complaint);
  if (says("number overflow")) return {start, "this number is too large"};
  if (says("; expected end of input")) return {start, explain_misplaced(text[separator], false, complaint)};
  if (is_identifier(token.substr(0, 1)) && says("invalid literal"))
    return {start, "a word needs double quotes, unless it is true or false, and a number has no unit"};
  if (says("invalid literal")) return {start, "JSON has no place for " + first_character(token)};
  if (is_digit(token[0]) && start > 0 && is_digit(text[start - 1])) return {start - 1, "a number can't start with 0"};
  if (is_digit(token[0]) && after_comma && says("object key"))
    return {separator, "decimal comma; write a point, as in 0.5"};
  return {start, explain_misplaced(token[0], start != separator, complaint)};
}

std::string LineCounter::position(std::size_t offset) {
  if (offset < offset_) *this = LineCounter(text_);
  for (; offset_ < offset; ++offset_) {
    const char c = text_[offset_];
    if (c == '\n' || (c == '\r' && text_.substr(offset_ + 1, 1) != "\n")) {
      ++line_;
      column_ = 1;
    } else if (!continues_character(c)) {
      ++column_;
    }
  }
  return fmt::format("{}:{}", line_, column_);
}

}  // namespace metaball
