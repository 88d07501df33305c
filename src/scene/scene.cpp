#include "scene/scene.h"

#include "core/error.h"
#include "scene/files.h"
#include "scene/keys/tables.h"
#include "scene/motions.h"
#include "scene/overrides.h"

namespace metaball {
namespace {

Timeline make_timeline(const Input& root, const Clip& clip) {
  Timeline timeline{.fps = clip.fps, .loops = clip.loop || !clip.duration};
  if (clip.duration) {
    check_motions(root.reading, clip.loop ? Looping::Stretched : Looping::No);
    timeline.duration = *clip.duration;
  } else {
    const double period = check_motions(root.reading, Looping::Shortest);
    timeline.duration = period > 0 ? period : 1 / clip.fps.value();
  }

  const double frames = std::round(timeline.duration * clip.fps.numerator / clip.fps.denominator);
  if (frames > limits::frames)
    root.member("duration")
        .fail("{} s at {:g} fps is {} frames, past the limit of {}", number_text(timeline.duration), clip.fps.value(),
              number_text(frames), number_text(limits::frames));
  timeline.frames = static_cast<int>(std::clamp<double>(frames, 1, limits::frames));
  return timeline;
}

std::string scene_digest(const SceneText& source, const Overrides& overrides, const Reading& reading) {
  std::string parts = digest_of(source.text) + reading.file_digests;
  for (const auto* flag : {&overrides.size, &overrides.fps, &overrides.duration}) parts += '\n' + flag->value_or("");
  for (const std::string& assignment : overrides.set) parts += '\n' + digest_of(assignment);
  return digest_of(parts);
}

}  // namespace

SceneText read_scene_text(const std::filesystem::path& file) {
  if (file.empty()) throw InputError("a scene's name can't be empty; use - for standard input");
  SceneText source{.file = file == "-" ? "" : file};
  source.text = read_input(source.file, limits::scene_mebibytes);
  return source;
}

Scene load_scene(const SceneText& source, const Overrides& overrides) {
  const bool from_file = !source.file.empty();
  Document document(source.text, from_file ? source.file.string() : "stdin");
  Reading reading{.folder = source.file.parent_path(), .mistakes = Mistakes(document)};
  if (from_file) reading.files.push_back(source.file);
  const Input root{reading, document.root()};
  if (!root.json.is(JsonKind::Object))
    root.fail(R"(expected a scene, such as {{"balls": [{{}}]}}, not {})", describe(root.json));
  reading.mistakes.report();

  Scene scene{.name = from_file ? source.file.stem().string() : "stdin"};
  Clip clip;
  apply_overrides(overrides, document);
  read_scene(root, clip, scene.picture);

  scene.timeline = make_timeline(root, clip);
  reading.mistakes.report();
  if (overrides.size) apply_named_size(*overrides.size, scene.picture);

  scene.description = std::move(clip.description);
  scene.digest = scene_digest(source, overrides, reading);
  scene.files = std::move(reading.files);
  scene.animation = std::make_shared<const Animation>(std::move(reading.animation));
  return scene;
}

}  // namespace metaball
