#pragma once

#include <functional>
#include <vector>

#include "jobs/job.h"

namespace metaball {

/// Told how many of a job's steps are done: first 0, then after each. Called on any thread, but on one at a time.
/// A step is a frame, unless the format needs two passes.
using ProgressListener = std::function<void(int done, int total)>;

/// The frames that the job has to render: all of them, less those that --resume finds on disk.
FrameList pending_frames(const Job& job);

/// Renders `frames`, which pending_frames() gave, to the job's output.
void run_job(const Job& job, const FrameList& frames, Studio& studio, const ProgressListener& progress);

/// Frames on disk that have the name of the job's sequence, but lie beyond the scene's end.
std::vector<int> leftover_frames(const Job& job);

}  // namespace metaball
