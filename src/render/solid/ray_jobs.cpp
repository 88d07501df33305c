#include "render/solid/ray_jobs.h"

#include <algorithm>
#include <cstdint>

#include "core/arithmetic.h"
#include "core/interrupt.h"

namespace metaball::solid {
namespace {

constexpr int group_size = 64;
constexpr std::array<int, 4> team_sizes{1, 8, 64, 1024};
constexpr int given_up_binding = 6;
constexpr int retried_binding = 7;

}  // namespace

void RayJobs::run(std::string_view entry, const ShaderInputs& inputs, int count) {
  for (std::size_t round = 0; round < team_sizes.size() && count > 0; ++round) {
    const int team = team_sizes[round];
    gl::Buffer& given_up = lists_[round % 2];
    start_list(given_up, count, given_up_binding);
    lists_[1 - round % 2].bind_storage(retried_binding);

    const gl::Program& program = programs_.get(entry, ShaderInputs{{{"TEAM", team}}} + inputs);
    const int at_once = team == 1 ? submission_ : std::max(submission_ / (16 * team), 1);
    for (int first = 0; first < count; first += at_once) {
      stop_if_interrupted();
      const int jobs = std::min(at_once, count - first);
      program.set({{"u_jobs", glm::ivec2(first, count)}});
      program.run(team == 1 ? divide_up(jobs, group_size) : jobs);
      gl::flush();
    }
    count = list_length(given_up);
  }
  if (count > 0) throw InputError("too many balls overlap along one ray to trace it; use fewer, or a shorter reach");
}

void start_list(gl::Buffer& list, int capacity, int binding) {
  list.reserve(sizeof(std::int32_t) * (1 + capacity));
  list.upload(std::array<std::int32_t, 1>{0});
  list.bind_storage(binding);
}

int list_length(const gl::Buffer& list) {
  std::int32_t length = 0;
  list.read(0, sizeof length, &length);
  return length;
}

}  // namespace metaball::solid
