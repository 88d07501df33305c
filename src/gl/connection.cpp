#include "gl/connection.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string_view>

#include "core/error.h"
#include "gl/driver_log.h"

namespace metaball::gl {
namespace {

[[noreturn]] void fail(std::string_view what) { throw DeviceError("{} (EGL error {:#x})", what, eglGetError()); }

/// EGL has one display a device and doesn't count its users, so they share it. Terminating it is what makes Mesa
/// finish writing its shader cache.
std::shared_ptr<void> shared_display(EGLDeviceEXT device) {
  static std::mutex mutex;
  static std::map<EGLDeviceEXT, std::weak_ptr<void>> displays;
  const std::scoped_lock lock(mutex);
  if (auto display = displays[device].lock()) return display;
  EGLDisplay handle = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (handle == EGL_NO_DISPLAY || !eglInitialize(handle, nullptr, nullptr)) fail("its driver doesn't start");
  std::shared_ptr<void> display(handle, eglTerminate);
  displays[device] = display;
  return display;
}

EGLConfig choose_config(EGLDisplay display) {
  // The defaults are OpenGL ES and a window.
  const std::array wanted{EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  if (!eglBindAPI(EGL_OPENGL_API) || !eglChooseConfig(display, wanted.data(), &config, 1, &count) || count == 0)
    throw DeviceError("its driver has no desktop OpenGL");
  return config;
}

EGLContext create_context(EGLDisplay display, EGLConfig config, EGLint on_reset) {
  // clang-format off
  const std::array attributes{
      EGL_CONTEXT_MAJOR_VERSION, 4,
      EGL_CONTEXT_MINOR_VERSION, 3,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, on_reset,
      EGL_NONE};
  // clang-format on
  return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
}

std::string_view gl_text(GLenum name) {
  const GLubyte* text = glGetString(name);
  return text ? reinterpret_cast<const char*>(text) : "";
}

/// "Mesa 22.3.6" from "4.5 (Core Profile) Mesa 22.3.6", and "NVIDIA 550.54" from "4.3.0 NVIDIA 550.54".
std::string_view driver_version() {
  std::string_view version = gl_text(GL_VERSION);
  version.remove_prefix(version.find(' ') + 1);
  constexpr std::string_view profile = "(Core Profile) ";
  if (version.starts_with(profile)) version.remove_prefix(profile.size());
  return version;
}

/// Mesa can answer for a GPU's node with software, and for its software device with a GPU, as it does under WSL.
bool is_software(std::string_view renderer, bool listed_as_software) {
  constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Microsoft Basic Render"};
  if (std::ranges::any_of(names, [&](const char* name) { return renderer.find(name) != std::string_view::npos; }))
    return true;
  return listed_as_software && !renderer.starts_with("D3D12") && !renderer.starts_with("zink");
}

}  // namespace

std::unique_ptr<Connection> Connection::open(Device& device) {
  if (!device.problem.empty()) return nullptr;
  const DriverLog log;
  try {
    auto connection = std::make_unique<Connection>();
    connection->connect(device);
    return connection;
  } catch (const DeviceError& error) {
    device.problem = error.what();
    if (const std::string line = log.first_line(); !line.empty()) device.problem += "; " + line;
    return nullptr;
  }
}

void Connection::connect(Device& device) {
  display_ = shared_display(device.handle);
  EGLConfig config = choose_config(display_.get());
  context_ = create_context(display_.get(), config, EGL_LOSE_CONTEXT_ON_RESET);
  device.reports_resets = context_ != EGL_NO_CONTEXT;
  if (!device.reports_resets) context_ = create_context(display_.get(), config, EGL_NO_RESET_NOTIFICATION);
  if (context_ == EGL_NO_CONTEXT) fail("it gives no OpenGL 4.3 context, which compute shaders need");
  make_current();

  const std::string_view renderer = gl_text(GL_RENDERER);
  device.name = fmt::format("{}, {}", renderer, driver_version());
  device.software = is_software(renderer, device.software);
}

void Connection::make_current() const {
  if (!eglMakeCurrent(display_.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) fail("its context can't be used");
}

Connection::~Connection() {
  if (context_ == EGL_NO_CONTEXT) return;
  if (eglGetCurrentContext() == context_)
    eglMakeCurrent(display_.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_.get(), context_);
}

}  // namespace metaball::gl
