#pragma once

#include "gl/buffer.h"
#include "render/plane/outline.h"
#include "render/plane/painted_blocks.h"
#include "render/plane/tile_plan.h"

namespace metaball {

/// Draws 2D scenes.
class PlanePainter {
 public:
  PlanePainter(Programs& programs, StageTimes& times) : programs_(programs), times_(times) {}

  /// Takes a strip's moments in order, and has drawn them all when it returns from the last. Until then it may hold
  /// some back, since moments that share a pass are summed in registers rather than in memory.
  void paint(const Shot& shot, Strip strip, int moment, const Pose& pose);

  void check_shaders(const Stage& stage);

 private:
  bool can_join_held(const PlaneLayer& layer) const;
  void draw(std::span<const PlaneLayer> moments, const ShaderInputs& route, const Picture& picture, Strip strip);
  void run(TilePlan& plan, const PlaneLayer& layer, const ShaderInputs& route, Area area);
  void sum_far_tiles(const TilePlan& plan, const ShaderInputs& field);

  Programs& programs_;
  StageTimes& times_;
  Outliner outliner_{times_};
  std::vector<PlaneLayer> held_;
  PaintedBlocks painted_;
  gl::Buffer balls_;
  gl::Buffer lists_;
  gl::Buffer far_tasks_;
  gl::Buffer nodes_;
  gl::Buffer crowd_tasks_;
  gl::Buffer crowds_;
  gl::Buffer blocks_;
  gl::Buffer block_order_;
};

}  // namespace metaball
