#include "scene/json/mistakes.h"

#include "core/error.h"

namespace metaball {

void Mistakes::add(std::uint32_t index, std::string message) {
  // A generated scene can repeat one mistake millions of times, and finding advice for each takes minutes.
  constexpr std::size_t most_listed = 1000;
  if (count() == most_listed) throw InputError("{}\nthere are more mistakes than these {}", lines(), most_listed);
  messages_.emplace(index, std::move(message));
}

void Mistakes::report() const {
  if (count() > 0) throw InputError("{}", lines());
}

std::string Mistakes::lines() const {
  std::vector<std::uint32_t> indices;
  for (const auto& [index, message] : messages_) indices.push_back(index);
  const std::vector<std::string> places = document_.places(indices);

  std::string text;
  auto place = places.begin();
  for (const auto& [index, message] : messages_) text += (text.empty() ? "" : "\n") + *place++ + ": " + message;
  return text;
}

}  // namespace metaball
