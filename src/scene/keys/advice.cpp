#include "scene/keys/advice.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/parse_number.h"
#include "scene/json/syntax.h"

namespace metaball {
namespace {

struct Synonym {
  std::string_view theirs;
  std::string_view ours;
};

/// What other tools call a key. The first that the object can have is suggested.
constexpr auto synonyms = std::to_array<Synonym>({
    {"width", "size"},      {"height", "size"},     {"resolution", "size"},      {"framerate", "fps"},
    {"frame_rate", "fps"},  {"frames", "duration"}, {"length", "duration"},      {"comment", "description"},
    {"//", "description"},  {"x", "position"},      {"_comment", "description"}, {"y", "position"},
    {"z", "position"},      {"center", "position"}, {"location", "position"},    {"r", "radius"},
    {"size", "radius"},     {"alpha", "color"},     {"opacity", "color"},        {"fill", "color"},
    {"angle", "rotation"},  {"zoom", "height"},     {"speed", "period"},         {"frequency", "period"},
    {"duration", "period"}, {"loop", "repeat"},     {"easing", "ease"},          {"stroke", "outline"},
});

/// Empty unless the name is a key of an object that one of `keys` holds.
std::string advice_to_move(std::string_view name, const std::vector<const KeyInfo*>& keys) {
  std::string_view meant;
  Words homes;
  for (const KeyInfo* key : keys) {
    for (const TableInfo* inner : tables_in(key->type)) {
      for (const KeyInfo& candidate : inner->keys) {
        const bool misspelt = meant.empty() && name.size() > 5 && !closest(name, {candidate.name}).empty();
        if (misspelt || candidate.name == name) meant = candidate.name;
        if (candidate.name == meant) homes.push_back(key->name);
      }
    }
  }
  return homes.empty() ? "" : fmt::format(R"("{}" belongs inside {})", meant, one_of(homes));
}

bool takes_number(const Type& type) {
  const Type* part = find_kind(type, Type::Kind::Quantity);
  return part && !part->quantity.shape->lone_axes.empty();
}

}  // namespace

std::string advice_for_key(std::string_view name, const std::vector<const KeyInfo*>& keys) {
  Words names(keys.size());
  std::ranges::transform(keys, names.begin(), &KeyInfo::name);
  for (const Synonym& synonym : synonyms)
    if (synonym.theirs == name && std::ranges::count(names, synonym.ours) > 0) return suggestion(synonym.ours, names);
  const std::string move = closest(name, names).empty() ? advice_to_move(name, keys) : "";
  return move.empty() ? advice_for_word(name, names) : move;
}

std::string advice_for_word(std::string_view word, const Words& candidates) {
  std::string ascii(word);
  const auto is_foreign = [](unsigned char c) { return c >= 0x80; };
  if (std::erase_if(ascii, is_foreign) == 0) return suggestion(word, candidates);
  const std::string_view foreign = word.substr(std::ranges::find_if(word, is_foreign) - word.begin());
  return fmt::format("it holds {}; {}", first_character(foreign), suggestion(ascii, candidates));
}

std::string advice_for_value(Json json, const Type& type) {
  const std::string_view text = json.string();
  const bool quoted_number = !text.starts_with('.') && parse_number<double>(text) && takes_number(type);
  const bool quoted_flag = (text == "true" || text == "false") && find_kind(type, Type::Kind::Boolean);
  if (quoted_number || quoted_flag) return "; write it without quotes";
  if (json.is(JsonKind::Object)) return type.kind == Type::Kind::List && type.parts[0].table ? "; put it in [ ]" : "";
  const Type* object = find_kind(type, Type::Kind::Object);
  return object ? fmt::format(R"(; write {{"{}": ...}})", object->table().keys.front().name) : "";
}

}  // namespace metaball
