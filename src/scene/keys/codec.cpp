#include "scene/keys/codec.h"

namespace metaball {

std::string constant_to_json(const glm::dvec4& value, const Quantity& quantity) {
  const Shape& shape = *quantity.shape;
  if (shape.most == 0) return fmt::format("{}", value.x);
  const glm::dvec4 levels = value * 255.0;
  if (quantity.is_color() && value.a == 1 && levels == glm::round(levels)) {
    const glm::ivec4 bytes(levels);
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", bytes.r, bytes.g, bytes.b);
  }
  auto size = static_cast<int>(shape.most);
  while (size > static_cast<int>(shape.fewest) && value[size - 1] == shape.fill) --size;
  std::string json;
  for (int axis = 0; axis < size; ++axis) json += fmt::format("{}{}", axis == 0 ? "[" : ", ", value[axis]);
  return json + ']';
}

Codec<bool> flag() {
  static const Type type{Type::Kind::Boolean};
  Codec<bool> codec = custom<bool>(type, [](const Input& in, bool& target) {
    if (in.expect(type)) target = in.json.boolean();
  });
  codec.to_json = [](bool value) { return value ? "true" : "false"; };
  return codec;
}

Codec<std::string> text() {
  static const Type type{Type::Kind::Text};
  return custom<std::string>(type, [](const Input& in, std::string& target) {
    if (in.expect(type)) target = in.json.string();
  });
}

Animator<glm::dvec4> read_quantity(const Input& in, const Quantity& quantity, glm::dvec4& target) {
  if (!has_form(in.json)) {
    target = read_constant(in, quantity);
    return nullptr;
  }
  const Value value = read_value(in, quantity);
  in.reading.animation.stage_values.push_back(value);
  return [value, is_color = quantity.is_color()](glm::dvec4& varied, const Evaluate& evaluate) {
    varied = is_color ? straight(evaluate(value)) : evaluate(value);
  };
}

template <>
Codec<Value> quantity(const Quantity& what) {
  return custom<Value>(type_of(what), [what](const Input& in, Value& value) { value = read_value(in, what); });
}

}  // namespace metaball
