#pragma once

// Finding places in JSON text, and saying in a user's terms what is wrong there.

#include <optional>
#include <string>
#include <string_view>

namespace metaball {

struct SyntaxFault {
  std::size_t offset;
  std::string message;
};

std::string_view without_bom(std::string_view text);

/// What shows that a file isn't text in UTF-8 at all.
std::optional<SyntaxFault> encoding_fault(std::string_view text);

/// The first character of a text that isn't empty, for a message: `"="`, or beyond ASCII `the character U+FF1A`.
std::string first_character(std::string_view text);

/// The offset of what follows any space, comments and one comma or colon.
std::size_t next_token(std::string_view text, std::size_t offset);

/// The text was good up to `good_end`, and the parser gave up at the byte `stop`, saying `complaint`.
SyntaxFault explain_syntax_error(std::string_view text, std::size_t good_end, std::size_t stop,
                                 std::string_view complaint);

class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  /// `line:column`, both from 1, with columns in characters. Rising offsets take one pass over the text in all.
  std::string position(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  std::size_t column_ = 1;
};

}  // namespace metaball
