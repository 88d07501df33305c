#pragma once

#include <optional>
#include <string>

#include "cli/console.h"
#include "jobs/studio.h"

namespace metaball::cli {

/// The device that the options ask for, opened and announced when it is first needed.
class LazyStudio {
 public:
  LazyStudio(const Options& options, const Console& console);

  Studio& open();
  void close() { studio_.reset(); }

  /// Opens the device only if the scene has a shader of the user's. Throws InputError if that doesn't compile.
  void check_shaders(const Scene& scene);

  StageTimes& times() { return times_; }

 private:
  const Console& console_;
  std::string device_;
  StageTimes times_;
  std::optional<Studio> studio_;
};

}  // namespace metaball::cli
