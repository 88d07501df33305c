// Reading numbers, vectors and colours that don't vary.

#include <cmath>

#include "scene/css_color.h"
#include "scene/eases.h"
#include "scene/keys/input.h"

namespace metaball {
namespace {

void fail_as_not(const Input& in, const Quantity& quantity) {
  if (quantity.is_color())
    in.fail(R"(expected a colour, such as "tomato", "#ff6347" or [1, 0.39, 0.28], not {})", describe(in.json));
  else
    in.fail_as_not({.kind = Type::Kind::Quantity, .quantity = quantity});
}

double read_number(const Input& in, const Quantity& quantity) {
  const Range& range = quantity.range;
  const bool whole = quantity.is_whole();
  if (!in.json.is(JsonKind::Number) || (whole && in.json.number() != std::trunc(in.json.number()))) {
    fail_as_not(in, whole ? quantity : number(range));
    return std::clamp(0.0, range.min, range.max);
  }
  const double value = in.json.number();
  const double size = std::abs(value);
  if (value >= range.min && value <= range.max && (!range.nonzero || size >= limits::smallest)) return value;

  if (size > limits::largest && (value > 0 ? range.max : -range.min) == limits::largest)
    in.fail("{} is past the limit of {} in size", number_text(value), number_text(limits::largest));
  else if (value != 0 && (range.nonzero || (value > 0 && range.min == limits::smallest && value < range.min)))
    in.fail("{} is nearer to 0 than the limit of {}", number_text(value), number_text(limits::smallest));
  else
    in.fail("must be {}, not {}{}", describe(range), number_text(value),
            quantity.is_color() && value > 1 && value <= 255 ? "; divide by 255, or write hex" : "");
  return std::clamp(value, range.min, range.max);
}

Color read_css_color(const Input& in) {
  const std::string_view text = in.json.string();
  if (const std::optional<Color> color = parse_css_color(text)) return *color;
  std::string advice = "expected a CSS name, hex such as \"#ff6347\", or [r, g, b] from 0 to 1";
  if (text.starts_with('#'))
    advice = "hex has 3, 4, 6 or 8 digits from 0 to f";
  else if (text == "none")
    advice = R"(did you mean "transparent"?)";
  else if (text.find("gradient") != std::string_view::npos)
    advice = R"(a background's gradient is written {"gradient": [colours]})";
  else if (parse_css_color('#' + std::string(text)))
    advice = fmt::format("did you mean \"#{}\"?", text);
  else if (const Words names = css_color_names(); !closest(text, names).empty())
    advice = suggestion(text, names);
  in.fail("unknown colour {}; {}", in_quotes(text), advice);
  return Color(1);
}

glm::dvec4 read_ease_name(const Input& in, const Quantity& quantity) {
  const std::string_view name = in.json.string();
  if (const auto* found = std::ranges::find(eases::named, name, &eases::Named::name); found != eases::named.end())
    return found->value;
  // CSS and most tools put "ease" before these names.
  if (const std::string_view meant = closest(name.substr(name.starts_with("ease") ? 4 : 0), ease_names());
      meant.empty())
    fail_as_not(in, quantity);
  else
    in.fail("unknown ease {}; did you mean {}?", in_quotes(name), in_quotes(meant));
  return eases::linear;
}

}  // namespace

bool has_form(Json json) {
  for (const Json item : json)
    if (item.is(JsonKind::Object)) return true;
  return json.is(JsonKind::Object);
}

bool check_length(const Input& in, const Quantity& quantity) {
  const Shape& shape = *quantity.shape;
  const std::size_t size = in.json.size();
  if (size == 0 || size < shape.fewest || size > shape.most)
    fail_as_not(in, quantity);
  else if (!in.reading.solid && size > shape.most_in_2d)
    in.fail("three axes apply only in 3D; give the scene a \"camera\"");
  else
    return true;
  return false;
}

glm::dvec4 read_constant(const Input& in, const Quantity& quantity) {
  const Shape& shape = *quantity.shape;
  glm::dvec4 value(shape.fill);
  if (quantity.is_color() && in.json.size() > 0 && in.json.is(JsonKind::List) && in.json.at(0).is(JsonKind::String)) {
    in.fail("expected one colour, not a list of strings{}",
            in.in_ball ? R"(; for one of them, write {"pick": [...]})" : "");
  } else if (in.json.is(JsonKind::List)) {
    int axis = 0;
    if (check_length(in, quantity))
      for (const Json item : in.json) value[axis++] = read_number(in.child(item, 0), quantity);
    if ((quantity.is_ease() || &shape == &shapes::handles) &&
        (std::min(value.x, value.z) < 0 || std::max(value.x, value.z) > 1))
      in.fail("x1 and x2 must be from 0 to 1");
  } else if (in.json.is(JsonKind::Number) && !shape.lone_axes.empty()) {
    const double lone = read_number(in, quantity);
    for (const char axis : shape.lone_axes) value[axis - 'x'] = lone;
  } else if (in.json.is(JsonKind::String) && quantity.is_color()) {
    value = read_css_color(in);
  } else if (in.json.is(JsonKind::String) && quantity.is_ease()) {
    value = read_ease_name(in, quantity);
  } else {
    fail_as_not(in, quantity);
  }
  return value;
}

}  // namespace metaball
