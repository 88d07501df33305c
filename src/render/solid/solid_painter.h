#pragma once

#include <vector>

#include "render/canvas.h"
#include "render/finish.h"
#include "render/solid/geometry.h"
#include "render/solid/lighting.h"

namespace metaball {

/// Draws 3D poses.
class SolidPainter {
 public:
  /// `submission` is how many rays to hand the device at once: a multiple of 64. The picture doesn't depend on it.
  SolidPainter(Programs& programs, StageTimes& times, int submission);

  /// A submission that takes such a device well under a second.
  static int submission_for(const gl::Context& context);

  /// Prepares all that a pose's strips share. The pose and the shot must outlast the calls of paint().
  void load(const Pose& pose, const Shot& shot);

  /// Draws a strip of the finished picture on the bound canvas, apart from blocks that show only the background. Binds
  /// a list of all the strip's blocks that says which are there.
  BlockList paint(Strip strip);

  /// Compiles the `shader` looks. Throws InputError if one is wrong.
  void check_shaders(const Stage& stage);

 private:
  void bind() const;
  void trace(const ShaderInputs& inputs, int jobs);
  void smooth_edges(const ShaderInputs& strip_inputs, Strip strip);
  BlockList list_blocks(Strip strip);

  Programs& programs_;
  StageTimes& times_;
  solid::RayJobs jobs_;
  solid::Geometry geometry_;
  solid::Lighting lighting_;
  const Pose* pose_ = nullptr;
  Picture picture_;
  solid::Effort effort_{};
  solid::Backdrop backdrop_{};
  ShaderInputs inputs_;
  gl::Buffer block_list_;
  gl::Buffer edges_;    ///< A list of pixels.
  gl::Buffer samples_;  ///< The rows just above and below the strip, and later the edges' samples.
};

}  // namespace metaball
