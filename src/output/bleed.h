#pragma once

#include "core/image.h"

namespace metaball {

/// A copy of an 8-bit PixelLayout::Yuv420 picture with alpha, whose transparent pixels have the colour of visible ones
/// nearby. A lossy encoder smears colour across an outline, and so does a player that scales; black would be a fringe.
Image bleed_colors(const Image& image);

}  // namespace metaball
