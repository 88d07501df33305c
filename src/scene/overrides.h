#pragma once

#include "scene/json/document.h"
#include "scene/scene.h"

namespace metaball {

/// Edits a scene's document, whose root is an object. Throws InputError, naming the override, if one is malformed or
/// its path leads nowhere; the values themselves are left for the reader to judge.
void apply_overrides(const Overrides& overrides, Document& document);

/// Applies a size such as 720p, which needs the scene's own shape. Does nothing for other sizes.
void apply_named_size(const std::string& size, Picture& picture);

}  // namespace metaball
