#pragma once

// What each key accepts, as data: the source of the reader's messages, the schema and the reference.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/words.h"
#include "scene/json/document.h"
#include "scene/limits.h"
#include "scene/values.h"

namespace metaball {

struct Range {
  double min = -limits::largest;
  double max = limits::largest;
  bool nonzero = false;
};

constexpr Range at_least_zero{0};
constexpr Range above_zero{limits::smallest};
constexpr Range zero_to_one{0, 1};

/// The ways of writing up to four numbers.
struct Shape {
  std::string_view name;
  std::string_view text;
  std::string_view lone_axes;  ///< The components that a lone number sets. Empty if it can't stand alone.
  std::size_t fewest = 0;      ///< Items, when written as a list. 0 if it can't be one.
  std::size_t most = 0;
  std::size_t most_in_2d = most;
  double fill = 0;  ///< The components that are left out.
};

namespace shapes {
inline constexpr Shape number{"number", "a number", "x"};
inline constexpr Shape integer{"integer", "a whole number", "x"};
inline constexpr Shape color{"color", "a colour", "", 3, 4, 4, 1};
inline constexpr Shape pair{"pair", "[x, y]", "", 2, 2};
inline constexpr Shape triple{"triple", "[x, y, z]", "", 3, 3};
inline constexpr Shape quad{"quad", "a list of 4 numbers", "", 4, 4};
inline constexpr Shape handles{"handles", "[x1, y1, x2, y2]", "", 4, 4};
inline constexpr Shape ease{"ease", handles.text, "", 4, 4};  ///< Handles, or one of `eases::named`.
inline constexpr Shape point{"point", "[x, y] or, in 3D, [x, y, z]", "", 2, 3, 2};
inline constexpr Shape per_axis{"per_axis", "a number, or one for each axis", "xyz", 2, 3, 2};
inline constexpr Shape radii{"radii", per_axis.text, "xy", 2, 3, 2};
inline constexpr Shape scale{"scale", per_axis.text, "xyz", 2, 3, 2, 1};
inline constexpr Shape rotation{"rotation", "a number or, in 3D, [x, y, z]", "z", 3, 3, 0};
}  // namespace shapes

/// `OverCopies` and `Freely` vary over copies only within a ball.
enum class Varies { Never, OverCopies, Freely };

struct Quantity {
  const Shape* shape = &shapes::number;
  Range range;
  Varies varies = Varies::Freely;

  constexpr Quantity only(Varies how) const { return {shape, range, how}; }
  constexpr Quantity fixed() const { return only(Varies::Never); }
  constexpr bool allows(FormType form, bool in_ball) const {
    return varies_in_time(form) ? varies == Varies::Freely : in_ball && varies != Varies::Never;
  }
  constexpr bool is_color() const { return shape == &shapes::color; }
  constexpr bool is_ease() const { return shape == &shapes::ease; }
  constexpr bool is_whole() const { return shape == &shapes::integer; }
};

constexpr Quantity number(Range range = {}) { return {&shapes::number, range}; }
constexpr Quantity integer(Range range = {}) { return {&shapes::integer, range}; }
constexpr Quantity color() { return {&shapes::color, zero_to_one}; }
constexpr Quantity vector(const Shape& shape, Range range = {}) { return {&shape, range}; }

struct TableInfo;

struct Type {
  enum class Kind {
    Quantity,
    Operand,  ///< Within a form: the quantity that the form stands for.
    Boolean,
    Text,
    Choice,
    Object,
    List,   ///< Of `parts[0]`.
    Tuple,  ///< A list with one item for each of `parts`.
    Map,    ///< From names that match `pattern` to `parts[0]`.
    Either,
  };

  Kind kind;
  std::string text;  ///< What to call it, if not what describe() would.
  Quantity quantity;
  Words choices;
  std::function<const TableInfo&()> table;
  std::vector<Type> parts;
  std::size_t fewest = 0;  ///< Items of a list or a map.
  std::size_t most = limits::balls;
  std::string_view pattern;  ///< A regular expression for the schema.
};

enum class Space { Any, Plane, Solid };

struct KeyInfo {
  std::string_view name;
  Type type;
  std::string_view help;
  std::string default_json;  ///< Empty if there is none, or if it takes words to say.
  std::string default_text;  ///< Those words.
  bool required = false;
  Space space = Space::Any;
  Words variants;  ///< The values of the table's selector that it applies to. Empty for all.
  std::string_view excluded_by;
};

struct TableInfo {
  std::string_view name;
  std::string_view help;
  std::string_view selector;   ///< The key whose value decides which others apply.
  std::string_view shorthand;  ///< The key whose value may stand for the whole object.
  bool has_copies = false;
  std::vector<KeyInfo> keys;

  const KeyInfo* find(std::string_view key) const;
};

Words ease_names();

/// Such as "from 0 to 1". Empty for the widest range.
std::string describe(const Range& range);

/// Such as "a number from 0 to 1".
std::string describe(const Type& type);

/// Such as "the string "red"" or "a list of 3".
std::string describe(Json json);

/// The alternative of `type`, or `type` itself, that is of a kind. Null if there is none.
const Type* find_kind(const Type& type, Type::Kind kind);

/// The tables that a type refers to directly.
std::vector<const TableInfo*> tables_in(const Type& type);

}  // namespace metaball
