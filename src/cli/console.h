#pragma once

#include <exception>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "cli/options.h"
#include "core/stage_times.h"
#include "gl/context.h"

namespace metaball::cli {

/// Writes to standard output. Throws WriteError.
void print(std::string_view text);

/// Throws WriteError if what was written to std::cout didn't all arrive.
void flush_standard_output();

/// "1 frame", "2 frames".
std::string counted(long count, std::string_view noun);

/// Tells people what happens on standard error, and scripts on standard output, as --quiet, --verbose and --json ask.
class Console {
 public:
  explicit Console(const Options& options);

  bool json() const { return json_; }
  bool quiet() const { return quiet_; }

  /// A line for people, unless --quiet.
  void say(std::string_view line) const;

  /// A line for people about a failure, even with --quiet.
  static void warn(std::string_view line);

  /// With --json, a line for scripts: an object of `event` and these fields.
  void event(std::string_view name, const nlohmann::ordered_json& fields) const;

  /// Something that the user may not expect.
  void note(std::string_view scene, std::string_view message) const;

  /// Reports a failure, even with --quiet, and returns its exit code.
  int error(const std::exception& failure, std::string_view scene = {}) const;
  int error(const std::string& message, int code, std::string_view scene = {}) const;

  void device(const gl::Context& context) const;

  /// With --verbose.
  void stage_times(const StageTimes& times) const;

 private:
  bool json_;
  bool quiet_;
  bool verbose_;
};

}  // namespace metaball::cli
