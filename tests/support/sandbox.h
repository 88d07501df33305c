#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace metaball {

struct CommandResult {
  int code = 0;  ///< The exit code, or minus the signal that killed the command.
  std::string out;
  std::string err;
  long peak_kib = 0;  ///< The resident memory of its largest process.
};

std::ostream& operator<<(std::ostream& stream, const CommandResult& result);

/// A running command. It is killed, with its children, if it outlives this object.
class Process {
 public:
  Process(const std::filesystem::path& folder, const std::string& script);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  CommandResult wait();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  File out_{std::tmpfile(), std::fclose};
  File err_{std::tmpfile(), std::fclose};
  pid_t pid_ = 0;
};

/// An empty temporary folder to run commands in. They are Bash scripts, with -e and pipefail, no standard input, the
/// built `metaball` first on PATH, and the checkout's path in $SOURCE.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Makes missing folders.
  void write(const std::filesystem::path& name, std::string_view bytes) const;

  /// Throws if there is no such file. `name` may be absolute.
  std::string read(const std::filesystem::path& name) const;

  /// All that isn't a folder below `folder`, hidden files included, as sorted paths relative to it.
  std::vector<std::string> files(const std::filesystem::path& folder = ".") const;

  CommandResult run(const std::string& script) const { return Process(path_, script).wait(); }

  /// Runs a script that has to succeed, and returns its standard output. Throws if it fails.
  std::string output_of(const std::string& script) const;

  /// Starts one program, which then is the process that gets signals.
  Process start(const std::string& command) const { return {path_, "exec " + command}; }

 private:
  std::filesystem::path path_;
};

/// Polls until `condition` holds. Throws after two minutes.
void wait_until(const std::function<bool()>& condition);

}  // namespace metaball
