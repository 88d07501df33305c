#include "gl/driver_log.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>

namespace metaball::gl {

DriverLog::DriverLog()
    : saved_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)), log_(memfd_create("driver-log", MFD_CLOEXEC)) {
  if (saved_ >= 0) dup2(log_, STDERR_FILENO);
}

DriverLog::~DriverLog() {
  dup2(saved_, STDERR_FILENO);
  close(saved_);
  close(log_);
}

std::string DriverLog::first_line() const {
  std::array<char, 512> bytes{};
  if (pread(log_, bytes.data(), bytes.size() - 1, 0) <= 0) return "";
  const std::string text = bytes.data();
  return text.substr(0, text.find('\n'));
}

}  // namespace metaball::gl
