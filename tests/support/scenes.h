#pragma once

#include <string>

#include "core/error.h"
#include "scene/scene.h"

namespace metaball::test {

inline Scene scene_from(const std::string& text, const Overrides& overrides = {}) {
  return load_scene({text, "a.json"}, overrides);
}

/// What the reader says of a scene in a.json. Empty if it is valid.
inline std::string mistakes_in(const std::string& text, const Overrides& overrides = {}) {
  try {
    scene_from(text, overrides);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

/// A scene of one entry, with these keys in the entry and in the scene.
inline std::string one_ball(const std::string& ball_keys, const std::string& scene_keys = "") {
  return fmt::format(R"({{"balls": [{{{}}}]{}{}}})", ball_keys, scene_keys.empty() ? "" : ", ", scene_keys);
}

}  // namespace metaball::test
