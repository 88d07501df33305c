#include "jobs/job.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "jobs/refusals.h"
#include "jobs/source_digest.h"
#include "scene/animation.h"

namespace metaball {
namespace {

OutputPattern output_pattern(const RenderRequest& request) {
  if (request.time && (request.frames || request.shard)) {
    throw InputError("--time makes one still, so it can't go with --frames or --shard");
  }
  if (!request.output) {
    if (request.frames || request.time || request.shard) {
      throw InputError("--frames, --time and --shard need an explicit -o, so that a part can't replace the whole");
    }
    const OutputPattern video("{scene}.mp4");
    return OutputPattern("{scene}." + std::string(traits(choose_format(video, request.encoding.format)).name));
  }
  OutputPattern pattern(*request.output);
  if (pattern.has_shard() && !request.shard) throw InputError("{}: {{shard}} needs --shard", pattern.text());
  return pattern;
}

bool is_still(const OutputPattern& pattern, Format format) {
  return traits(format).kind == FormatKind::Image && !pattern.is_sequence();
}

void check_selection(const RenderRequest& request, const OutputPattern& pattern, Format format) {
  if (request.time && !is_still(pattern, format) && traits(format).kind != FormatKind::Raw) {
    throw InputError("{}: --time makes one still; name an image with no frame number, such as still.png",
                     pattern.text());
  }
  if (request.shard && is_still(pattern, format)) {
    throw InputError("{}: --shard divides a sequence or a video; add a frame number, as in frames/####.{}",
                     pattern.text(), traits(format).name);
  }
}

/// The frames of the whole render, of which a shard takes a part.
FrameList selected_frames(const RenderRequest& request, const Scene& scene, bool still) {
  if (request.frames) return parse_frames(*request.frames, scene.timeline.frames);
  return FrameList::first(still || request.time ? 1 : scene.timeline.frames);
}

/// The scene at a rate that the format can play. Adds a note if that isn't its own.
Scene load_playable_scene(const SceneText& text, Overrides overrides, Format format, std::vector<std::string>& notes) {
  Scene scene = load_scene(text, overrides);
  const Rate rate = playable_rate(format, scene.timeline.fps);
  if (rate == scene.timeline.fps) return scene;
  notes.push_back(fmt::format("rendering at {:g} fps, not {:g}: a {} file can't play faster", rate.value(),
                              scene.timeline.fps.value(), traits(format).name));
  overrides.fps = fmt::format("{}/{}", rate.numerator, rate.denominator);
  return load_scene(text, overrides);
}

/// Whether every layer is a glow without bands, of balls too few to be specks.
bool is_smooth(const Scene& scene) {
  constexpr std::size_t most_balls = 2000;
  const Animation& animation = *scene.animation;
  const auto glows = [](const Style& layer) { return layer.look.type == LookType::Glow && layer.field.bands == 0; };
  const auto is_few = [&](Run layer) { return animation.ball_count(layer) <= most_balls; };
  return std::ranges::all_of(animation.stage.layers, glows) && std::ranges::all_of(animation.layers, is_few);
}

Job plan_job(const RenderRequest& request, const std::filesystem::path& file, const OutputPattern& pattern,
             Format format) {
  std::vector<std::string> notes;
  const Scene scene = load_playable_scene(read_scene_text(file), request.overrides, format, notes);
  try {
    const FrameList selected = selected_frames(request, scene, is_still(pattern, format));
    const Shard shard = request.shard.value_or(Shard{});
    if (shard.count > selected.size() && !pattern.is_sequence()) {
      throw InputError("--shard: there are {0} frames, so a video can have at most {0} shards", selected.size());
    }
    const FrameList frames = shard_of(selected, shard);
    const Picture& picture = scene.picture;
    const OutputPlan plan =
        plan_output(pattern.with_scene(scene.name).with_shard(shard.number), request.encoding,
                    {picture.width, picture.height, scene.timeline.fps, !picture.background.opaque(), frames.size(),
                     request.shard.has_value(), is_smooth(scene)});
    const Take take{frames, plan.pixels, request.encoding.quality, request.time};
    const Provenance record{source_digest(scene, take, plan, selected), frames.empty() ? 0 : frames[0], frames.size(),
                            shard.number, shard.count};
    return {file, scene, take, plan, record, request.resume, pattern.has_shard(), notes};
  } catch (const InputError& error) {
    if (request.scenes.size() == 1) throw;
    throw InputError("{}: {}", file.string(), error.what());
  }
}

/// Reads each folder once, however many jobs share it.
void find_frames_on_disk(std::vector<Job>& jobs) {
  std::map<std::filesystem::path, std::vector<Job*>> folders;
  for (Job& job : jobs) folders["." / job.plan.output.path().parent_path()].push_back(&job);
  for (const auto& [folder, writers] : folders) {
    std::vector<std::string> names;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable))
      names.push_back(entry.path().filename());
    for (Job* job : writers) job->frames_on_disk = job->plan.output.frames_among(names);
  }
}

}  // namespace

std::vector<Job> plan_jobs(const RenderRequest& request) {
  const OutputPattern pattern = output_pattern(request);
  const Format format = choose_format(pattern, request.encoding.format);
  check_selection(request, pattern, format);

  std::vector<Job> jobs;
  gather_mistakes(request.scenes.size(), [&](std::size_t index) {
    jobs.push_back(plan_job(request, request.scenes[index], pattern, format));
  });
  if (pattern.is_sequence()) find_frames_on_disk(jobs);
  refuse_shared_outputs(jobs);
  refuse_replacing_inputs(jobs);
  for (const Job& job : jobs) refuse_replacing_other_shard(job);
  return jobs;
}

void gather_mistakes(std::size_t count, const std::function<void(std::size_t)>& check) {
  std::string mistakes;
  std::string previous;
  for (std::size_t index = 0; index < count; ++index) {
    try {
      check(index);
    } catch (const InputError& error) {
      // A bad flag fails every scene alike.
      if (std::exchange(previous, error.what()) != error.what()) mistakes += (mistakes.empty() ? "" : "\n") + previous;
    }
  }
  if (!mistakes.empty()) throw InputError("{}", mistakes);
}

}  // namespace metaball
