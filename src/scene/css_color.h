#pragma once

#include <optional>
#include <string_view>

#include "core/color.h"
#include "core/words.h"

namespace metaball {

/// CSS hex of 3, 4, 6 or 8 digits, or a CSS colour name, in any letter case.
std::optional<Color> parse_css_color(std::string_view text);

Words css_color_names();

}  // namespace metaball
