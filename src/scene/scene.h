#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/picture.h"
#include "scene/timeline.h"

namespace metaball {

struct Animation;

/// A valid scene. Copies are cheap, and share their animation.
struct Scene {
  std::string name;  ///< The file's name without its extension, or "stdin".
  std::string description;
  std::vector<std::filesystem::path> files;  ///< Every file that it was made from, starting with its own if it has one.
  std::string digest;                        ///< 32 hex digits that change with those files' bytes and the overrides.
  Picture picture;
  Timeline timeline;
  std::shared_ptr<const Animation> animation;  ///< What pose_at() evaluates.
};

/// Changes to a scene, each as the user typed it.
struct Overrides {
  std::vector<std::string> set;         ///< PATH=VALUE. Applied in order, before the others.
  std::optional<std::string> size;      ///< WxH, 720p, 1080p, 4k or 8k.
  std::optional<std::string> fps;       ///< A number or a ratio.
  std::optional<std::string> duration;  ///< Seconds, or "loop".
};

/// A scene's text, and where it came from.
struct SceneText {
  std::string text;
  std::filesystem::path file;  ///< Empty for standard input, whose paths are relative to the current folder.
};

/// Reads a file, or standard input for "-". Throws InputError if it can't be read or is past the size limit.
SceneText read_scene_text(const std::filesystem::path& file);

/// Throws InputError with a line for each mistake.
Scene load_scene(const SceneText& source, const Overrides& overrides = {});

}  // namespace metaball
