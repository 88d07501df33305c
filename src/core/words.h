#pragma once

// Pieces of messages.

#include <string>
#include <string_view>
#include <vector>

namespace metaball {

using Words = std::vector<std::string_view>;

std::string lower_case(std::string_view text);

/// A user's text made safe for one line of a terminal: control characters are escaped, and a long text is cut.
std::string printable(std::string_view text);

/// The same, in double quotes.
std::string in_quotes(std::string_view text);

/// With commas between the thousands of a whole number, whatever the locale.
std::string number_text(double number);

/// `a, b or c`.
std::string one_of(const std::vector<std::string>& items);

/// `"a", "b" or "c"`.
std::string one_of(const Words& words);

/// The candidate that `word` is most likely a slip for, or nothing.
std::string_view closest(std::string_view word, const Words& candidates);

/// `did you mean "a"?`, or else `expected "a", "b" or "c"`.
std::string suggestion(std::string_view word, const Words& candidates);

/// Whether it is ASCII letters, digits and underscores, and doesn't start with a digit.
bool is_identifier(std::string_view text);

}  // namespace metaball
