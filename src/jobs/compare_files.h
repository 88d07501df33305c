#pragma once

#include <filesystem>

#include "compare/outcome.h"

namespace metaball {

/// Compares two PNG files, or those of the same names in two folders, and tells the listener in the order of their
/// names. A file that only one folder has is missing. Throws InputError if there is nothing to compare.
void compare_files(const std::filesystem::path& expected, const std::filesystem::path& actual,
                   const Tolerance& tolerance, const OutcomeListener& listener);

}  // namespace metaball
