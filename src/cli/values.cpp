#include "cli/values.h"

#include <cstdlib>

namespace metaball::cli {

Overrides overrides_of(const Options& options) { return {options.set, options.size, options.fps, options.duration}; }

Quality quality_of(const Options& options) {
  const std::string name = options.quality.value_or("default");
  if (name == "draft") return Quality::Draft;
  if (name == "default") return Quality::Default;
  if (name == "high") return Quality::High;
  if (name == "lossless") return Quality::Lossless;
  throw InputError(R"(--quality: "{}" is not draft, default, high or lossless)", name);
}

std::string device_of(const Options& options) {
  const char* variable = std::getenv("METABALL_DEVICE");
  return options.device.value_or(variable != nullptr && *variable != '\0' ? variable : "auto");
}

}  // namespace metaball::cli
