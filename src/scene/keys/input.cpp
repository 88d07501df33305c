#include "scene/keys/input.h"

#include <algorithm>
#include <bitset>

#include "core/error.h"
#include "scene/files.h"
#include "scene/keys/advice.h"

namespace metaball {
namespace {

bool fits_space(const Input& in, const KeyInfo& key) {
  return key.space == Space::Any || (key.space == Space::Solid) == in.reading.solid;
}

bool fits_variant(const KeyInfo& key, std::string_view variant) {
  return key.variants.empty() || variant.empty() || std::ranges::count(key.variants, variant) > 0;
}

std::vector<const KeyInfo*> keys_that_fit(const Input& in, const TableInfo& table, std::string_view variant) {
  std::vector<const KeyInfo*> keys;
  for (const KeyInfo& key : table.keys)
    if (fits_variant(key, variant) && fits_space(in, key)) keys.push_back(&key);
  return keys;
}

void check_applies(const Input& in, Json object, const KeyInfo& key, const TableInfo& table, std::string_view variant) {
  if (!fits_space(in, key))
    in.fail("{}", in.reading.solid ? "applies only in 2D, and this scene has a camera"
                                   : "applies only in 3D; give the scene a \"camera\"");
  else if (!fits_variant(key, variant))
    in.fail(R"(applies only when "{}" is {}, and here it is "{}")", table.selector, one_of(key.variants), variant);
  else if (!key.excluded_by.empty() && object.find(key.excluded_by))
    in.fail("can't be used together with \"{}\"; keep one of them", key.excluded_by);
}

}  // namespace

void Input::fail_as_not(const Type& type) const {
  fail("expected {}, not {}{}", describe(type), describe(json), advice_for_value(json, type));
}

bool Input::expect(const Type& type) const {
  const bool counted = type.kind == Type::Kind::List || type.kind == Type::Kind::Map;
  const bool fits = suits(json, type) && (!counted || (json.size() >= type.fewest && json.size() <= type.most)) &&
                    (type.kind != Type::Kind::Tuple || json.size() == type.parts.size());
  if (!fits) fail_as_not(type);
  return fits;
}

bool suits(Json json, const Type& type) {
  switch (type.kind) {
    case Type::Kind::Boolean: return json.is(JsonKind::Boolean);
    case Type::Kind::Text:
    case Type::Kind::Choice: return json.is(JsonKind::String);
    case Type::Kind::Object:
    case Type::Kind::Map: return json.is(JsonKind::Object);
    case Type::Kind::List:
    case Type::Kind::Tuple: return json.is(JsonKind::List);
    case Type::Kind::Either:
      return std::ranges::any_of(type.parts, [&](const Type& part) { return suits(json, part); });
    case Type::Kind::Quantity:
      if (json.is(JsonKind::Number)) return !type.quantity.shape->lone_axes.empty();
      if (json.is(JsonKind::List)) return type.quantity.shape->most > 0;
      if (json.is(JsonKind::Object)) return type.quantity.varies != Varies::Never;
      return json.is(JsonKind::String) && (type.quantity.is_color() || type.quantity.is_ease());
    case Type::Kind::Operand: break;
  }
  return true;
}

std::string_view variant_of(Json json, const TableInfo& table, std::string_view otherwise) {
  const KeyInfo& selector = *table.find(table.selector);
  const std::optional<Json> given = json.is(JsonKind::Object) ? json.find(table.selector) : json;
  for (const std::string_view choice : selector.type.choices)
    if (given ? given->string() == choice : selector.default_json == in_quotes(choice)) return choice;
  return given ? "" : otherwise;
}

void check_keys(const Input& in, const TableInfo& table, std::string_view variant) {
  std::bitset<64> seen;
  Words unknown;
  for (const Json member : in.json) {
    const Input at = in.child(member, 0);
    const KeyInfo* key = table.find(member.key());
    if (!key) {
      at.fail("unknown key; {}", advice_for_key(member.key(), keys_that_fit(in, table, variant)));
      unknown.push_back(member.key());
    } else if (const std::size_t row = key - table.keys.data(); seen.test(row)) {
      at.fail("repeated key; keep only one");
    } else {
      seen.set(row);
      check_applies(at, in.json, *key, table, variant);
    }
  }
  for (std::size_t row = 0; row < table.keys.size(); ++row) {
    const KeyInfo& key = table.keys[row];
    if (!key.required || seen.test(row)) continue;
    const bool applies = key.variants.empty() || std::ranges::count(key.variants, variant) > 0;
    // A misspelt key is one mistake, not also a missing one.
    const auto misspells = [&](std::string_view name) { return !closest(name, {key.name}).empty(); };
    if (applies && std::ranges::none_of(unknown, misspells)) in.fail("needs \"{}\": {}", key.name, describe(key.type));
  }
}

std::optional<std::size_t> read_choice(const Input& in, const Type& type) {
  if (!in.expect(type)) return std::nullopt;
  const auto found = std::ranges::find(type.choices, in.json.string());
  if (found != type.choices.end()) return found - type.choices.begin();
  in.fail("unknown choice {}; {}", in_quotes(in.json.string()), advice_for_word(in.json.string(), type.choices));
  return std::nullopt;
}

std::optional<NamedFile> read_named_file(const Input& in, std::size_t limit_mebibytes) {
  const std::string_view name = in.json.string();
  if (name.empty() || std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    in.fail("expected the name of a file, not {}", describe(in.json));
    return std::nullopt;
  }
  NamedFile file{in.reading.folder / name};
  try {
    file.bytes = read_input(file.path, limit_mebibytes);
  } catch (const InputError& error) {
    in.fail("{}; paths are relative to the scene file", error.what());
    return std::nullopt;
  }
  in.reading.files.push_back(file.path);
  in.reading.file_digests += digest_of(file.bytes);
  return file;
}

}  // namespace metaball
