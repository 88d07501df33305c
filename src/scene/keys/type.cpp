#include "scene/keys/type.h"

#include <fmt/core.h>

#include <algorithm>

#include "scene/eases.h"

namespace metaball {
namespace {

std::vector<std::string> alternatives(const Type& type) {
  std::vector<std::string> all;
  if (type.kind == Type::Kind::Boolean)
    all = {"true", "false"};
  else if (type.kind == Type::Kind::Choice)
    std::ranges::transform(type.choices, std::back_inserter(all), in_quotes);
  else if (type.kind == Type::Kind::Either)
    for (const Type& part : type.parts) std::ranges::copy(alternatives(part), std::back_inserter(all));
  else
    all = {describe(type)};
  return all;
}

std::string describe_ease() {
  std::vector<std::string> all = alternatives({.kind = Type::Kind::Choice, .choices = ease_names()});
  all.emplace_back(shapes::ease.text);
  return one_of(all);
}

}  // namespace

const KeyInfo* TableInfo::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &KeyInfo::name);
  return found == keys.end() ? nullptr : &*found;
}

Words ease_names() {
  Words names(eases::named.size());
  std::ranges::transform(eases::named, names.begin(), &eases::Named::name);
  return names;
}

std::string describe(const Range& range) {
  if (range.min == range.max) return "equal to " + number_text(range.min);
  const bool positive = range.min == limits::smallest;
  if (range.max < limits::largest)
    return positive ? "above 0 and at most " + number_text(range.max)
                    : fmt::format("from {} to {}", number_text(range.min), number_text(range.max));
  if (positive) return "above 0";
  if (range.min > -limits::largest) return "from " + number_text(range.min) + " up";
  return range.nonzero ? "other than 0" : "";
}

std::string describe(const Type& type) {
  if (!type.text.empty()) return type.text;

  switch (type.kind) {
    case Type::Kind::Quantity: {
      if (type.quantity.is_ease()) return describe_ease();
      const std::string range = type.quantity.is_color() ? "" : describe(type.quantity.range);
      const Shape& shape = *type.quantity.shape;
      if (range.empty()) return std::string(shape.text);
      return shape.most == 0 ? fmt::format("{} {}", shape.text, range) : fmt::format("{} ({})", shape.text, range);
    }

    case Type::Kind::Text: return "a string";

    case Type::Kind::Object:
    case Type::Kind::Map: return "an object";
    case Type::Kind::Boolean:
    case Type::Kind::Choice:
    case Type::Kind::Either: return one_of(alternatives(type));
    case Type::Kind::List:
      if (type.most < limits::balls) return fmt::format("a list of {} to {} items", type.fewest, type.most);
      return type.fewest > 0 ? "a list that isn't empty" : "a list";
    case Type::Kind::Tuple: return fmt::format("a list of {}", type.parts.size());
    case Type::Kind::Operand: break;
  }
  return "a value";
}

std::string describe(Json json) {
  switch (json.kind()) {
    case JsonKind::Boolean: return json.boolean() ? "true" : "false";
    case JsonKind::Number: return number_text(json.number());
    case JsonKind::String: return "the string " + in_quotes(json.string());
    case JsonKind::List: return json.size() == 0 ? "an empty list" : fmt::format("a list of {}", json.size());
    case JsonKind::Object: return "an object";
    case JsonKind::Null: break;
  }
  return "null";
}

const Type* find_kind(const Type& type, Type::Kind kind) {
  if (type.kind == kind) return &type;
  if (type.kind == Type::Kind::Either)
    for (const Type& part : type.parts)
      if (const Type* found = find_kind(part, kind)) return found;
  return nullptr;
}

std::vector<const TableInfo*> tables_in(const Type& type) {
  if (type.table) return {&type.table()};
  std::vector<const TableInfo*> tables;
  for (const Type& part : type.parts) std::ranges::copy(tables_in(part), std::back_inserter(tables));
  return tables;
}

}  // namespace metaball
