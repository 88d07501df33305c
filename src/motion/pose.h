#pragma once

#include <vector>

#include "scene/ball.h"
#include "scene/stage.h"

namespace metaball {

/// A scene at one moment: all that the renderer needs to know of its motion.
struct Pose {
  double time = 0;
  double progress = 0;  ///< 0 to 1 over the clip.
  Stage stage;
  std::vector<std::vector<Ball>> balls;  ///< One list for each of the stage's layers.
};

}  // namespace metaball
