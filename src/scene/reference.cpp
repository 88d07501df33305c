#include "scene/keys/tables.h"
#include "scene/manual.h"

namespace metaball {
namespace {

constexpr std::string_view introduction = R"(# Scene reference

Every key of a scene. [Scenes](scenes.md) explains how they work together.

Times are in seconds. A colour is CSS hex, a CSS name, or `[r, g, b]` or `[r, g, b, a]` from 0 to 1. The Varies column
says whether a value can vary over time ([wave](#wave), [keys](#keys), [noise](#noise)) and, within a ball, over copies
([random](#random), [spread](#spread), [pick](#pick), [each](#each)).

<!-- Made from the tables in src/scene/keys. To refresh it, run the tests with METABALL_UPDATE_DOCS=1. -->
)";

bool varies(const Type& type, Varies how) {
  if (type.kind == Type::Kind::Quantity) return type.quantity.varies >= how;
  return type.kind == Type::Kind::Operand ||
         std::ranges::any_of(type.parts, [&](const Type& part) { return varies(part, how); });
}

std::string value_cell(const Type& type) {
  std::string cell;
  for (const char c : describe(type)) cell += c == '[' ? "\\[" : std::string(1, c);
  const std::vector<const TableInfo*> tables = tables_in(type);
  return tables.empty() ? cell : fmt::format("{0}; see [{1}](#{1})", cell, tables.front()->name);
}

std::string default_cell(const KeyInfo& key) {
  if (key.required) return "required";
  return key.default_json.empty() ? key.default_text : '`' + key.default_json + '`';
}

std::string varies_cell(const Type& type, bool in_ball) {
  if (varies(type, Varies::Freely)) return in_ball ? "time, copies" : "time";
  return in_ball && varies(type, Varies::OverCopies) ? "copies" : "";
}

std::string meaning_cell(const KeyInfo& key) {
  std::string cell(key.help);
  std::vector<std::string> variants;
  for (const std::string_view variant : key.variants) variants.push_back(fmt::format("`{}`", variant));
  if (!variants.empty()) cell.insert(0, fmt::format("For {}. ", one_of(variants)));
  if (key.space != Space::Any) cell += key.space == Space::Solid ? " 3D only." : " 2D only.";
  if (!key.excluded_by.empty()) cell += fmt::format(" Not with `{}`.", key.excluded_by);
  return cell;
}

std::string section(const TableInfo& table, bool in_ball) {
  std::string text = fmt::format(
      "\n## {}\n\n{}\n\n| Key | Value | Default | Varies | Meaning |\n|---|---|---|---|---|\n", table.name, table.help);
  for (const KeyInfo& key : table.keys)
    text += fmt::format("| `{}` | {} | {} | {} | {} |\n", key.name, value_cell(key.type), default_cell(key),
                        varies_cell(key.type, in_ball), meaning_cell(key));
  return text;
}

}  // namespace

std::string scene_reference() {
  std::vector<const TableInfo*> tables{&scene_keys()};
  std::vector<const TableInfo*> in_balls;
  for (std::size_t next = 0; next < tables.size(); ++next) {
    const TableInfo* table = tables[next];
    if (table->has_copies) in_balls.push_back(table);
    for (const KeyInfo& key : table->keys) {
      for (const TableInfo* inner : tables_in(key.type)) {
        if (table->has_copies) in_balls.push_back(inner);
        if (std::ranges::count(tables, inner) == 0) tables.push_back(inner);
      }
    }
  }

  std::string page(introduction);
  for (const TableInfo* table : tables) page += section(*table, std::ranges::count(in_balls, table) > 0);
  for (const TableInfo& form : form_tables()) page += section(form, true);
  return page;
}

}  // namespace metaball
