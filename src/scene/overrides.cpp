#include "scene/overrides.h"

#include "core/error.h"
#include "core/parse_number.h"
#include "scene/css_color.h"
#include "scene/keys/tables.h"

namespace metaball {
namespace {

/// One step of a path: a key, or else an index.
struct Step {
  std::string_view key;
  std::size_t index = 0;
  std::string_view path_before;
};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// Empty if the path is malformed.
std::vector<Step> parse_path(std::string_view path) {
  std::vector<Step> steps;
  for (std::size_t at = 0; at < path.size();) {
    Step step{.path_before = path.substr(0, at)};
    if (path[at] == '[' && at > 0) {
      const std::size_t close = path.find(']', at);
      const auto index = parse_number<std::size_t>(path.substr(at + 1, close - at - 1));
      if (close == std::string_view::npos || !index) return {};
      step.index = *index;
      at = close + 1;
    } else {
      if (at > 0 && path[at++] != '.') return {};
      step.key = path.substr(at, path.find_first_of(".[]", at) - at);
      if (step.key.empty()) return {};
      at += step.key.size();
    }
    steps.push_back(step);
  }
  return steps;
}

/// Follows a path through a document and its types together, making what is missing and expanding shorthands.
class Setter {
 public:
  Setter(Document& document, std::string name) : document_(document), name_(std::move(name)), at_(document.root()) {
    document.begin_edit(name_);
  }

  void set(std::span<const Step> steps, std::string_view value) {
    if (steps.size() > limits::nesting)
      throw InputError("{}: nested deeper than the limit of {} levels", name_, limits::nesting);
    for (const Step& step : steps) {
      step.key.empty() ? enter_item(step) : enter_member(step);
      if (value == "null" && at_.is(JsonKind::Null)) break;  // Removing what isn't there must not make its parents.
    }
    document_.replace(at_, value);
    if (at_.is(JsonKind::Null)) document_.remove(at_);
  }

 private:
  const Type* part(Type::Kind kind) const { return type_ ? find_kind(*type_, kind) : nullptr; }

  void enter_member(const Step& step) {
    const Type* object = part(Type::Kind::Object);
    const TableInfo* table = object ? &object->table() : nullptr;
    if (at_ == document_.root()) table = &scene_keys();
    if (table && part(Type::Kind::List) && at_.is(JsonKind::List) && at_.size() == 1) at_ = at_.at(0);
    if (!at_.is(JsonKind::Object)) expand_to_object(step, table);

    const std::optional<Json> member = at_.find(step.key);
    at_ = member ? *member : document_.append(at_, step.key);
    key_ = table ? table->find(step.key) : nullptr;
    type_ = key_ ? &key_->type : nullptr;
  }

  void expand_to_object(const Step& step, const TableInfo* table) {
    const KeyInfo* shorthand = table ? table->find(table->shorthand) : nullptr;
    const bool listed = shorthand && shorthand->type.kind == Type::Kind::List;
    if (listed && at_.is(JsonKind::Null)) document_.replace(at_, key_->default_json);
    const bool blank = at_.is(JsonKind::Null) || at_.is(JsonKind::Boolean);
    if (shorthand && !blank) {
      if (listed) document_.wrap(at_, JsonKind::List);
      document_.wrap(at_, JsonKind::Object, shorthand->name);
    } else if (part(Type::Kind::List) && (!table || at_.is(JsonKind::List))) {
      throw InputError("{}: {} is a list; name an item, as in {}[0]", name_, printable(step.path_before),
                       printable(step.path_before));
    } else if (blank || std::ranges::count(form_tables(), step.key, &TableInfo::name) > 0) {
      document_.replace(at_, "{}");
    } else {
      throw InputError("{}: {} is {}, which has no keys", name_, printable(step.path_before), describe(at_));
    }
  }

  void enter_item(const Step& step) {
    if (at_.is(JsonKind::Null)) document_.replace(at_, key_ && !key_->default_json.empty() ? key_->default_json : "[]");
    const Type* list = part(Type::Kind::List);
    if (list && at_.is(JsonKind::Object)) document_.wrap(at_, JsonKind::List);
    if (const Type* value = part(Type::Kind::Quantity)) expand_to_components(value->quantity);
    if (!at_.is(JsonKind::List))
      throw InputError("{}: {} is {}, not a list", name_, printable(step.path_before), describe(at_));
    if (step.index > at_.size())
      throw InputError("{}: {} is {}; items count from 0, and [{}] adds one", name_, printable(step.path_before),
                       describe(at_), at_.size());

    at_ = step.index < at_.size() ? at_.at(step.index) : document_.append(at_);
    key_ = nullptr;
    type_ = list ? list->parts.data() : nullptr;
  }

