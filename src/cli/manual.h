#pragma once

// The table of commands as text: help, the man page and shell completion.

#include <string>

#include "cli/commands.h"

namespace metaball::cli {

std::string program_help();
std::string command_help(const Command& command);

/// Prints the man page, or a shell's completion script, for the build to install.
int run_generate(const Options& options);

}  // namespace metaball::cli
