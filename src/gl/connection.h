#pragma once

#include <memory>

#include "gl/device.h"

namespace metaball::gl {

/// An OpenGL 4.3 core context on one device, with no surface.
class Connection {
 public:
  /// Takes a device as far as a current context, and records in it what that showed. Returns null, leaving the reason
  /// in `device.problem`, if it can't be used.
  static std::unique_ptr<Connection> open(Device& device);

  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  void make_current() const;

 private:
  void connect(Device& device);

  std::shared_ptr<void> display_;  ///< EGLDisplay.
  void* context_ = nullptr;        ///< EGLContext.
};

}  // namespace metaball::gl
