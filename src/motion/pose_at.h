#pragma once

#include "motion/pose.h"
#include "scene/scene.h"

namespace metaball {

/// The scene at any finite time, in seconds. Every number in the pose is finite and within its key's range. A layer
/// has the same balls in the same order at all times, those of radius 0 included. Thread-safe.
Pose pose_at(const Scene& scene, double time);

/// The same pose without its balls.
Stage stage_at(const Scene& scene, double time);

}  // namespace metaball
