#include "gl/context.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <array>
#include <vector>

#include "core/error.h"

namespace metaball::gl {

struct Context::State {
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLContext context = EGL_NO_CONTEXT;
  std::string name;
  bool software = false;

  bool open(EGLDeviceEXT device) {
    display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
    const std::array attributes{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return false;
    name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    software = name.starts_with("llvmpipe");
    return true;
  }
};

Context::Context(std::string_view request) : state_(std::make_unique<State>()) {
  EGLint count = 0;
  eglQueryDevicesEXT(0, nullptr, &count);
  std::vector<EGLDeviceEXT> devices(count);
  eglQueryDevicesEXT(count, devices.data(), &count);
  for (EGLDeviceEXT device : devices) {
    if (state_->open(device) && request != (state_->software ? "gpu" : "software")) return;
  }
  throw DeviceError("no usable device");
}

Context::~Context() {
  eglMakeCurrent(state_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(state_->display, state_->context);
}

const std::string& Context::name() const { return state_->name; }

bool Context::software() const { return state_->software; }

void Context::check() const {
  if (const GLenum error = glGetError()) throw DeviceError("{}: OpenGL error {:#06x}", name(), error);
}

}  // namespace metaball::gl
