#include <nlohmann/json.hpp>

#include "scene/css_color.h"
#include "scene/keys/tables.h"
#include "scene/manual.h"

namespace metaball {
namespace {

using Schema = nlohmann::ordered_json;

/// Writes a whole number without a point.
Schema bound(double number) {
  return number == std::trunc(number) ? Schema(static_cast<std::int64_t>(number)) : Schema(number);
}

Schema having(std::string_view key) { return {{"required", {key}}}; }
Schema lacking(std::string_view key) { return {{"not", having(key)}}; }

Schema array_of(Schema items, std::size_t fewest, std::size_t most) {
  return {{"type", "array"}, {"items", std::move(items)}, {"minItems", fewest}, {"maxItems", most}};
}

Schema number_schema(const Quantity& quantity) {
  Schema schema{{"type", quantity.is_whole() ? "integer" : "number"},
                {"minimum", bound(quantity.range.min)},
                {"maximum", bound(quantity.range.max)}};
  if (quantity.range.nonzero) schema["not"] = {{"const", 0}};
  return schema;
}

/// The names as a list, for editors to offer, and as a pattern, which takes any letter case.
Schema css_color_schema() {
  std::string pattern = "^(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})";
  for (const std::string_view name : css_color_names()) {
    pattern += '|';
    for (const char letter : name) pattern += {'[', letter, static_cast<char>(letter - 'a' + 'A'), ']'};
  }
  return {{"type", "string"}, {"anyOf", {{{"enum", css_color_names()}}, {{"pattern", pattern + ")$"}}}}};
}

/// What a key's presence requires of the rest of its object.
Schema dependency(const KeyInfo& key, const TableInfo& table) {
  Schema needs = Schema::object();
  if (!key.excluded_by.empty()) needs = lacking(key.excluded_by);
  if (&table == &scene_keys() && key.space != Space::Any)
    needs = key.space == Space::Solid ? having("camera") : lacking("camera");
  if (!key.variants.empty()) {
    needs["properties"][table.selector]["enum"] = key.variants;
    const std::string& usual = table.find(table.selector)->default_json;
    const auto is_usual = [&](std::string_view variant) { return in_quotes(variant) == usual; };
    if (!usual.empty() && std::ranges::none_of(key.variants, is_usual)) needs["required"] = {table.selector};
  }
  return needs;
}

class SchemaWriter {
 public:
  Schema write() {
    Schema schema{
        {"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "metaball scene"}, {"allowComments", true}};
    schema.update(object_schema(scene_keys(), {}));
    schema["definitions"] = definitions_;
    return schema;
  }

 private:
  struct Context {
    bool in_ball = false;
    Quantity operand;
  };

  template <class Make>
  Schema define(const std::string& name, const Make& make) {
    // Entered before it is made, since it may refer to itself.
    if (const auto [entry, fresh] = definitions_.try_emplace(name); fresh) entry->second = make();
    return {{"$ref", "#/definitions/" + name}};
  }

  Schema object_schema(const TableInfo& table, const Context& context) {
    Schema schema{{"description", table.help}, {"type", "object"}, {"additionalProperties", false}};
    for (const KeyInfo& key : table.keys) {
      Schema property{{"description", key.help}};
      if (!key.default_json.empty()) property["default"] = Schema::parse(key.default_json);
      // Draft 7 ignores whatever stands beside a reference.
      const Schema type = type_schema(key.type, context);
      property.update(type.contains("$ref") ? Schema{{"allOf", {type}}} : type);
      schema["properties"][key.name] = property;

      if (const Schema needs = dependency(key, table); !needs.empty()) schema["dependencies"][key.name] = needs;
      if (key.required && key.variants.empty()) schema["required"].push_back(key.name);
      if (key.required && !key.variants.empty()) {
        Schema selected = having(table.selector);
        selected["properties"][table.selector]["enum"] = key.variants;
        schema["allOf"].push_back({{"if", selected}, {"then", having(key.name)}});
      }
    }
    return schema;
  }

  Schema quantity_schema(const Quantity& quantity, bool in_ball) {
    const Shape& shape = *quantity.shape;
    const bool over_time = quantity.varies == Varies::Freely;
    const bool over_copies = in_ball && quantity.varies != Varies::Never;
    if (shape.most == 0 && !over_time && !over_copies) return number_schema(quantity);

    std::string name = fmt::format("{} {}{}{}", shape.name, describe(quantity.range), over_time ? " over time" : "",
                                   over_copies ? " over copies" : "");
    std::ranges::replace(name, ' ', '_');
    return define(name, [&] {
      Schema options;
      if (!shape.lone_axes.empty()) options.push_back(number_schema(quantity));
      if (quantity.is_color()) options.push_back(define("css_color", css_color_schema));
      if (quantity.is_ease()) options.push_back({{"enum", ease_names()}});
      if (shape.most > 0)
        options.push_back(
            array_of(quantity_schema(number(quantity.range).only(quantity.varies), in_ball), shape.fewest, shape.most));
      for (std::size_t type = 0; type < form_tables().size(); ++type)
        if (quantity.allows(static_cast<FormType>(type), in_ball))
          options.push_back(object_schema(form_tables()[type], {in_ball, quantity}));
      return Schema{{"anyOf", options}};
    });
  }

  Schema type_schema(const Type& type, Context context) {
    Schema parts = Schema::array();
    for (const Type& part : type.parts) parts.push_back(type_schema(part, context));
    switch (type.kind) {
      case Type::Kind::Quantity: return quantity_schema(type.quantity, context.in_ball);
      case Type::Kind::Operand: return quantity_schema(context.operand, context.in_ball);
      case Type::Kind::Boolean: return {{"type", "boolean"}};
      case Type::Kind::Text:
        return type.pattern.empty() ? Schema{{"type", "string"}}
                                    : Schema{{"type", "string"}, {"pattern", type.pattern}};
      case Type::Kind::Choice: return {{"enum", type.choices}};
      case Type::Kind::List: return array_of(parts[0], type.fewest, type.most);
      case Type::Kind::Tuple: return array_of(parts, parts.size(), parts.size());
      case Type::Kind::Either: return {{"anyOf", parts}};
      case Type::Kind::Map:
        return {{"type", "object"},
                {"propertyNames", {{"pattern", type.pattern}}},
                {"additionalProperties", parts[0]},
                {"maxProperties", type.most}};
      case Type::Kind::Object: break;
    }
    const TableInfo& table = type.table();
    const std::string name = fmt::format("{}{}", context.in_ball && !table.has_copies ? "ball_" : "", table.name);
    context.in_ball |= table.has_copies;
    return define(name, [&] { return object_schema(table, context); });
  }

  std::map<std::string, Schema> definitions_;
};

}  // namespace

std::string scene_schema() { return SchemaWriter().write().dump(2) + '\n'; }

}  // namespace metaball
