#include "cli/values.h"

#include <algorithm>
#include <cstdlib>

#include "core/words.h"
#include "gl/context.h"
#include "output/format.h"
#include "scene/examples.h"

namespace metaball::cli {
namespace {

bool names_an_output(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return std::ranges::any_of(all_formats(),
                             [&](const FormatTraits& format) { return extension == fmt::format(".{}", format.name); });
}

void refuse_uncopied_example(const std::filesystem::path& file) {
  if (std::error_code missing; std::filesystem::exists(file, missing)) return;
  for (const Example& example : examples()) {
    if (file == example.name || file == example.name + ".json")
      throw InputError(R"(there is no {} here; "metaball examples {}" copies the built-in scene)", file.string(),
                       example.name);
  }
}

}  // namespace

std::vector<std::filesystem::path> scenes_of(const Options& options) {
  if (std::ranges::count(options.operands, "-") > 1)
    throw InputError("- is given twice; standard input holds one scene");
  if (!options.output && options.operands.size() > 1 && names_an_output(options.operands.back()))
    throw InputError("{} is not a scene; to render to it, put -o before it", options.operands.back());
  std::ranges::for_each(options.operands, refuse_uncopied_example);
  return {options.operands.begin(), options.operands.end()};
}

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
  std::string device = options.device.value_or(variable != nullptr && *variable != '\0' ? variable : "auto");
  gl::check_device_request(device);
  return device;
}

}  // namespace metaball::cli
