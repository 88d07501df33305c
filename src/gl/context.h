#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace metaball::gl {

/// Throws InputError unless `request` is auto, gpu, software or an index. Opens no device.
void check_device_request(std::string_view request);

/// A headless OpenGL 4.3 core context, current on the thread that made it.
class Context {
 public:
  /// Throws as check_device_request() does, and DeviceError, with each device's reason, if none that fits can be used.
  explicit Context(std::string_view request);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// Its device's place in EGL's list.
  int index() const;

  /// GL_RENDERER and the driver's version, for people to read.
  const std::string& name() const;

  /// Whether the device is a processor rather than a GPU.
  bool software() const;

  /// Whether `auto` settled for software on a machine that seems to have a GPU. `metaball devices` says why.
  bool missed_gpu() const;

  /// Throws DeviceError if the context was lost or a GL call has failed. A lost context's fences read as signalled, so
  /// call this after reading a frame and before using it.
  void check() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace metaball::gl
