#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compare/outcome.h"
#include "jobs/studio.h"
#include "output/plan.h"

namespace metaball {

/// What `metaball check` is asked to do.
struct CheckRequest {
  std::vector<std::filesystem::path> scenes;
  Overrides overrides;
  OutputOptions encoding;
  std::optional<std::string> frames;  ///< As parse_frames() reads it.
  std::filesystem::path references;
  Tolerance tolerance;
  bool update = false;
};

struct Check {
  Scene scene;
  Take take;
};

/// Reads all the scenes, and touches no file. Throws InputError with their mistakes.
std::vector<Check> plan_checks(const CheckRequest& request);

/// Renders a scene's frames and compares each with its reference, which it may update. Tells the listener in order, on
/// another thread.
void check_scene(const Check& check, const CheckRequest& request, Studio& studio, const OutcomeListener& listener);

/// The PNG files among the references that these scenes use neither for the frames asked for nor by default.
std::vector<std::filesystem::path> orphans(const std::vector<Check>& checks, const CheckRequest& request);

}  // namespace metaball
