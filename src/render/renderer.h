#pragma once

#include <functional>
#include <memory>

#include "core/image.h"
#include "core/quality.h"
#include "core/stage_times.h"
#include "gl/context.h"
#include "motion/pose.h"
#include "scene/picture.h"

namespace metaball {

/// What to draw, and the bytes to draw it as.
struct Shot {
  Picture picture;
  std::function<Pose(double time)> pose_at;
  double frame_seconds = 1.0 / 60;  ///< The time from one frame to the next, which motion blur's shutter is a part of.
  PixelFormat format;
  Quality quality = Quality::Default;
};

/// Draws frames on a context's device. One renderer serves any number of shots, and keeps their compiled shaders.
/// Use it only on the thread that made the context.
class Renderer {
 public:
  Renderer(gl::Context& context, StageTimes& times);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Starts the frame at `time`. On a GPU it returns before the frame is done. If it throws, the frame is not queued.
  void submit(const Shot& shot, double time);

  /// Waits for the oldest submitted frame. Throws DeviceError rather than return a frame that may be wrong.
  Image collect();

  /// Forgets the frames that were submitted and not collected.
  void discard();

  /// How many frames to submit before collecting the first, to keep this device busy.
  int frames_in_flight() const;

  /// Compiles the user's shaders in a stage. Throws InputError, with the user's file and line, if one is wrong.
  void check_shaders(const Stage& stage);

 private:
  class Frames;
  std::unique_ptr<Frames> frames_;
};

}  // namespace metaball
