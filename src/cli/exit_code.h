#pragma once

#include <exception>

namespace metaball::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_different = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_device = 3;
inline constexpr int exit_write = 4;
inline constexpr int exit_signal = 128;  ///< Plus the signal's number.

int exit_code_of(const std::exception& error);

}  // namespace metaball::cli
