#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/console.h"
#include "jobs/studio.h"

namespace metaball::cli {

struct Failure {
  int code;
  std::string message;
};

/// The device that the options ask for, opened and announced when it is first needed.
class LazyStudio {
 public:
  LazyStudio(const Options& options, const Console& console);

  Studio& open();

  /// Opens the device only if the scene has a shader of the user's. Throws InputError if that doesn't compile.
  void check_shaders(const Scene& scene);

  /// Does one scene's work, and reports its failure instead of throwing it, so that a batch goes on. After a failure of
  /// the device, the next scene gets a new context.
  std::optional<Failure> attempt(const Scene& scene, const std::function<void()>& work);

  StageTimes& times() { return times_; }

 private:
  const Console& console_;
  std::string device_;
  StageTimes times_;
  std::optional<Studio> studio_;
};

}  // namespace metaball::cli
