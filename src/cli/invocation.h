#pragma once

#include <string>
#include <vector>

namespace metaball::cli {

/// Runs the command that the program's arguments name, reports its failure if any, and returns the exit code.
int invoke(const std::vector<std::string>& words);

}  // namespace metaball::cli
