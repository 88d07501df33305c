#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace metaball {

/// The finite decimal number that is the whole of `text`, in any locale. Leading zeros don't make it octal.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace metaball
