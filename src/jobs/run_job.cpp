#include "jobs/run_job.h"

#include <algorithm>
#include <cstdint>
#include <mutex>

#include "core/interrupt.h"
#include "core/parallel.h"
#include "jobs/refusals.h"
#include "output/sink.h"
#include "output/staged_file.h"

namespace metaball {
namespace {

FrameList missing_images(const Job& job) {
  const FrameList& frames = job.take.frames;
  std::vector<std::uint8_t> on_disk(frames.size());
  parallel_for(on_disk.size(), 8, [&](std::size_t begin, std::size_t end) {
    stop_if_interrupted();
    for (std::size_t index = begin; index < end; ++index) {
      const int frame = frames[static_cast<int>(index)];
      on_disk[index] = read_provenance(job.plan.output.path(frame)) == frame_provenance(job.record.source, frame);
    }
  });
  FrameList missing;
  for (int index = 0; index < frames.size(); ++index) {
    if (!on_disk[index]) missing.push_back(frames[index]);
  }
  return missing;
}

}  // namespace

FrameList pending_frames(const Job& job) {
  const OutputPattern& output = job.plan.output;
  if (!job.resume || output.is_standard_output()) return job.take.frames;
  if (traits(job.plan.format).kind == FormatKind::Image) return missing_images(job);
  return read_provenance(output.path()) == job.record ? FrameList() : job.take.frames;
}

void run_job(const Job& job, const FrameList& frames, Studio& studio, const ProgressListener& progress) {
  if (frames.empty()) return remove_abandoned_files(job.plan.output.path(job.record.first_frame));
  const auto sink = open_sink(job.plan, job.record);
  Take take = job.take;
  take.frames = frames;

  const int steps = frames.size() * (sink->needs_survey() ? 2 : 1);
  int done = 0;
  std::mutex mutex;
  const auto pass = [&](const char* stage, Delivery delivery, const FrameConsumer& consume) {
    studio.render(job.scene, take, delivery, [&](int frame, const Image& image) {
      {
        const StageTimes::Timer timer(studio.times(), stage);
        consume(frame, image);
      }
      const std::scoped_lock lock(mutex);
      progress(++done, steps);
    });
  };

  progress(0, steps);
  if (sink->needs_survey()) pass("survey", Delivery::InOrder, [&](int, const Image& image) { sink->survey(image); });
  pass("encode", sink->concurrent() ? Delivery::Concurrent : Delivery::InOrder,
       [&](int frame, const Image& image) { sink->write(frame, image); });

  refuse_replacing_other_shard(job);  // One that ran beside this one may have finished first.
  const StageTimes::Timer timer(studio.times(), "encode");
  sink->finish();
}

std::vector<int> leftover_frames(const Job& job) {
  return {std::ranges::lower_bound(job.frames_on_disk, job.scene.timeline.frames), job.frames_on_disk.end()};
}

}  // namespace metaball
