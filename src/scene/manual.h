#pragma once

// What the key tables say of the format, for editors and for people. Each text ends with a newline.

#include <string>

namespace metaball {

/// The JSON Schema (draft 7) of a scene.
std::string scene_schema();

/// The Markdown page docs/scene-reference.md.
std::string scene_reference();

}  // namespace metaball
