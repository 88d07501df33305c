#pragma once

#include <optional>

#include "core/image.h"
#include "render/canvas.h"
#include "render/renderer.h"

namespace metaball {

/// A rectangle of pixels whose left and top are multiples of 8.
struct Area {
  int left;
  int top;
  int width;
  int height;
};

/// Which of a frame's moments one pass draws. Without motion blur there is just one.
struct Moments {
  int first = 0;
  int count = 1;
};

/// Whether the pixels are numbers for a compositor rather than light, and so take no sRGB curve.
bool holds_data(const Stage& stage);

/// The planes of a strip's finished bytes on the device, where it has room for whole blocks.
std::vector<Plane> strip_planes(const Shot& shot, Strip strip);

/// Inputs of frame.comp for a pass that leaves its pixels on the canvas, for later passes to draw over.
ShaderInputs to_canvas(const Shot& shot, Strip strip);

/// Inputs of frame.comp for the last pass of some moments. After the frame's last moment it packs the pixels.
ShaderInputs to_frame(const Shot& shot, Strip strip, Moments moments, const Stage& stage);

/// Some of an area's blocks of 8 by 8 pixels, as entries of the list at image unit 0.
struct BlockList {
  /// An entry is a block's column, plus `row` for each row, plus `on_canvas` if a layer lies there already.
  static constexpr int on_canvas = 1 << 15;
  static constexpr int row = 1 << 16;

  int begin;
  int end;
};

/// Runs frame.comp over the listed blocks of an area.
void run_frame_pass(Programs& programs, const ShaderInputs& inputs, Area area, BlockList blocks);

/// How many moments make a frame.
inline int moment_count(const Picture& picture) { return picture.motion_blur ? picture.motion_blur->samples : 1; }

}  // namespace metaball
