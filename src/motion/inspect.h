#pragma once

#include <ostream>

#include "scene/scene.h"

namespace metaball {

/// Writes a JSON object and a newline: the timeline, and every ball as it is at `time`.
void inspect(const Scene& scene, double time, std::ostream& out);

}  // namespace metaball
