#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "jobs/studio.h"
#include "output/plan.h"
#include "output/provenance.h"

namespace metaball {

/// What `metaball render` is asked to do.
struct RenderRequest {
  std::vector<std::filesystem::path> scenes;
  Overrides overrides;
  std::optional<std::string> output;
  OutputOptions encoding;
  std::optional<std::string> frames;  ///< As parse_frames() reads it.
  std::optional<double> time;
  std::optional<Shard> shard;
  bool resume = false;
};

/// One scene's way to its output, known to be possible.
struct Job {
  std::filesystem::path file;  ///< As it was asked for.
  Scene scene;
  Take take;
  OutputPlan plan;
  Provenance record;
  bool resume = false;
  bool named_after_shard = false;   ///< The output's name had {shard} in it.
  std::vector<std::string> notes;   ///< Where the job departs from what was asked for.
  std::vector<int> frames_on_disk;  ///< Of its sequence, in order, before the batch began.
};

/// Reads and checks a whole batch, and touches no file. Throws InputError with the mistakes of all its scenes.
std::vector<Job> plan_jobs(const RenderRequest& request);

/// Calls `check(index)` for each index below `count`, then throws one InputError with all of theirs.
void gather_mistakes(std::size_t count, const std::function<void(std::size_t)>& check);

}  // namespace metaball
