#pragma once

// Numbers, vectors and colours that may vary over time and over the copies of a ball. Each evaluates to a dvec4, in
// which a colour is premultiplied.

#include <algorithm>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <span>
#include <vector>

#include "core/color.h"
#include "scene/hash.h"

namespace metaball {

/// A run of a vector's elements.
struct Run {
  std::uint32_t first = 0;
  std::uint32_t size = 0;

  template <class T>
  std::span<const T> of(const std::vector<T>& all) const {
    return {all.data() + first, size};
  }
};

/// A handle to a constant or a form in Values. One that was never set is false, and evaluates to 0.
struct Value {
  static constexpr std::uint32_t form_tag = 7;

  std::uint32_t index : 29 = 0;
  std::uint32_t size : 3 = 0;  ///< The number of a constant's components that are stored, or `form_tag`.

  bool is_form() const { return size == form_tag; }
  explicit operator bool() const { return size != 0; }
};

enum class FormType : std::uint8_t { Wave, Keys, Noise, Random, Spread, Pick, Each, Components, Channels };

constexpr bool varies_in_time(FormType type) { return type <= FormType::Noise; }

/// A value made from others.
struct Form {
  FormType type = FormType::Wave;
  bool repeat = false;
  bool whole = false;     ///< Whether it stands for a whole number.
  bool per_copy = false;  ///< Whether a form at or below this one varies over copies.
  std::uint8_t axes = 1;  ///< How many components get their own random numbers. The others follow the first.
  Run operands;           ///< For Keys, times and values in turn.
  Value period;
  Value phase;
  Value delay;
  Value ease;              ///< See eases.h.
  std::uint32_t node = 0;  ///< Its index in the document, for messages.
  std::uint64_t path = 0;  ///< A hash of its path within its entry.
  double min = 0;
  double max = 0;
};

/// Which copy of an entry a value is wanted for.
struct Copy {
  std::uint32_t number = 0;
  std::uint32_t count = 1;
  std::uint64_t lineage = 0;  ///< A hash of its own and its parents' numbers.
  std::uint64_t seed = 0;     ///< A hash of the scene's seed, the entry's, and the lineage.

  std::uint64_t random_bits(const Form& form, int axis) const { return hash(seed, form.path + axis); }

  /// `weight(random bits)` for each of a form's components.
  template <class Weight>
  glm::dvec4 for_each_axis(const Form& form, const Weight& weight) const {
    const double first = weight(random_bits(form, 0));
    const auto other = [&](int axis) { return axis < form.axes ? weight(random_bits(form, axis)) : first; };
    return {first, other(1), other(2), other(3)};
  }
};

inline Color straight(const glm::dvec4& premultiplied) {
  const double alpha = premultiplied.a;
  if (alpha == 1) return premultiplied;
  return alpha > 0 ? Color(glm::min(glm::dvec3(premultiplied), alpha) / alpha, alpha) : Color(0);
}

/// `a` at 0 and `b` at 1.
template <class Weight>
glm::dvec4 blend(const glm::dvec4& a, const glm::dvec4& b, const Weight& weight) {
  return a + (b - a) * weight;
}

class Values {
 public:
  Value add(const glm::dvec4& constant) {
    std::uint32_t size = 4;
    while (size > 1 && constant[static_cast<int>(size) - 1] == 0) --size;
    const auto index = static_cast<std::uint32_t>(numbers_.size());
    numbers_.insert(numbers_.end(), &constant.x, &constant.x + size);
    return {index, size};
  }

  Value add(const Form& form) {
    forms_.push_back(form);
    return {static_cast<std::uint32_t>(forms_.size() - 1), Value::form_tag};
  }

  Run add(const std::vector<Value>& operands) {
    const Run run{static_cast<std::uint32_t>(operands_.size()), static_cast<std::uint32_t>(operands.size())};
    operands_.insert(operands_.end(), operands.begin(), operands.end());
    return run;
  }

  glm::dvec4 constant(Value value) const {
    const double* stored = numbers_.data() + value.index;
    const auto component = [&](std::uint32_t i) { return i < value.size ? stored[i] : 0; };
    return {component(0), component(1), component(2), component(3)};
  }

  const Form& form(Value value) const { return forms_[value.index]; }
  bool per_copy(Value value) const { return value.is_form() && form(value).per_copy; }
  std::size_t form_count() const { return forms_.size(); }
  std::span<const Value> operands(const Form& form) const { return form.operands.of(operands_); }

  /// The operand that a Pick or an Each gives to a copy.
  Value choice(const Form& form, const Copy& copy) const {
    const std::uint64_t size = form.operands.size;
    if (form.type == FormType::Each) return operands(form)[copy.number % size];
    return operands(form)[(copy.random_bits(form, 0) >> 32) * size >> 32];
  }

  /// `curve(form)` gives the value of a form that varies in time.
  template <class Curve>
  glm::dvec4 evaluate(Value value, const Copy& copy, const Curve& curve) const {
    return value.is_form() ? evaluate_form(form(value), copy, curve) : constant(value);
  }

  /// Not a number if it varies in time, and so equal to nothing.
  glm::dvec4 fixed(Value value, const Copy& copy) const {
    return evaluate(value, copy, [](const Form&) { return glm::dvec4(std::numeric_limits<double>::quiet_NaN()); });
  }

  /// What no copy exceeds, of a number that doesn't vary in time.
  double largest(Value value) const {
    if (!value.is_form()) return constant(value).x;
    double most = form(value).min;
    for (const Value operand : operands(form(value))) most = std::max(most, largest(operand));
    return most;
  }

 private:
  /// Each whole number from `a` to `b` is as likely as the others.
  static glm::dvec4 random_whole(const glm::dvec4& a, const glm::dvec4& b, const glm::dvec4& chance) {
    return glm::floor(blend(glm::min(a, b), glm::max(a, b) + 1.0, chance));
  }

  template <class Curve>
  glm::dvec4 evaluate_form(const Form& form, const Copy& copy, const Curve& curve) const {
    const auto operand = [&](std::size_t i) { return evaluate(operands(form)[i], copy, curve); };
    const auto clamped = [&](const glm::dvec4& value) { return glm::clamp(value, form.min, form.max); };
    switch (form.type) {
      case FormType::Random: {
        const glm::dvec4 chance = copy.for_each_axis(form, to_unit);
        return clamped(form.whole ? random_whole(operand(0), operand(1), chance)
                                  : blend(operand(0), operand(1), chance));
      }
      case FormType::Spread:
        return clamped(blend(operand(0), operand(1), static_cast<double>(copy.number) / copy.count));
      case FormType::Pick:
      case FormType::Each: return evaluate(choice(form, copy), copy, curve);
      case FormType::Components: return {operand(0).x, operand(1).x, operand(2).x, operand(3).x};
      case FormType::Channels: return premultiplied({operand(0).x, operand(1).x, operand(2).x, operand(3).x});
      default: return clamped(curve(form));
    }
  }

  std::vector<double> numbers_;
  std::vector<Form> forms_;
  std::vector<Value> operands_;
};

}  // namespace metaball
