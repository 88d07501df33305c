#pragma once

#include <optional>
#include <string>
#include <vector>

namespace metaball::gl {

/// One EGL device. Listing gives what needs no context; opening it adds the rest.
struct Device {
  void* handle = nullptr;  ///< EGLDeviceEXT.
  int index = 0;           ///< Its place in EGL's list, which is what `--device` takes.
  std::string name;        ///< Once opened, the renderer and the driver's version.
  std::string node;        ///< Its file in /dev/dri, if it has one.
  bool software = false;
  bool reports_resets = false;
  std::string problem;  ///< Why it can't be used. Empty if nothing is known against it.

  bool nvidia = false;             ///< It belongs to NVIDIA's own driver.
  std::string uuid;                ///< As nvidia-smi prints it: GPU-8932f937-...
  std::optional<int> cuda_number;  ///< Asked for only when CUDA_VISIBLE_DEVICES is set, since asking starts CUDA.
};

/// EGL's devices, best first: assigned NVIDIA cards, other GPUs, software. Cards that CUDA_VISIBLE_DEVICES leaves out
/// have a problem. Throws DeviceError if the EGL or OpenGL library is missing.
std::vector<Device> list_devices();

/// One line for people: the index, the name and the problem, if any.
std::string describe(const Device& device);

}  // namespace metaball::gl
