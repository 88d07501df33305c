#include "render/canvas.h"

#include "core/arithmetic.h"

namespace metaball {
namespace {

constexpr std::size_t largest_canvas = std::size_t{128} << 20;  // Bytes; holds a 4K picture.
constexpr int row_multiple = 32;

std::size_t row_bytes(const Picture& picture) { return Canvas::stride_of(picture.width) * sizeof(glm::vec4); }

}  // namespace

int Canvas::most_rows(const Picture& picture) {
  const auto rows = static_cast<int>(std::min(largest_canvas, gl::Buffer::size_limit()) / row_bytes(picture));
  return rows / row_multiple * row_multiple;
}

int Canvas::stride_of(int width) { return round_up(width, 64); }

void Canvas::bind(const Picture& picture, Strip strip, int binding) {
  pixels_.reserve(row_bytes(picture) * round_up(strip.rows, row_multiple));
  pixels_.bind_storage(binding);
  pixels_.bind_texels(binding, gl::Texel::Float4);
}

ShaderInputs canvas_inputs(const Picture& picture, Strip strip) {
  std::vector<Color> colors;
  for (const Color& color : picture.background.colors) colors.push_back(premultiplied(color));

  // CSS Images 3, section 3.1.1: the gradient line is just long enough to reach the corners.
  const double angle = glm::radians(picture.background.angle);
  const glm::dvec2 direction{std::sin(angle), -std::cos(angle)};
  const glm::dvec2 size{picture.width, picture.height};
  const double length = glm::dot(glm::abs(direction), size);

  return {{{"BACKGROUND_COLORS", static_cast<int>(colors.size())}},
          {{"u_resolution", size},
           {"u_strip_top", strip.top},
           {"u_canvas_stride", Canvas::stride_of(picture.width)},
           {"u_background_colors", colors},
           {"u_background_direction", direction / length}}};
}

}  // namespace metaball
