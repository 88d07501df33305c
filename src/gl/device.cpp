#include "gl/device.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "core/error.h"
#include "gl/cuda_visibility.h"
#include "gl/driver_log.h"

namespace metaball::gl {
namespace {

// libepoxy aborts the process when it first needs a library that isn't there.
void require_libraries() {
  if (!epoxy_has_egl()) throw DeviceError("libEGL.so.1 is missing; on Debian and Ubuntu, install libegl1");
  if (!dlopen("libGL.so.1", RTLD_LAZY) && !dlopen("libOpenGL.so.0", RTLD_LAZY))  // In libepoxy's order.
    throw DeviceError("libOpenGL.so.0 is missing; on Debian and Ubuntu, install libopengl0");
}

std::vector<EGLDeviceEXT> device_handles() {
  const char* extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
  EGLint count = 0;
  if (!epoxy_extension_in_string(extensions, "EGL_EXT_platform_device") || !eglQueryDevicesEXT(0, nullptr, &count))
    return {};
  std::vector<EGLDeviceEXT> handles(count);
  if (count == 0 || !eglQueryDevicesEXT(count, handles.data(), &count)) return {};
  handles.resize(count);
  return handles;
}

std::string query_text(EGLDeviceEXT handle, EGLint name) {
  const char* text = eglQueryDeviceStringEXT(handle, name);
  return text ? text : "";
}

// EGL_EXT_device_persistent_id is newer than libepoxy's tables.
std::string query_uuid(EGLDeviceEXT handle) {
  constexpr EGLint device_uuid = 0x335C;
  using QueryBinary = EGLBoolean (*)(EGLDeviceEXT, EGLint, EGLint, void*, EGLint*);
  const auto query = reinterpret_cast<QueryBinary>(eglGetProcAddress("eglQueryDeviceBinaryEXT"));
  std::array<std::uint8_t, 16> bytes{};
  EGLint size = 0;
  if (!query || !query(handle, device_uuid, bytes.size(), bytes.data(), &size)) return "";
  std::string uuid = "GPU";
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10) uuid += '-';
    uuid += fmt::format("{:02x}", bytes[i]);
  }
  return uuid;
}

std::optional<int> query_cuda_number(EGLDeviceEXT handle) {
  EGLAttrib number = -1;
  if (!eglQueryDeviceAttribEXT(handle, EGL_CUDA_DEVICE_NV, &number) || number < 0) return std::nullopt;
  return static_cast<int>(number);
}

Device query_device(EGLDeviceEXT handle, int index, bool ask_cuda) {
  constexpr EGLint renderer_name = 0x335F;  // EGL_EXT_device_query_name
  const std::string extensions = query_text(handle, EGL_EXTENSIONS);
  const auto has = [&](const char* name) { return epoxy_extension_in_string(extensions.c_str(), name); };

  Device device{.handle = handle, .index = index};
  device.software = has("EGL_MESA_device_software");
  device.nvidia = has("EGL_NV_device_cuda");
  if (has("EGL_EXT_device_drm")) device.node = query_text(handle, EGL_DRM_DEVICE_FILE_EXT);
  if (device.nvidia && has("EGL_EXT_device_query_name")) device.name = query_text(handle, renderer_name);
  if (device.nvidia && has("EGL_EXT_device_persistent_id")) device.uuid = query_uuid(handle);
  if (device.nvidia && ask_cuda) device.cuda_number = query_cuda_number(handle);
  if (device.name.empty()) device.name = device.software ? "Mesa's software device" : device.node;
  if (device.name.empty()) device.name = "unnamed device";
  return device;
}

}  // namespace

std::vector<Device> list_devices() {
  require_libraries();
  const DriverLog log;
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  std::vector<Device> devices;
  for (EGLDeviceEXT handle : device_handles())
    devices.push_back(query_device(handle, static_cast<int>(devices.size()), visible != nullptr));
  std::stable_partition(devices.begin(), devices.end(), [](const Device& device) { return !device.software; });
  if (visible) apply_cuda_visibility(devices, visible);
  return devices;
}

std::string describe(const Device& device) {
  return fmt::format("device {}, {}{}{}", device.index, device.name, device.problem.empty() ? "" : ": ",
                     device.problem);
}

}  // namespace metaball::gl
