#include "render/solid/ray_jobs.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "core/arithmetic.h"
#include "core/interrupt.h"

namespace metaball::solid {
namespace {

constexpr int group_size = 64;
constexpr int groups_in_a_row = 16;  ///< They run one after another, and share what is in the cache.
constexpr std::array<int, 4> team_sizes{1, 8, 64, 1024};
constexpr int given_up_binding = 6;
constexpr int retried_binding = 7;

/// Steps of this length visit each of `count` places in a ring once, and any run of them is spread evenly.
int shuffling_stride(int count) {
  int stride = count * 5 / 13;
  while (std::gcd(stride, count) != 1) ++stride;
  return stride;
}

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
      const int rows = team == 1 ? divide_up(jobs, groups_in_a_row * group_size) : 1;
      program.set({{"u_jobs", glm::ivec2(first, first + jobs)}, {"u_row_stride", shuffling_stride(rows)}});
      program.run(team == 1 ? groups_in_a_row : jobs, rows);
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
