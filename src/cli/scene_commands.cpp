#include "cli/scene_commands.h"

#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/exit_code.h"
#include "cli/lazy_studio.h"
#include "cli/signals.h"
#include "cli/values.h"
#include "motion/inspect.h"
#include "output/staged_file.h"
#include "scene/examples.h"
#include "scene/manual.h"

namespace metaball::cli {
namespace {

void list_examples(const Console& console) {
  for (const Example& example : examples()) {
    console.event("example", {{"name", example.name}, {"description", example.description}});
    if (!console.json()) print(fmt::format("{:<12} {}\n", example.name, example.description));
  }
}

void copy_example(const Example& example, const Console& console) {
  for (const auto& [name, bytes] : example.files) {
    if (std::filesystem::exists(std::filesystem::symlink_status(name))) {
      throw InputError("{}: already exists; move it away, or copy the example into another folder", name);
    }
  }
  for (const auto& [name, bytes] : example.files) {
    write_file(name, bytes);
    console.say(fmt::format("Wrote {}", name));
    console.event("done", {{"output", name}});
  }
  console.say(fmt::format("Try: metaball render {0}.json -o {0}.png", example.name));
}

}  // namespace

int run_validate(const Options& options) {
  const ExitOnSignal nothing_to_clean_up;
  const Console console(options);
  LazyStudio studio(options, console);
  int code = exit_done;
  for (const std::string& file : options.operands) {
    try {
      const StageTimes::Timer timer(studio.times(), "validate");
      studio.check_shaders(load_scene(read_scene_text(file), overrides_of(options)));
      console.say(file + ": valid");
      console.event("valid", {{"scene", file}});
    } catch (const InputError& error) {
      code = console.error(error, file);
    }
  }
  console.stage_times(studio.times());
  return code;
}

int run_inspect(const Options& options) {
  const ExitOnSignal nothing_to_clean_up;
  const double time = number_of<double>("--time", options.time).value_or(0);
  inspect(load_scene(read_scene_text(options.operands.front()), overrides_of(options)), time, std::cout);
  flush_standard_output();
  return exit_done;
}

int run_examples(const Options& options) {
  const Console console(options);
  if (options.operands.empty()) {
    list_examples(console);
  } else {
    copy_example(find_example(options.operands.front()), console);
  }
  return exit_done;
}

int run_schema(const Options& /*options*/) {
  print(scene_schema());
  return exit_done;
}

}  // namespace metaball::cli
