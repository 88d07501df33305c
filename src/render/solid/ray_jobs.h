#pragma once

#include <array>
#include <string_view>

#include "gl/buffer.h"
#include "render/programs.h"

namespace metaball::solid {

/// Runs shaders that trace rays, in short submissions and within llvmpipe's loop cap. See jobs.glsl.
class RayJobs {
 public:
  /// `submission` is the number of ordinary jobs to hand the device at once: a multiple of 64.
  RayJobs(Programs& programs, int submission) : programs_(programs), submission_(submission) {}

  /// Runs jobs 0 to `count` - 1 of an entry point. Throws InputError if one is too much even for the largest team.
  void run(std::string_view entry, const ShaderInputs& inputs, int count);

 private:
  Programs& programs_;
  int submission_;
  std::array<gl::Buffer, 2> lists_;  ///< A count, then the numbers of jobs that were given up.
};

/// Makes a buffer into an empty list with room for `capacity` ints after its count, and binds it.
void start_list(gl::Buffer& list, int capacity, int binding);

/// Waits for the shaders that add to a list.
int list_length(const gl::Buffer& list);

}  // namespace metaball::solid
