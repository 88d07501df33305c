#pragma once

#include <optional>
#include <string_view>

#include "jobs/frame_list.h"
#include "jobs/frame_queue.h"
#include "render/renderer.h"
#include "scene/scene.h"

namespace metaball {

/// Which pictures of a scene to make.
struct Take {
  FrameList frames;
  PixelFormat format;
  Quality quality = Quality::Default;
  std::optional<double> time;  ///< Shown instead of the frames' own times.
};

/// How frames reach their consumer. Either way that is on other threads than the caller's.
enum class Delivery {
  InOrder,     ///< One at a time.
  Concurrent,  ///< On all cores at once, in any order.
};

/// A device and its renderer, for any number of scenes. Use it only on the thread that made it.
class Studio {
 public:
  /// `device` is as for gl::Context.
  Studio(std::string_view device, StageTimes& times);

  const gl::Context& context() const { return context_; }
  StageTimes& times() { return times_; }

  /// Throws InputError if a shader of the user's doesn't compile.
  void check_shaders(const Scene& scene);

  /// The pipeline: renders frames while earlier ones are read back and consumed. Its memory is bounded, whatever the
  /// number of frames and however slow the consumer. Stops at the first failure on either side, and rethrows it.
  void render(const Scene& scene, const Take& take, Delivery delivery, const FrameConsumer& consume);

 private:
  StageTimes& times_;
  gl::Context context_;
  Renderer renderer_;
};

/// Whether Studio::check_shaders() has anything to check.
bool has_user_shader(const Scene& scene);

}  // namespace metaball
