#include "scene/json/mistakes.h"

#include "core/error.h"
#include "core/words.h"

namespace metaball {

void Mistakes::add(std::uint32_t index, std::string message) {
  // A generated scene can repeat one mistake millions of times.
  constexpr std::size_t most_listed = 1000;
  if (++count_ <= most_listed) messages_.emplace(index, std::move(message));
}

void Mistakes::report(const Document& document) const {
  if (count_ == 0) return;
  std::vector<std::uint32_t> indices;
  for (const auto& [index, message] : messages_) indices.push_back(index);
  const std::vector<std::string> places = document.places(indices);

  std::string text;
  auto place = places.begin();
  for (const auto& [index, message] : messages_) text += (text.empty() ? "" : "\n") + *place++ + ": " + message;
  if (count_ > messages_.size())
    text += fmt::format("\nand {} more mistakes", number_text(static_cast<double>(count_ - messages_.size())));
  throw InputError("{}", text);
}

}  // namespace metaball
