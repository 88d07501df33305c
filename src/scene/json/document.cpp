#include "scene/json/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "scene/json/syntax.h"

namespace metaball {
namespace {

/// Finds the paths of values, given in rising order of index, in one pass over the document.
class PathFinder {
 public:
  explicit PathFinder(Json root) : steps_{{root, 0}} {}

  std::string path_to(std::uint32_t index) {
    while (steps_.size() > 1 && steps_[steps_.size() - 2].value.end().index() <= index) steps_.pop_back();
    while (true) {
      Step& step = steps_.back();
      for (; step.value.end().index() <= index; ++step.value) ++step.place;
      if (step.value.index() == index) return path();
      steps_.push_back({step.value.begin(), 0});
    }
  }

 private:
  struct Step {
    Json value;
    std::size_t place;
  };

  std::string path() const {
    std::string text;
    for (std::size_t i = 1; i < steps_.size(); ++i) {
      const std::string_view key = steps_[i].value.key();
      if (steps_[i - 1].value.is(JsonKind::List))
        text += fmt::format("[{}]", steps_[i].place);
      else
        text += fmt::format("{}{}", i > 1 ? "." : "", is_identifier(key) ? printable(key) : in_quotes(key));
    }
    return text;
  }

  std::vector<Step> steps_;
};

}  // namespace

Json Json::at(std::size_t place) const {
  Json item = begin();
  for (; place > 0; --place) ++item;
  return item;
}

std::optional<Json> Json::find(std::string_view name) const {
  if (is(JsonKind::Object))
    for (const Json member : *this)
      if (member.key() == name) return member;
  return std::nullopt;
}

std::vector<std::string> Document::places(const std::vector<std::uint32_t>& indices) const {
  PathFinder paths(root());
  LineCounter lines(text_);
  std::vector<std::string> places;
  for (const std::uint32_t index : indices) {
    const std::size_t origin = nodes_[index].origin;
    std::string place = origin > text_.size() ? edits_[origin - text_.size() - 1]
                                              : name_ + ':' + lines.position(next_token(text_, origin));
    if (index > 0) place += ": " + paths.path_to(index);
    places.push_back(std::move(place));
  }
  return places;
}

Json Document::append(Json container, std::string_view key) {
  const Json item = container.end();
  grow(ancestors(container), 1);
  nodes_.insert(nodes_.begin() + item.index(), edited_node(JsonKind::Null, intern(key)));
  ++nodes_[container.index()].contents.items;
  ++nodes_[container.index()].contents.descendants;
  return item;
}

void Document::wrap(Json value, JsonKind container, std::string_view key) {
  JsonNode& inner = nodes_[value.index()];
  JsonNode outer = edited_node(container, inner.key);
  outer.contents = {1, inner.span()};
  inner.key = intern(key);
  grow(ancestors(value), 1);
  nodes_.insert(nodes_.begin() + value.index(), outer);
}

Json Document::gather(const Words& names, std::string_view key) {
  std::uint32_t index = append(root(), key).index();
  nodes_[index].kind = JsonKind::Object;
  nodes_[index].contents = {0, 0};
  for (const std::string_view name : names) {
    const std::optional<Json> member = root().find(name);
    if (!member) continue;
    const auto first = nodes_.begin() + member->index();
    const std::uint32_t span = first->span();
    std::rotate(first, first + span, nodes_.end());
    index -= span;
    ++nodes_[index].contents.items;
    nodes_[index].contents.descendants += span;
    --nodes_.front().contents.items;
  }
  return {*this, index};
}

void Document::remove(Json value) {
  const std::vector<std::uint32_t> containers = ancestors(value);
  const std::ptrdiff_t span = nodes_[value.index()].span();
  grow(containers, -span);
  --nodes_[containers.back()].contents.items;
  nodes_.erase(nodes_.begin() + value.index(), nodes_.begin() + value.index() + span);
}

std::uint32_t Document::intern(std::string_view string) {
  if (const auto known = string_numbers_.find(string); known != string_numbers_.end()) return known->second;
  const auto number = static_cast<std::uint32_t>(strings_.size());
  string_numbers_.emplace(strings_.emplace_back(string), number);
  return number;
}

JsonNode Document::edited_node(JsonKind kind, std::uint32_t key) const {
  JsonNode node{};
  node.origin = text_.size() + edits_.size();
  node.key = key;
  node.kind = kind;
  return node;
}

std::vector<std::uint32_t> Document::ancestors(Json value) const {
  std::vector<std::uint32_t> containers;
  for (Json at = root(); at != value;) {
    containers.push_back(at.index());
    for (at = at.begin(); at.end().index() <= value.index();) ++at;
  }
  return containers;
}

void Document::grow(const std::vector<std::uint32_t>& containers, std::ptrdiff_t descendants) {
  for (const std::uint32_t container : containers) nodes_[container].contents.descendants += descendants;
}

}  // namespace metaball
