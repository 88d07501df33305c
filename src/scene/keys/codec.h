#pragma once

// Codecs tie a Type to the C++ value that it is read into. Small ones combine into the scene's.

#include <optional>
#include <type_traits>

#include "scene/keys/input.h"

namespace metaball {

/// Stores what is constant, and returns what sets the rest.
template <class T>
using Read = std::function<Animator<T>(const Input&, T&)>;

template <class T>
struct Codec {
  Type type;
  Read<T> read;
  std::function<std::string(const T&)> to_json;  ///< For defaults. May be empty.
};

/// One after the other. Either may be empty.
template <class T>
Animator<T> chain(Animator<T> first, Animator<T> second) {
  if (!first || !second) return first ? std::move(first) : std::move(second);
  return [first = std::move(first), second = std::move(second)](T& target, const Evaluate& evaluate) {
    first(target, evaluate);
    second(target, evaluate);
  };
}

/// Applies a part's animator to the whole. `part_of(whole)` gives the part.
template <class Whole, class Part, class PartOf>
Animator<Whole> lift(Animator<Part> animator, PartOf part_of) {
  if (!animator) return nullptr;
  return [animator = std::move(animator), part_of](Whole& whole, const Evaluate& evaluate) {
    animator(std::invoke(part_of, whole), evaluate);
  };
}

/// Reads something that can't vary, with `read(input, target)`.
template <class T, class Function>
Codec<T> custom(Type type, Function read) {
  return {std::move(type), [read](const Input& in, T& target) {
            read(in, target);
            return Animator<T>();
          }};
}

inline Type type_of(const Quantity& quantity) { return {.kind = Type::Kind::Quantity, .quantity = quantity}; }
inline Type either(std::vector<Type> parts) { return {.kind = Type::Kind::Either, .parts = std::move(parts)}; }
inline Type words(Words choices) { return {.kind = Type::Kind::Choice, .choices = std::move(choices)}; }
inline Type tuple(std::string text, std::vector<Type> parts) {
  return {.kind = Type::Kind::Tuple, .text = std::move(text), .parts = std::move(parts)};
}
inline Type list_of(Type item, std::size_t fewest = 0, std::size_t most = limits::balls) {
  return {.kind = Type::Kind::List, .parts = {std::move(item)}, .fewest = fewest, .most = most};
}

std::string constant_to_json(const glm::dvec4& value, const Quantity& quantity);

Codec<bool> flag();
Codec<std::string> text();

/// A number, vector or colour outside the balls, in all four components.
Animator<glm::dvec4> read_quantity(const Input& in, const Quantity& quantity, glm::dvec4& target);

template <class T>
T narrow(const glm::dvec4& wide) {
  if constexpr (std::is_integral_v<T>)
    return static_cast<T>(std::llround(wide.x));
  else if constexpr (std::is_floating_point_v<T>)
    return wide.x;
  else
    return T(wide);
}

template <class T>
glm::dvec4 widen(const T& value) {
  glm::dvec4 wide(0);
  if constexpr (std::is_arithmetic_v<T>)
    wide.x = value;
  else
    for (int axis = 0; axis < T::length(); ++axis) wide[axis] = value[axis];
  return wide;
}

/// Reads into an arithmetic type or a GLM vector.
template <class T>
Codec<T> quantity(const Quantity& what) {
  const auto read = [what](const Input& in, T& target) -> Animator<T> {
    glm::dvec4 wide = widen(target);
    const Animator<glm::dvec4> animator = read_quantity(in, what, wide);
    target = narrow<T>(wide);
    if (!animator) return nullptr;
    return [animator](T& varied, const Evaluate& evaluate) {
      glm::dvec4 now(0);
      animator(now, evaluate);
      varied = narrow<T>(now);
    };
  };
  return {type_of(what), read, [what](const T& value) { return constant_to_json(widen(value), what); }};
}

/// Reads into a Value, which keeps its forms.
template <>
Codec<Value> quantity(const Quantity& what);

/// `names` are in the order of the enumerators.
template <class Enum>
Codec<Enum> choice(const Words& names) {
  Codec<Enum> codec = custom<Enum>(words(names), [type = words(names)](const Input& in, Enum& target) {
    if (const auto number = read_choice(in, type)) target = static_cast<Enum>(*number);
  });
  codec.to_json = [names](Enum value) { return in_quotes(names[static_cast<std::size_t>(value)]); };
  return codec;
}

/// Empty unless the key is there.
template <class T>
Codec<std::optional<T>> optional(const Codec<T>& codec) {
  return {codec.type, [read = codec.read](const Input& in, std::optional<T>& target) {
            return lift<std::optional<T>>(read(in, target.emplace()), [](std::optional<T>& set) -> T& { return *set; });
          }};
}

/// Also takes true for the defaults and false for `off`.
template <class T>
Codec<T> switchable(const Codec<T>& codec, T on, T off) {
  const Type type = either({flag().type, codec.type});
  return {type, [=](const Input& in, T& target) -> Animator<T> {
            if (!in.expect(type)) return nullptr;
            if (!in.json.is(JsonKind::Boolean)) return codec.read(in, target);
            target = in.json.boolean() ? on : off;
            return nullptr;
          }};
}

template <class T>
Codec<std::optional<T>> switchable(const Codec<T>& codec) {
  return switchable<std::optional<T>>(optional(codec), T{}, std::nullopt);
}

template <class T>
Codec<std::vector<T>> list(const Codec<T>& codec, std::size_t fewest, std::size_t most,
                           std::string_view items = "items") {
  using List = std::vector<T>;
  Type type = list_of(codec.type, fewest, most);
  type.text = fmt::format("a list of {} to {} {}", fewest, most, items);
  const auto read = [type, read_item = codec.read](const Input& in, List& target) {
    Animator<List> animator;
    if (!in.expect(type)) return animator;
    target.clear();
    for (const Json item : in.json) {
      const std::size_t place = target.size();
      const auto item_of = [place](List& all) -> T& { return all[place]; };
      animator =
          chain(std::move(animator), lift<List>(read_item(in.child(item, place), target.emplace_back()), item_of));
    }
    return animator;
  };
  const auto to_json = [item_to_json = codec.to_json](const List& all) {
    std::string json;
    for (const T& item : all) json += (json.empty() ? "[" : ", ") + item_to_json(item);
    return json.empty() ? json : json + ']';
  };
  return {type, read, to_json};
}

}  // namespace metaball
