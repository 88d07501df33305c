#pragma once

#include <string>

namespace metaball {

struct ResettableCode {
  std::string preamble;  ///< One line.
  std::string code;      ///< With the user's line numbers.
};

/// Adds `void reset_globals()` to a user's GLSL, which gives each global variable its first value again. One invocation
/// shades many pixels, and none may see what another left.
ResettableCode with_global_reset(const std::string& code);

}  // namespace metaball
