#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace metaball {

/// A failure to tell the user about. The message is complete: it names the place, the cause and, if known, the cure.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Bad arguments, a bad scene or another unusable input.
class InputError : public Error {
 public:
  using Error::Error;
};

/// No usable device, or the device failed.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// A file could not be written.
class WriteError : public Error {
 public:
  using Error::Error;
};

}  // namespace metaball
