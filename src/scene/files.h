#pragma once

#include <filesystem>
#include <string>

namespace metaball {

/// All of a file, or of standard input for an empty path. Throws InputError, naming the file, if it cannot be read or
/// is past the limit.
std::string read_input(const std::filesystem::path& file, std::size_t limit_mebibytes);

/// 32 hex digits.
std::string digest_of(std::string_view bytes);

}  // namespace metaball
