#pragma once

#include <functional>

#include "gl/buffer.h"
#include "render/finish.h"

namespace metaball {

bool has_outline(const Look& look);

/// Makes the outlines of `flat` layers. The field near a pixel doesn't tell how far away the edge is, so the device
/// first samples the edge, and the processor strokes it.
class Outliner {
 public:
  /// Draws the one layer of a pose over the whole of a shot's picture, along a route.
  using Draw = std::function<void(const Shot& shot, const Pose& pose, const ShaderInputs& route)>;

  explicit Outliner(StageTimes& times) : times_(times) {}

  /// The inputs with which frame.comp lays a layer's outline, if it has one, over a strip. They hold until the next
  /// call.
  ShaderInputs prepare(const Picture& picture, Strip strip, const Pose& pose, std::size_t layer, const Draw& draw);

 private:
  StageTimes& times_;
  gl::Buffer bytes_;
};

}  // namespace metaball
