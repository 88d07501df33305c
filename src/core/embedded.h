#pragma once

#include <map>
#include <string_view>

namespace metaball {

/// Files compiled into the program by CMake's metaball_embed(): contents by path, relative to their folder.
using EmbeddedFiles = std::map<std::string_view, std::string_view>;

}  // namespace metaball
