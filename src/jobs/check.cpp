#include "jobs/check.h"

#include <unistd.h>

#include <cerrno>
#include <map>
#include <set>

#include "core/error.h"
#include "jobs/job.h"
#include "jobs/png_files.h"
#include "output/staged_file.h"

namespace metaball {
namespace {

namespace fs = std::filesystem;

/// The frame that each quarter of the clip starts with.
FrameList default_frames(const Scene& scene) {
  FrameList frames;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const int frame = quarter * scene.timeline.frames / 4;
    if (frames.empty() || frame > frames[frames.size() - 1]) frames.push_back(frame);
  }
  return frames;
}

fs::path reference_name(const Scene& scene, int frame) {
  return fs::path(scene.name) / fmt::format("{:04}.png", frame);
}

Check plan_check(const CheckRequest& request, const fs::path& file) {
  const Scene scene = load_scene(read_scene_text(file), request.overrides);
  if (scene.name == "." || scene.name == "..")
    throw InputError("{}: a folder of references can't take this scene's name; rename it", file.string());
  try {
    const FrameList frames =
        request.frames ? parse_frames(*request.frames, scene.timeline.frames) : default_frames(scene);
    const Picture& picture = scene.picture;
    const OutputPlan plan =
        plan_output(OutputPattern("####.png"), request.encoding,
                    {picture.width, picture.height, scene.timeline.fps, !picture.background.opaque(), frames.size()});
    return {scene, {frames, plan.pixels, request.encoding.quality}};
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

Outcome compare_with(const fs::path& reference, const Png& actual, const Tolerance& tolerance) {
  if (access(reference.c_str(), F_OK) != 0 && errno == ENOENT)
    return {.status = Status::Missing, .message = "no reference at " + reference.string(), .actual = actual.image};
  try {
    return judge(read_png(reference), actual, tolerance);
  } catch (const InputError& error) {
    return {.status = Status::Failed, .message = error.what(), .actual = actual.image};
  }
}

}  // namespace

std::vector<Check> plan_checks(const CheckRequest& request) {
  std::vector<Check> checks;
  std::map<std::string, fs::path> files_by_name;
  gather_mistakes(request.scenes.size(), [&](std::size_t index) {
    const fs::path& file = request.scenes[index];
    const std::string& name = checks.emplace_back(plan_check(request, file)).scene.name;
    if (const auto [other, added] = files_by_name.emplace(name, file); !added) {
      throw InputError("{} and {} would share the references in {}; check them against separate folders",
                       other->second.string(), file.string(), (request.references / name).string());
    }
  });
  return checks;
}

void check_scene(const Check& check, const CheckRequest& request, Studio& studio, const OutcomeListener& listener) {
  const PngText origin = origin_text(studio.context().name());
  studio.render(check.scene, check.take, Delivery::InOrder, [&](int frame, const Image& image) {
    const StageTimes::Timer timer(studio.times(), "compare");
    const fs::path name = reference_name(check.scene, frame);
    const fs::path reference = request.references / name;
    Outcome outcome = named(compare_with(reference, {image, origin}, request.tolerance), name, reference);
    if (request.update && outcome.status != Status::Passed) {
      write_file(reference, encode_png(image, origin));
      if (outcome.status == Status::Missing) outcome.message = "a new reference at " + reference.string();
      outcome.status = Status::Written;
    }
    listener(std::move(outcome));
  });
}

std::vector<fs::path> orphans(const std::vector<Check>& checks, const CheckRequest& request) {
  if (!fs::is_directory(request.references)) return {};
  std::set<fs::path> unused = png_files_in(request.references);
  for (const Check& check : checks) {
    for (const FrameList& frames : {check.take.frames, default_frames(check.scene)}) {
      for (int index = 0; index < frames.size(); ++index) unused.erase(reference_name(check.scene, frames[index]));
    }
  }
  std::vector<fs::path> paths;
  paths.reserve(unused.size());
  for (const fs::path& name : unused) paths.push_back(request.references / name);
  return paths;
}

}  // namespace metaball
