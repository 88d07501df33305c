#include "cli/console.h"

#include <cerrno>
#include <cstring>
#include <iostream>
#include <new>
#include <nlohmann/json.hpp>

#include "cli/exit_code.h"
#include "output/staged_file.h"

namespace metaball::cli {

void print(std::string_view text) {
  std::cout << text;
  flush_standard_output();
}

void flush_standard_output() {
  if (std::cout.flush()) return;
  if (errno == EPIPE) throw ClosedPipe("standard output: the reader closed the pipe");
  throw WriteError("standard output: {}", std::strerror(errno));
}

std::string counted(long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Console::Console(const Options& options) : json_(options.json), quiet_(options.quiet), verbose_(options.verbose) {}

void Console::say(std::string_view line) const {
  if (!quiet_) warn(line);
}

void Console::warn(std::string_view line) {
  std::cerr << std::string(line) + '\n';  // In one write, so that the lines of processes that share a log don't mix.
}

void Console::event(std::string_view name, const nlohmann::ordered_json& fields) const {
  if (!json_) return;
  nlohmann::ordered_json line{{"event", name}};
  line.update(fields);
  // File names need not be UTF-8.
  print(line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

void Console::note(std::string_view scene, std::string_view message) const {
  say(fmt::format("{}: note: {}", scene, message));
  event("note", {{"scene", scene}, {"message", message}});
}

int Console::error(const std::exception& failure, std::string_view scene) const {
  const std::string message = dynamic_cast<const std::bad_alloc*>(&failure) ? "out of memory" : failure.what();
  return error(message, exit_code_of(failure), scene);
}

int Console::error(const std::string& message, int code, std::string_view scene) const {
  warn(message);
  nlohmann::ordered_json fields{{"message", message}, {"code", code}};
  if (!scene.empty()) fields["scene"] = scene;
  try {
    event("error", fields);
  } catch (const WriteError&) {
    // The first failure is the one to report.
  }
  return code;
}

void Console::device(const gl::Context& context) const {
  say(fmt::format("Device: {} ({})", context.name(), context.software() ? "software" : "GPU"));
  if (context.missed_gpu()) warn(R"(warning: a GPU is present but can't be used; "metaball devices" says why)");
  event("device", {{"name", context.name()}, {"software", context.software()}});
}

void Console::stage_times(const StageTimes& times) const {
  if (!verbose_) return;
  const auto stages = times.seconds();
  warn("Time in each stage, summed over threads:");
  for (const auto& [stage, seconds] : stages) warn(fmt::format("  {:<18}{:9.3f} s", stage, seconds));
  event("stages", {{"seconds", stages}});
}

}  // namespace metaball::cli
