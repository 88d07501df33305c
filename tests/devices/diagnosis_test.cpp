#include "gl/diagnosis.h"

#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace metaball::gl {
namespace {

using testing::IsEmpty;

const Device software{.software = true};
const Device nvidia{.nvidia = true};

auto advises(const char* cure) { return testing::ElementsAre(testing::HasSubstr(cure)); }

TEST(Diagnosis, AHealthyMachineNeedsNoAdvice) {
  EXPECT_THAT(diagnose({software}, {}), IsEmpty());
  EXPECT_THAT(diagnose({nvidia, software}, {.nvidia_module = true, .nvidia_nodes = true, .drm_gpu = true}), IsEmpty());
}

TEST(Diagnosis, EachFaultOfAnNvidiaContainerHasItsCure) {
  Host host{.nvidia_module = true, .drm_gpu = true};
  EXPECT_THAT(diagnose({software}, host), advises("--gpus all"));
  host.nvidia_nodes = true;
  EXPECT_THAT(diagnose({software}, host), advises("NVIDIA_DRIVER_CAPABILITIES=graphics"));
  host.nvidia_egl = true;
  EXPECT_THAT(diagnose({software}, host), advises("10_nvidia.json"));
  host.vendor_override = "__EGL_VENDOR_LIBRARY_DIRS";
  EXPECT_THAT(diagnose({software}, host), advises("__EGL_VENDOR_LIBRARY_DIRS"));
  host.cuda_numbers_set = true;
  EXPECT_THAT(diagnose({nvidia, software}, host), advises("libcuda.so.1"));
}

TEST(Diagnosis, OtherGpusNeedTheirNodeAndItsGroup) {
  EXPECT_THAT(diagnose({software}, {.drm_gpu = true}), advises("--device /dev/dri"));
  EXPECT_THAT(diagnose({software}, {.drm_gpu = true, .drm_nodes = true, .forbidden_node = "/dev/dri/renderD128"}),
              advises("--group-add $(stat -c %g /dev/dri/renderD128)"));
}

TEST(Diagnosis, WithNothingUsableItNamesMesasPackages) {
  EXPECT_THAT(diagnose({{.software = true, .problem = "no swrast"}}, {}), advises("libgl1-mesa-dri"));
}

TEST(Diagnosis, TheHostIsReadFromTheFileSystem) {
  const Sandbox root;
  root.write("sys/class/drm/card0", "");
  EXPECT_FALSE(inspect_host(root.path()).drm_gpu);
  EXPECT_FALSE(inspect_host(root.path()).nvidia_module);

  root.write("proc/driver/nvidia/version", "");
  root.write("sys/class/drm/renderD128", "");
  const Host outside = inspect_host(root.path());
  EXPECT_TRUE(outside.nvidia_module && outside.drm_gpu);
  EXPECT_FALSE(outside.nvidia_nodes || outside.drm_nodes);

  root.write("dev/nvidiactl", "");
  root.write("dev/dri/renderD128", "");
  const Host inside = inspect_host(root.path());
  EXPECT_TRUE(inside.nvidia_nodes && inside.drm_nodes);
  EXPECT_EQ(inside.forbidden_node, "");
}

}  // namespace
}  // namespace metaball::gl
