#include "jobs/studio.h"

#include <algorithm>

#include "core/interrupt.h"
#include "core/parallel.h"
#include "motion/pose_at.h"

namespace metaball {
namespace {

/// The most memory for frames on the device, and again for those with the consumer. A larger frame goes through alone.
constexpr std::size_t byte_budget = std::size_t{768} << 20;

/// Frames beyond one for each consumer, to even out their pace and the renderer's.
constexpr int spare_frames = 2;

/// `wanted`, or as many of the shot's frames as fit in the budget.
int affordable_frames(const Shot& shot, int wanted) {
  const Plane last = plane_layout(shot.format, shot.picture.width, shot.picture.height).back();
  const std::size_t frame_bytes = last.offset + last.stride * last.rows;
  return static_cast<int>(std::clamp<std::size_t>(byte_budget / frame_bytes, 1, wanted));
}

}  // namespace

Studio::Studio(std::string_view device, StageTimes& times)
    : times_(times), context_(device), renderer_(context_, times_) {}

void Studio::check_shaders(const Scene& scene) { renderer_.check_shaders(stage_at(scene, 0)); }

void Studio::render(const Scene& scene, const Take& take, Delivery delivery, const FrameConsumer& consume) {
  const Shot shot{scene.picture, [&](double time) { return pose_at(scene, time); }, scene.timeline.frame_seconds(),
                  take.format, take.quality};
  const int count = take.frames.size();
  const int in_flight = affordable_frames(shot, renderer_.frames_in_flight());
  const int threads = std::min(delivery == Delivery::Concurrent ? core_count() : 1, count);
  FrameQueue queue(consume, threads, affordable_frames(shot, threads + spare_frames));

  renderer_.discard();  // What a scene that failed left behind.
  for (int submitted = 0, collected = 0; collected < count; ++collected) {
    for (; submitted < std::min(collected + in_flight, count); ++submitted) {
      stop_if_interrupted();
      renderer_.submit(shot, take.time.value_or(scene.timeline.time_of(take.frames[submitted])));
    }
    Image image = renderer_.collect();
    const StageTimes::Timer timer(times_, "wait for output");
    queue.push(take.frames[collected], std::move(image));
  }
  const StageTimes::Timer timer(times_, "wait for output");
  queue.drain();
}

bool has_user_shader(const Scene& scene) {
  return std::ranges::any_of(stage_at(scene, 0).layers,
                             [](const Style& style) { return style.look.type == LookType::Shader; });
}

}  // namespace metaball
