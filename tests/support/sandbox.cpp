#include "support/sandbox.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>
#include <utility>

#include "core/error.h"

namespace metaball {
namespace {

namespace fs = std::filesystem;

std::string read_all(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in) throw Error("can't read {}", file.string());
  std::ostringstream bytes;
  bytes << in.rdbuf();
  return bytes.str();
}

std::string read_all(std::FILE* file) { return read_all(fmt::format("/proc/self/fd/{}", fileno(file))); }

}  // namespace

std::ostream& operator<<(std::ostream& stream, const CommandResult& result) {
  return stream << "exit code " << result.code << "\nstdout: " << result.out.substr(0, 2000)
                << "\nstderr: " << result.err.substr(0, 8000);
}

Process::Process(const fs::path& folder, const std::string& script) {
  const std::string full_script = "PATH=$1:$PATH; export SOURCE=$2; shift 2\n" + script;
  pid_ = fork();
  if (pid_ < 0) throw Error("can't start {}", script);
  if (pid_ > 0) return;
  setsid();
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(fileno(out_.get()), STDOUT_FILENO);
  dup2(fileno(err_.get()), STDERR_FILENO);
  if (chdir(folder.c_str()) == 0) {
    execlp("bash", "bash", "-eo", "pipefail", "-c", full_script.c_str(), "bash", METABALL_BINARY_DIR,
           METABALL_SOURCE_DIR, nullptr);
  }
  _exit(127);
}

Process::~Process() {
  if (pid_ == 0) return;
  kill(-pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (pid_ != 0) kill(pid_, number);
}

CommandResult Process::wait() {
  int status = 0;
  rusage usage{};
  wait4(std::exchange(pid_, 0), &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_all(out_.get()), read_all(err_.get()),
          usage.ru_maxrss};
}

Sandbox::Sandbox() {
  std::string name = fs::temp_directory_path() / "metaball-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Error("can't make {}", name);
  path_ = name;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Sandbox::write(const fs::path& name, std::string_view bytes) const {
  fs::create_directories((path_ / name).parent_path());
  if (!(std::ofstream(path_ / name, std::ios::binary) << bytes << std::flush)) {
    throw Error("can't write {}", name.string());
  }
}

std::string Sandbox::read(const fs::path& name) const { return read_all(path_ / name); }

std::vector<std::string> Sandbox::files(const fs::path& folder) const {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : fs::recursive_directory_iterator(path_ / folder, missing)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path_ / folder));
  }
  std::ranges::sort(names);
  return names;
}

std::string Sandbox::output_of(const std::string& script) const {
  CommandResult result = run(script);
  if (result.code != 0) throw Error("{}\nended with code {}:\n{}", script, result.code, result.err);
  return std::move(result.out);
}

void wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw Error("waited in vain");
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace metaball
