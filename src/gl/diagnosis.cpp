#include "gl/diagnosis.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace metaball::gl {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> render_nodes(const fs::path& folder) {
  std::vector<fs::path> nodes;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().filename().string().starts_with("renderD")) nodes.push_back(entry.path());
  }
  return nodes;
}

bool is_there(const fs::path& file) { return access(file.c_str(), F_OK) == 0; }

bool loads(const char* library) { return dlopen(library, RTLD_LAZY) != nullptr; }

std::string why_nvidia_is_missing(const Host& host) {
  if (!host.nvidia_nodes) {
    return "The machine has an NVIDIA driver, but /dev/nvidiactl is not here. Start the container with `--gpus all`, "
           "or ask the scheduler for a GPU.";
  }
  if (!host.nvidia_egl) {
    return "NVIDIA's EGL library, libEGL_nvidia.so.0, is missing or can't load. Start the container with "
           "`-e NVIDIA_DRIVER_CAPABILITIES=graphics,compute,utility,video`, and install libxext6 in it. Outside a "
           "container, install the driver's OpenGL part (Ubuntu: libnvidia-gl-VERSION; Debian: libegl-nvidia0).";
  }
  if (!host.vendor_override.empty())
    return fmt::format("{} may hide NVIDIA's driver from EGL. Unset it.", host.vendor_override);
  return "NVIDIA's EGL library is here, but EGL lists none of its cards. If nvidia-smi shows them, "
         "/usr/share/glvnd/egl_vendor.d/10_nvidia.json is probably missing. It should hold "
         R"({"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}})";
}

}  // namespace

Host inspect_host(const fs::path& root) {
  Host host;
  host.nvidia_nodes = is_there(root / "dev/nvidiactl");
  host.nvidia_module = host.nvidia_nodes || is_there(root / "proc/driver/nvidia");
  host.nvidia_egl = host.nvidia_nodes && loads("libEGL_nvidia.so.0");
  host.nvidia_cuda = host.nvidia_nodes && loads("libcuda.so.1");
  host.drm_gpu = !render_nodes(root / "sys/class/drm").empty();
  for (const fs::path& node : render_nodes(root / "dev/dri")) {
    host.drm_nodes = true;
    if (access(node.c_str(), R_OK | W_OK) != 0) host.forbidden_node = node;
  }
  for (const char* name : {"__EGL_VENDOR_LIBRARY_DIRS", "__EGL_VENDOR_LIBRARY_FILENAMES"}) {
    if (std::getenv(name)) host.vendor_override = name;
  }
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  host.cuda_numbers_set = visible && std::isdigit(static_cast<unsigned char>(*visible));
  return host;
}

std::vector<std::string> diagnose(const std::vector<Device>& devices, const Host& host) {
  std::vector<std::string> faults;
  const bool nvidia_listed = std::ranges::any_of(devices, &Device::nvidia);
  if (host.nvidia_module && !nvidia_listed) faults.push_back(why_nvidia_is_missing(host));
  if (nvidia_listed && host.cuda_numbers_set && host.nvidia_nodes && !host.nvidia_cuda) {
    faults.emplace_back(
        "CUDA_VISIBLE_DEVICES holds numbers, and without libcuda.so.1 the cards have none. Add `compute` to "
        "NVIDIA_DRIVER_CAPABILITIES, or list the UUIDs that `nvidia-smi -L` prints.");
  }
  if (host.drm_gpu && !host.drm_nodes && !host.nvidia_module)
    faults.emplace_back(
        "The machine has a GPU, but /dev/dri is not here. Start the container with `--device /dev/dri`.");
  if (!host.forbidden_node.empty() && !nvidia_listed) {
    faults.push_back(
        fmt::format("This user may not open {0}. Join its group, usually `render`; for a container, pass "
                    "`--group-add $(stat -c %g {0})`.",
                    host.forbidden_node));
  }
  if (std::ranges::none_of(devices, [](const Device& device) { return device.problem.empty(); })) {
    faults.push_back(host.vendor_override.empty()
                         ? "To render without a GPU, install Mesa (Debian, Ubuntu: libegl-mesa0 and libgl1-mesa-dri)."
                         : fmt::format("{} may hide Mesa's software driver from EGL. Unset it.", host.vendor_override));
  }
  return faults;
}

}  // namespace metaball::gl
