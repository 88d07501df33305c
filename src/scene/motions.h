#pragma once

#include "scene/keys/input.h"

namespace metaball {

enum class Looping {
  No,
  Stretched,  ///< To a given duration.
  Shortest,
};

/// Checks what only shows once values are resolved for each copy: the order of keys, and whether a loop can close.
/// For the shortest loop returns its period, or 0 if nothing moves.
double check_motions(Reading& reading, Looping looping);

}  // namespace metaball
