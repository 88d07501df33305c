#pragma once

#include "render/plane/placed_balls.h"
#include "render/plane/separation.h"
#include "render/programs.h"
#include "render/renderer.h"

namespace metaball {

/// What a 2D look asks of the field, and gives to its shader in shaders/plane/looks.
struct PlaneLook {
  Accuracy accuracy;
  ShaderInputs inputs;
};

bool shows_ball_colors(const Look& look);

PlaneLook plane_look(const Shot& shot, const Pose& pose, const Style& style, const PlacedBalls& balls);

}  // namespace metaball
