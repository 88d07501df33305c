#pragma once

#include <string_view>
#include <vector>

#include "gl/device.h"

namespace metaball::gl {

/// Does for EGL's devices what CUDA does for its own, given the value of CUDA_VISIBLE_DEVICES: the NVIDIA cards that
/// it lists move to the front, in its order, and the other NVIDIA cards get a problem.
void apply_cuda_visibility(std::vector<Device>& devices, std::string_view visible);

}  // namespace metaball::gl