  void expand_to_components(const Quantity& quantity) {
    const Shape& shape = *quantity.shape;
    if (const std::optional<Color> named = parse_css_color(at_.string()); named && quantity.is_color()) {
      document_.replace(at_, fmt::format("[{}, {}, {}, {}]", named->r, named->g, named->b, named->a));
    } else if (at_.is(JsonKind::Number) && shape.most > 0) {
      glm::dvec3 value(shape.fill);
      for (const char axis : shape.lone_axes) value[axis - 'x'] = at_.number();
      const bool solid = document_.root().find("camera") || shape.fewest == 3;
      document_.replace(at_, fmt::format("[{}, {}{}]", value.x, value.y, solid ? fmt::format(", {}", value.z) : ""));
    }
  }

  Document& document_;
  std::string name_;
  Json at_;
  const KeyInfo* key_ = nullptr;  ///< Of `at_`, if the tables know it.
  const Type* type_ = nullptr;
};

Words layer_key_names() {
  Words names;
  for (const KeyInfo& key : scene_keys().keys)
    if (key.excluded_by == "layers") names.push_back(key.name);
  return names;
}

void apply_set(std::string_view assignment, Document& document) {
  const std::string name = "--set " + printable(assignment);
  const std::size_t equals = assignment.find('=');
  const std::vector<Step> steps = parse_path(trimmed(assignment.substr(0, equals)));
  if (equals == std::string_view::npos || steps.empty())
    throw InputError("{}: expected PATH=VALUE, as in balls[0].radius=0.2", name);

  // A scene without "layers" is its own first layer, and moves into a list when a path needs one.
  const bool names_layer =
      steps.size() > 1 && steps[0].key == "layers" && steps[1].key.empty() && !document.root().find("layers");
  const bool in_only_layer = names_layer && steps[1].index == 0 && steps.size() > 2 && !steps[2].key.empty();
  Setter setter(document, name);
  if (names_layer && !in_only_layer) document.wrap(document.gather(layer_key_names(), "layers"), JsonKind::List);
  setter.set(std::span(steps).subspan(in_only_layer ? 2 : 0), trimmed(assignment.substr(equals + 1)));
}

/// Sets a key of the scene from the flag of its name.
void apply_flag(std::string_view key, std::string_view typed, std::string_view json, Document& document) {
  const Step step{key};
  Setter(document, fmt::format("--{} {}", key, printable(typed))).set({&step, 1}, json);
}

/// Takes the spellings that JSON doesn't, such as .5 and 030.
void apply_number_flag(std::string_view key, std::string_view typed, Document& document) {
  const std::optional<double> value = parse_number<double>(trimmed(typed));
  apply_flag(key, typed, value ? fmt::format("{}", *value) : R"("")", document);
  if (!value) document.set_string(document.root().find(key).value(), trimmed(typed));
}

std::optional<int> short_side(const std::string& size) {
  static const std::map<std::string, int> sides{{"720p", 720}, {"1080p", 1080}, {"4k", 2160}, {"8k", 4320}};
  const auto found = sides.find(lower_case(size));
  return found == sides.end() ? std::nullopt : std::optional(found->second);
}

void apply_size(const std::string& size, Document& document) {
  const std::size_t cross = size.find_first_of("xX");
  const auto width = parse_number<std::uint64_t>(trimmed(std::string_view(size).substr(0, cross)));
  const auto height = parse_number<std::uint64_t>(trimmed(std::string_view(size).substr(cross + 1)));
  if (cross == std::string::npos || !width || !height)
    throw InputError("--size {}: expected WIDTHxHEIGHT, as in 1280x720, or 720p, 1080p, 4k or 8k", printable(size));
  apply_flag("size", size, fmt::format("[{}, {}]", *width, *height), document);
}

}  // namespace

void apply_overrides(const Overrides& overrides, Document& document) {
  for (const std::string& assignment : overrides.set) apply_set(assignment, document);
  if (overrides.size && !short_side(*overrides.size)) apply_size(*overrides.size, document);
  if (overrides.fps) apply_number_flag("fps", *overrides.fps, document);
  if (overrides.duration) apply_number_flag("duration", *overrides.duration, document);
}

void apply_named_size(const std::string& size, Picture& picture) {
  const std::optional<int> side = short_side(size);
  if (!side) return;
  int& shorter = picture.width < picture.height ? picture.width : picture.height;
  int& longer = picture.width < picture.height ? picture.height : picture.width;
  // Most video formats need even sides.
  const double scaled = 2 * std::round(0.5 * longer * *side / shorter);
  if (scaled > limits::pixels)
    throw InputError("--size {}: this scene's long side would be {} pixels, past the limit of {}", size,
                     number_text(scaled), number_text(limits::pixels));
  longer = static_cast<int>(scaled);
  shorter = *side;
}

}  // namespace metaball
