#pragma once

#include <string>

namespace metaball::gl {

/// Takes over the process's standard error for as long as it lives. Drivers print there about every device that they
/// can't open, which is noise if another device works, and the best explanation if none does.
class DriverLog {
 public:
  DriverLog();
  DriverLog(const DriverLog&) = delete;
  DriverLog& operator=(const DriverLog&) = delete;
  ~DriverLog();

  /// The first line printed so far, which names the cause; later ones are its consequences.
  std::string first_line() const;

 private:
  int saved_;
  int log_;
};

}  // namespace metaball::gl
