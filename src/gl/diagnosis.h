#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "gl/device.h"

namespace metaball::gl {

/// What the system shows of its GPUs, apart from EGL.
struct Host {
  bool nvidia_module = false;     ///< NVIDIA's kernel driver is loaded. A container sees the host's.
  bool nvidia_nodes = false;      ///< Its files in /dev are here.
  bool nvidia_egl = false;        ///< libEGL_nvidia.so.0 loads.
  bool nvidia_cuda = false;       ///< libcuda.so.1 loads.
  bool drm_gpu = false;           ///< The kernel has a GPU with a render node.
  bool drm_nodes = false;         ///< There is a render node in /dev/dri.
  std::string forbidden_node;     ///< One that this user may not open.
  std::string vendor_override;    ///< The name of a variable that is set and replaces EGL's list of drivers.
  bool cuda_numbers_set = false;  ///< CUDA_VISIBLE_DEVICES names cards by number.
};

/// Looks at the environment, and at the file system below `root`.
Host inspect_host(const std::filesystem::path& root = "/");

/// The likely reasons that a GPU or a driver is missing from `devices`, each with its cure.
std::vector<std::string> diagnose(const std::vector<Device>& devices, const Host& host);

}  // namespace metaball::gl
