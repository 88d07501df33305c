#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <glm/vec2.hpp>

#include "core/color.h"
#include "output/sink.h"
#include "support/sandbox.h"

namespace metaball {

/// The colour of a pixel in a frame.
using Painter = std::function<Color(int x, int y, int frame)>;

/// Does on the CPU what the renderer's packing does.
Image paint(PixelFormat format, int width, int height, const Painter& painter, int frame = 0);

inline constexpr int card_width = 96;
inline constexpr int card_height = 64;

/// Green at the top left, blue at the bottom right, and at the top right a grey that tells the frame's number. The
/// rest is `#faf9f7`; with `alpha` it is transparent, and the blue is three quarters opaque.
Painter test_card(bool alpha);

inline Clip card_clip(int frames, Rate rate = {25, 1}, bool alpha = false) {
  return {card_width, card_height, rate, alpha, frames};
}

/// Takes frames through plan_output() and a sink. By default they are the test card's, from 0.
void write_clip(const std::filesystem::path& name, const Clip& clip, const OutputOptions& options = {},
                const Painter& painter = {}, std::optional<Provenance> record = {});

/// The message that a request is refused with, or "accepted".
std::string refusal(const std::string& name, const Clip& clip, const OutputOptions& options = {});

/// Frames as 16-bit RGBA, from a decoder that is not part of the program.
class Film {
 public:
  Film(const Sandbox& box, const std::string& name, int width = card_width, int height = card_height);

  int frames() const { return static_cast<int>(samples_.size() / 8 / width_ / height_); }
  Color at(int x, int y, int frame = 0) const;

  /// The largest difference of any channel from the painter's, in levels out of 255. Colour counts where it shows.
  double error_at(int x, int y, int frame, const Painter& painter) const;

  /// The same over the middles of the test card's quarters, in all frames.
  double card_error(const Painter& painter) const;

  /// The same over every pixel.
  double largest_error(const Painter& painter) const;

 private:
  int width_;
  int height_;
  std::string samples_;
};

/// A command that runs Python code with a file open as Pillow's `image`.
std::string with_pillow(const std::string& name, const std::string& code);

/// What ffprobe says of the first video stream, as "key=value" lines.
std::string probe(const Sandbox& box, const std::string& name, const std::string& entries);

/// The seconds at which each decoded frame is shown.
std::vector<double> frame_times(const Sandbox& box, const std::string& name);

}  // namespace metaball
