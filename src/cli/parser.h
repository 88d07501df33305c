#pragma once

#include <string>
#include <vector>

#include "cli/commands.h"

namespace metaball::cli {

/// Reads the words that follow a command's name, and returns those that are none of its flags or operands.
/// Throws InputError if a flag lacks its value or is repeated.
std::vector<std::string> parse_flags(const Command& command, const std::vector<std::string>& words, Options& options);

}  // namespace metaball::cli
