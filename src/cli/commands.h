#pragma once

// The one description of the command line. The parser, --help, the man page and shell completion all come from it.

#include <string>
#include <variant>
#include <vector>

#include "cli/options.h"

namespace metaball::cli {

/// What shell completion offers for a value.
struct Completion {
  bool files = false;
  std::vector<std::string> words;
};

struct Flag {
  std::string name;   ///< Without its dashes.
  std::string value;  ///< The value's name in help, or empty for a switch.
  std::string help;
  std::variant<bool Options::*, Options::Text Options::*, Options::List Options::*> target;
  Completion completion;
  std::string letter;  ///< The short form, if it has one.
};

struct Operands {
  static constexpr int many = -1;

  std::string usage;
  int least = 0;
  int most = 0;
  Completion completion;
};

struct Command {
  std::string name;
  Operands operands;
  std::string summary;  ///< Empty for a command that only the build uses.
  std::vector<Flag> flags;
  int (*run)(const Options&);  ///< Returns the exit code.
};

const std::vector<Command>& commands();

}  // namespace metaball::cli
