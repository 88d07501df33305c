// An EGL driver for libglvnd that lists made-up devices and draws with Mesa's software device behind all of them.
//
// FAKE_DEVICES names them, in EGL's order:
//   nvidiaN     NVIDIA's card number N (one digit), with the UUID GPU-N0000000-0000-...
//   mesaN       Mesa's entry for the same card, which works
//   amd         another maker's GPU
//   blind       a GPU that can't report resets
//   broken      a node that has no driver
//   old         a GPU without OpenGL 4.3
//   disguised   a node that turns out to be software
//   software    Mesa's software device
//
// With FAKE_RESET_AFTER=N, the first context is lost after N dispatches. As on a real GPU, later work is then dropped
// and only a context that asked to be told finds out.

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <glvnd/libeglabi.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace {

struct Device {
  std::string kind;
  std::string node;

  bool nvidia() const { return kind.starts_with("nvidia"); }
  int number() const { return kind.back() - '0'; }
};

__EGLapiImports mesa;
const Device* opened = nullptr;
bool wants_resets = false;
bool reset_reported = false;
long dispatches = 0;

template <class Function>
Function real(const char* name) {
  return reinterpret_cast<Function>(mesa.getProcAddress(name));
}

std::vector<Device>& devices() {
  static std::vector<Device> list = [] {
    std::vector<Device> made;
    std::istringstream kinds(std::getenv("FAKE_DEVICES"));
    for (std::string kind; kinds >> kind;) {
      const bool card = kind.starts_with("nvidia") || kind.starts_with("mesa");
      made.push_back({kind, "/dev/dri/card" + (card ? kind.substr(kind.size() - 1) : "-" + kind)});
    }
    return made;
  }();
  return list;
}

EGLBoolean query_devices(EGLint room, EGLDeviceEXT* handles, EGLint* count) {
  *count = static_cast<EGLint>(devices().size());
  if (!handles) return EGL_TRUE;
  *count = std::min(*count, room);
  for (int i = 0; i < *count; ++i) handles[i] = &devices()[i];
  return EGL_TRUE;
}

const char* query_string(const Device* device, EGLint name) {
  if (name == EGL_DRM_DEVICE_FILE_EXT) return device->node.c_str();
  if (name != EGL_EXTENSIONS) return nullptr;
  if (device->nvidia()) return "EGL_NV_device_cuda EGL_EXT_device_drm EGL_EXT_device_persistent_id";
  return device->kind == "software" ? "EGL_MESA_device_software" : "EGL_EXT_device_drm";
}

/// CUDA numbers the visible cards from 0, in the order of CUDA_VISIBLE_DEVICES, and knows no others.
EGLBoolean query_attribute(const Device* device, EGLint name, EGLAttrib* value) {
  if (name != EGL_CUDA_DEVICE_NV || !device->nvidia()) return EGL_FALSE;
  std::istringstream entries(std::getenv("CUDA_VISIBLE_DEVICES"));
  *value = 0;
  for (std::string entry; std::getline(entries, entry, ','); ++*value) {
    if (entry == std::to_string(device->number())) return EGL_TRUE;
  }
  return EGL_FALSE;
}

EGLBoolean query_binary(const Device* device, EGLint /*name*/, EGLint room, unsigned char* uuid, EGLint* size) {
  std::memset(uuid, 0, room);
  uuid[0] = device->number() << 4;
  *size = 16;
  return EGL_TRUE;
}

EGLDisplay get_display(EGLenum platform, void* device, const EGLAttrib* attributes) {
  opened = static_cast<const Device*>(device);
  std::vector<EGLDeviceEXT> handles(64);
  EGLint count = 0;
  real<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(64, handles.data(), &count);
  return mesa.getPlatformDisplay(platform, handles.at(count - 1), attributes);  // Mesa lists software last.
}

EGLBoolean initialize(EGLDisplay display, EGLint* major, EGLint* minor) {
  if (opened->kind != "broken") return real<PFNEGLINITIALIZEPROC>("eglInitialize")(display, major, minor);
  std::fputs("libEGL warning: failed to open broken_dri.so\nlibEGL warning: failed to create a screen\n", stderr);
  return EGL_FALSE;
}

/// The fake devices share one real display, so none may close it.
EGLBoolean terminate(EGLDisplay /*display*/) { return EGL_TRUE; }

EGLContext create_context(EGLDisplay display, EGLConfig config, EGLContext share, const EGLint* attributes) {
  wants_resets = false;
  for (const EGLint* pair = attributes; *pair != EGL_NONE; pair += 2)
    wants_resets |= pair[1] == EGL_LOSE_CONTEXT_ON_RESET;
  if (opened->kind == "old" || (opened->kind == "blind" && wants_resets)) return EGL_NO_CONTEXT;
  if (reset_reported) unsetenv("FAKE_RESET_AFTER");
  return real<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(display, config, share, attributes);
}

const void* get_string(GLenum name) {
  if (name == GL_RENDERER && opened->kind != "software" && opened->kind != "disguised") return opened->kind.c_str();
  return real<PFNGLGETSTRINGPROC>("glGetString")(name);
}

bool is_lost() {
  const char* limit = std::getenv("FAKE_RESET_AFTER");
  return limit && dispatches > std::atol(limit);
}

void dispatch(GLuint x, GLuint y, GLuint z) {
  ++dispatches;
  if (!is_lost()) real<PFNGLDISPATCHCOMPUTEPROC>("glDispatchCompute")(x, y, z);
}

/// A reset is reported only until it is over, which here is at once.
GLenum reset_status() {
  return wants_resets && is_lost() && !std::exchange(reset_reported, true) ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

template <class Function>
void* address(Function* function) {
  return reinterpret_cast<void*>(function);
}

void* get_address(const char* name) {
  static const std::map<std::string, void*> fakes{
      {"eglQueryDevicesEXT", address(query_devices)},
      {"eglQueryDeviceStringEXT", address(query_string)},
      {"eglQueryDeviceAttribEXT", address(query_attribute)},
      {"eglInitialize", address(initialize)},
      {"eglTerminate", address(terminate)},
      {"eglCreateContext", address(create_context)},
      {"glGetString", address(get_string)},
      {"glDispatchCompute", address(dispatch)},
      {"glGetGraphicsResetStatus", address(reset_status)},
      {"glGetGraphicsResetStatusARB", address(reset_status)},
  };
  return fakes.contains(name) ? fakes.at(name) : mesa.getProcAddress(name);
}

void* get_dispatch_address(const char* name) {
  return std::strcmp(name, "eglQueryDeviceBinaryEXT") == 0 ? address(query_binary) : mesa.getDispatchAddress(name);
}

}  // namespace

// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier, readability-identifier-naming): libglvnd looks for this name.
EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports* exports, __EGLvendorInfo* vendor,
                      __EGLapiImports* imports) {
  void* library = dlopen("libEGL_mesa.so.0", RTLD_LAZY);
  if (!library || !reinterpret_cast<__PFNEGLMAINPROC>(dlsym(library, "__egl_Main"))(version, exports, vendor, &mesa))
    return EGL_FALSE;
  *imports = mesa;
  imports->getPlatformDisplay = get_display;
  imports->getProcAddress = get_address;
  imports->getDispatchAddress = get_dispatch_address;
  return EGL_TRUE;
}
