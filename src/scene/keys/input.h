#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <optional>

#include "scene/animation.h"
#include "scene/json/mistakes.h"
#include "scene/keys/type.h"

namespace metaball {

/// What reading a scene has gathered so far.
struct Reading {
  bool solid = false;  ///< Whether the scene is 3D.
  std::filesystem::path folder;
  Animation animation;
  std::vector<std::filesystem::path> files;
  std::string file_digests;
  bool key_times_vary = false;  ///< Over copies, so that their order can't be checked while reading.
  bool too_many_balls = false;
  Mistakes mistakes;
};

/// A value to be read, and where in the scene it stands.
struct Input {
  Reading& reading;
  Json json;
  std::uint64_t path = 0;   ///< A hash of the way here, from the entry if there is one, or else from the root.
  std::uint64_t place = 0;  ///< A hash of the way to the enclosing entry or layer.
  bool in_ball = false;
  const Quantity* operand = nullptr;  ///< What the enclosing form stands for.

  /// `step` is an item's number or the hash of a member's name.
  Input child(Json value, std::uint64_t step) const {
    return {reading, value, hash(path, step), place, in_ball, operand};
  }
  Input item(std::size_t number) const { return child(json.at(number), number); }

  /// The member, or else this, for a message about a key that may be absent.
  Input member(std::string_view name) const { return child(json.find(name).value_or(json), hash(name)); }

  template <class... Args>
  void fail(fmt::format_string<Args...> format, Args&&... args) const {
    reading.mistakes.add(json.index(), fmt::format(format, std::forward<Args>(args)...));
  }

  void fail_as_not(const Type& type) const;

  /// Whether the value is of the type's kind and length. If not, that is a mistake.
  bool expect(const Type& type) const;
};

/// Whether a value is of a kind that the type might take.
bool suits(Json json, const Type& type);

/// The value of the table's selector, or its default, or else `otherwise`. Empty if the value is no valid choice.
std::string_view variant_of(Json json, const TableInfo& table, std::string_view otherwise);

/// Finds an object's unknown, repeated, inapplicable and missing keys. `variant` is the value of the table's
/// selector, or empty if that is unknown.
void check_keys(const Input& in, const TableInfo& table, std::string_view variant = "");

/// The number of the word, among the type's choices.
std::optional<std::size_t> read_choice(const Input& in, const Type& type);

struct NamedFile {
  std::filesystem::path path;
  std::string bytes;
};

/// Reads the file that a string names, and records it as one that the scene is made from.
std::optional<NamedFile> read_named_file(const Input& in, std::size_t limit_mebibytes);

/// Whether a value is, or has among its components, a form.
bool has_form(Json json);

/// A value without forms. A colour has straight alpha.
glm::dvec4 read_constant(const Input& in, const Quantity& quantity);

/// Whether a list has a length that the shape allows in this scene. If not, that is a mistake.
bool check_length(const Input& in, const Quantity& quantity);

/// A value with or without forms. One whose forms have mistakes is left unset, so that it can still be evaluated.
Value read_value(const Input& in, const Quantity& quantity);

}  // namespace metaball
