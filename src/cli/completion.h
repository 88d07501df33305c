#pragma once

#include <string>
#include <string_view>

namespace metaball::cli {

/// The completion script for bash, zsh or fish. Throws InputError for any other shell.
std::string completion_script(std::string_view shell);

}  // namespace metaball::cli
