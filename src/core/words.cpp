#include "core/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace metaball {
namespace {

/// The fewest insertions, deletions, substitutions and swaps of neighbours that turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  return lower;
}

std::string printable(std::string_view text) {
  constexpr std::size_t longest = 120;
  std::string shown;
  for (const unsigned char c : text) {
    const bool starts_character = (c & 0xc0) != 0x80;
    if (shown.size() >= longest && starts_character) return shown + "...";
    shown += c < ' ' || c == 0x7f ? fmt::format("\\u{:04x}", c) : std::string(1, static_cast<char>(c));
  }
  return shown;
}

std::string in_quotes(std::string_view text) { return '"' + printable(text) + '"'; }

std::string number_text(double number) {
  const bool whole = number == std::trunc(number);
  if (whole && std::abs(number) >= 1e15) return fmt::format("{:g}", number);
  std::string text = fmt::format("{}", number);
  if (whole && std::abs(number) >= 10'000)
    for (int at = static_cast<int>(text.size()) - 3; at > (number < 0 ? 1 : 0); at -= 3) text.insert(at, 1, ',');
  return text;
}

std::string one_of(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : " or ";
    text += items[i];
  }
  return text;
}

std::string one_of(const Words& words) {
  std::vector<std::string> items(words.size());
  std::ranges::transform(words, items.begin(), in_quotes);
  return one_of(items);
}

std::string_view closest(std::string_view word, const Words& candidates) {
  const std::string lower = lower_case(word);
  std::string_view best;
  std::size_t least = std::clamp<std::size_t>(word.size() / 3, 1, 3) + 1;
  for (const std::string_view candidate : candidates) {
    if (lower.size() > candidate.size() + least) continue;
    const bool shortened = lower.size() >= 3 && candidate.starts_with(lower);
    const std::size_t distance = shortened && candidate != lower ? 1 : edit_distance(lower, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, const Words& candidates) {
  const std::string_view best = closest(word, candidates);
  return best.empty() ? "expected " + one_of(candidates) : fmt::format("did you mean \"{}\"?", best);
}

bool is_identifier(std::string_view text) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos && text.front() > '9';
}

}  // namespace metaball
