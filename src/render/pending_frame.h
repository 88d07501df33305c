#pragma once

#include <optional>

#include "gl/buffer.h"
#include "gl/fence.h"
#include "render/canvas.h"
#include "render/renderer.h"

namespace metaball {

/// One frame on its way from the device to an Image. Its buffers serve frame after frame.
class PendingFrame {
 public:
  PendingFrame(const gl::Context& context, StageTimes& times) : context_(context), times_(times) {}

  void begin(const Shot& shot);

  /// Binds the buffers for a strip's passes, after fetching the strip before it.
  void begin_strip(const Shot& shot, Strip strip);
  void end_strip();

  /// Waits for the last strip. Throws DeviceError if the device was lost, or cut a shader's loops short.
  Image finish();

 private:
  void fetch_strip();

  const gl::Context& context_;
  StageTimes& times_;
  gl::Buffer bytes_;
  gl::Buffer loop_guard_;

  /// A GPU's shaders write far faster to its own memory than to any that the program can read, so the bytes are
  /// copied here afterwards. In software there is no difference.
  gl::Buffer staging_{gl::Buffer::Use::Readback};

  std::optional<gl::Fence> fence_;
  std::optional<Image> image_;
  Strip strip_{};
  std::vector<Plane> planes_;
};

}  // namespace metaball
