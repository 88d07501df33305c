#pragma once

#include <string>

namespace metaball {

/// Any bytes as text for HTML or XML, in an element or a quoted attribute. Bytes that aren't UTF-8, and characters that
/// XML forbids, become U+FFFD.
std::string escape_markup(const std::string& text);

}  // namespace metaball
