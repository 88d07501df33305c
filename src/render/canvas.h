#pragma once

#include "gl/buffer.h"
#include "render/programs.h"
#include "scene/picture.h"

namespace metaball {

/// A band of whole rows of the picture, small enough for the device's buffers.
struct Strip {
  int top;   ///< A multiple of 32.
  int rows;  ///< A multiple of 32, except in the last strip.
};

/// A strip's pixels as floats, between passes: premultiplied, sRGB-encoded and unclamped. See canvas.glsl.
class Canvas {
 public:
  /// The most rows that a strip of this picture can have.
  static int most_rows(const Picture& picture);

  /// The pixels from one row to the next.
  static int stride_of(int width);

  /// Makes room for a strip, and binds it to storage binding and image unit `binding`.
  void bind(const Picture& picture, Strip strip, int binding = 1);

 private:
  gl::Buffer pixels_;
};

/// The inputs of canvas.glsl and background.glsl.
ShaderInputs canvas_inputs(const Picture& picture, Strip strip);

}  // namespace metaball
