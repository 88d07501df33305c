#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/embedded.h"

namespace metaball {

/// A scene that is built into the program.
struct Example {
  std::string name;
  std::string description;
  EmbeddedFiles files;  ///< NAME.json and the files that it names.
};

/// In order of name.
std::vector<Example> examples();

/// Throws InputError, with a suggestion, if there is none of that name.
Example find_example(std::string_view name);

}  // namespace metaball
