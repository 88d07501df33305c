#pragma once

#include "render/plane/clusters.h"
#include "render/plane/placed_balls.h"
#include "render/plane/separation.h"
#include "render/programs.h"
#include "render/renderer.h"

namespace metaball {

/// One 2D layer at one moment, ready to be planned and drawn.
struct PlaneLayer {
  PlacedBalls balls;
  Accuracy accuracy;
  Separation separation;
  Clusters clusters;
  ShaderInputs field_inputs;  ///< For every shader in plane/.
  ShaderInputs look_inputs;   ///< For frame.comp. Points into the pose for a user's shader.
};

PlaneLayer prepare_layer(const Shot& shot, const Pose& pose, std::size_t layer);

}  // namespace metaball
