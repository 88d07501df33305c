#pragma once

#include "compare/difference.h"
#include "core/image.h"

namespace metaball {

/// Where two pictures of one size differ, over a dim grey copy of the first: blue within the tolerance, and from yellow
/// to red beyond it. 8-bit RGB.
Image heat_map(const Image& expected, const Image& actual, const Tolerance& tolerance);

}  // namespace metaball
