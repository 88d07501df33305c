#pragma once

#include <filesystem>
#include <set>

namespace metaball {

/// The PNG files in a folder and below it, relative to it. Leaves out hidden files, such as the `._` ones that macOS
/// adds. Throws InputError if a folder can't be read.
std::set<std::filesystem::path> png_files_in(const std::filesystem::path& folder);

}  // namespace metaball
