#include "cli/exit_code.h"

#include <csignal>
#include <filesystem>

#include "output/staged_file.h"

namespace metaball::cli {
namespace {

template <class Kind>
bool is(const std::exception& error) {
  return dynamic_cast<const Kind*>(&error) != nullptr;
}

}  // namespace

int exit_code_of(const std::exception& error) {
  if (is<InputError>(error)) return exit_bad_input;
  if (is<ClosedPipe>(error)) return exit_signal + SIGPIPE;
  if (is<WriteError>(error) || is<std::filesystem::filesystem_error>(error)) return exit_write;
  return exit_device;  // Which includes running out of memory or threads.
}

}  // namespace metaball::cli
