#include "cli/render_commands.h"

#include <fmt/ranges.h>

#include <chrono>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/exit_code.h"
#include "cli/lazy_studio.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/values.h"
#include "jobs/run_job.h"
#include "output/join.h"

namespace metaball::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

RenderRequest request_of(const Options& options) {
  return {.scenes = scenes_of(options),
          .overrides = overrides_of(options),
          .output = options.output,
          .encoding = {.format = options.format.value_or(""),
                       .quality = quality_of(options),
                       .depth = number_of<int>("--depth", options.depth),
                       .codec = options.codec.value_or(""),
                       .crf = number_of<double>("--crf", options.crf),
                       .encoder_options = options.encoder_options,
                       .audio = options.audio.value_or("")},
          .frames = options.frames,
          .time = number_of<double>("--time", options.time),
          .shard = options.shard ? std::optional(parse_shard(*options.shard)) : std::nullopt,
          .resume = options.resume};
}

/// Everything that can be found wrong without writing a file.
std::vector<Job> check_batch(const Options& options, LazyStudio& studio) {
  const ExitOnSignal nothing_to_clean_up;
  std::vector<Job> jobs = plan_jobs(request_of(options));
  if (options.dry_run) return jobs;
  gather_mistakes(jobs.size(), [&](std::size_t index) { studio.check_shaders(jobs[index].scene); });
  studio.open();
  return jobs;
}

void report_result(const Job& job, int rendered, double seconds, const Console& console) {
  const std::string output = job.plan.output.text();
  const int skipped = job.take.frames.size() - rendered;
  std::string line = fmt::format("{}: {}", output, counted(rendered, "frame"));
  if (rendered > 0) line += fmt::format(" in {:.2f} s", seconds);
  if (rendered > 1) line += fmt::format(" ({:.1f} fps)", rendered / seconds);
  if (skipped > 0) line += fmt::format(", {} already done", skipped);
  console.say(line);
  console.event("done", {{"scene", job.scene.name},
                         {"output", output},
                         {"frames", rendered},
                         {"skipped", skipped},
                         {"seconds", seconds}});

  const std::vector<int> leftovers = leftover_frames(job);
  if (leftovers.empty()) return;
  console.note(
      job.scene.name,
      fmt::format("old frames remain after the last one: {}, from {} to {}", counted(std::ssize(leftovers), "file"),
                  job.plan.output.path(leftovers.front()).string(), job.plan.output.path(leftovers.back()).string()));
}

void render_job(const Job& job, bool dry_run, LazyStudio& studio, const Console& console) {
  const auto start = Clock::now();
  for (const std::string& note : job.notes) console.note(job.scene.name, note);
  const FrameList frames = pending_frames(job);
  console.event("start", {{"scene", job.scene.name},
                          {"output", job.plan.output.text()},
                          {"frames", frames.size()},
                          {"encoder", job.plan.encoder},
                          {"encoder_options", std::map(job.plan.settings.begin(), job.plan.settings.end())}});
  if (dry_run)
    return console.say(fmt::format("{}: {} to render", job.plan.output.text(), counted(frames.size(), "frame")));
  {
    Progress progress(console, job.scene.name, frames.size());
    run_job(job, frames, studio.open(), [&](int done, int total) { progress.update(done, total); });
  }
  report_result(job, frames.size(), seconds_since(start), console);
}

void report_batch(std::size_t scenes, const std::vector<std::string>& failed, double seconds, const Console& console) {
  const std::size_t rendered = scenes - failed.size();
  console.event("summary", {{"rendered", rendered}, {"failed", failed.size()}, {"seconds", seconds}});
  if (scenes == 1) return;
  const std::string line = fmt::format("Rendered {} of {} scenes in {:.2f} s", rendered, scenes, seconds);
  if (failed.empty()) return console.say(line);
  Console::warn(fmt::format("{}; failed: {}", line, fmt::join(failed, ", ")));
}

}  // namespace

int run_render(const Options& options) {
  const auto start = Clock::now();
  const Console console(options);
  LazyStudio studio(options, console);
  const std::vector<Job> jobs = check_batch(options, studio);

  int code = exit_done;
  std::vector<std::string> failed;
  for (const Job& job : jobs) {
    const auto failure = studio.attempt(job.scene, [&] { render_job(job, options.dry_run, studio, console); });
    if (!failure) continue;
    if (failed.empty()) code = failure->code;
    failed.push_back(job.scene.name);
  }

  console.stage_times(studio.times());
  if (!options.dry_run) report_batch(jobs.size(), failed, seconds_since(start), console);
  return code;
}

int run_join(const Options& options) {
  if (!options.output) throw InputError("join needs -o OUTPUT");
  const Console console(options);
  StageTimes times;
  const int frames = [&] {
    const StageTimes::Timer timer(times, "join");
    return join_shards({{options.operands.begin(), options.operands.end()},
                        *options.output,
                        options.format.value_or(""),
                        options.audio.value_or("")});
  }();
  console.stage_times(times);
  console.say(fmt::format("{}: {} from {}", *options.output, counted(frames, "frame"),
                          counted(std::ssize(options.operands), "shard")));
  console.event("done", {{"output", *options.output}, {"frames", frames}});
  return exit_done;
}

}  // namespace metaball::cli
