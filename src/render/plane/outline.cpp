#include "render/plane/outline.h"

#include <algorithm>
#include <cmath>

#include "core/arithmetic.h"
#include "render/plane/stroke.h"

namespace metaball {
namespace {

constexpr int bytes_binding = 5;
constexpr double widest_half = 1e5;    // Pixels.
constexpr double widest_border = 512;  // Samples. For a wider outline they are more than a pixel apart.

/// Covers a strip, and every place from which an outline can reach it.
SampleGrid grid_around(const Picture& picture, Strip strip, double half_width) {
  const double spacing = std::ceil(half_width / widest_border);
  const double border = std::ceil(half_width / spacing) + 2;
  const glm::ivec2 size = glm::ceil(glm::dvec2(picture.width, strip.rows) / spacing) + 2 * border;
  return {{Canvas::stride_of(size.x), round_up(size.y, 8)},
          glm::dvec2((0.5 - border) * spacing),
          static_cast<float>(spacing)};
}

/// The view that puts a pixel's centre on each sample.
View view_of(const SampleGrid& grid, const View& view, const Picture& picture, Strip strip) {
  const double pixel = view.height / picture.height;
  const glm::dvec2 middle = glm::dvec2(grid.first) + glm::dvec2(grid.size - 1) * (grid.spacing / 2.0);
  const glm::dvec2 shift(middle.x - picture.width / 2.0, picture.height / 2.0 - strip.top - middle.y);
  return {view.center + shift * pixel, pixel * grid.spacing * grid.size.y};
}

}  // namespace

bool has_outline(const Look& look) { return look.outline && look.outline->width != 0.0; }

ShaderInputs Outliner::prepare(const Picture& picture, Strip strip, const Pose& pose, std::size_t layer,
                               const Draw& draw) {
  const Style& style = pose.stage.layers[layer];
  if (!has_outline(style.look)) return {};
  const Outline outline = style.look.outline.value_or(Outline{});
  const double width = outline.width.value_or(Outline::usual_width * pose.stage.view.height);
  const double half_width = std::clamp(width / 2 * picture.height / pose.stage.view.height, 1e-9, widest_half);

  const SampleGrid grid = grid_around(picture, strip, half_width);
  const Shot edge_shot{.picture = {.width = grid.size.x, .height = grid.size.y}};
  const Pose edge_pose{
      .stage = {.view = view_of(grid, pose.stage.view, picture, strip), .layers = {{style.field, {.color = Color(1)}}}},
      .balls = {pose.balls[layer]}};
  std::vector<std::uint8_t> samples(static_cast<std::size_t>(grid.size.x) * grid.size.y);
  bytes_.reserve(samples.size());
  bytes_.bind_storage(bytes_binding);
  draw(edge_shot, edge_pose, ShaderInputs{{{"TO_EDGE", 1}, {"TO_CANVAS", 0}}} + to_canvas(edge_shot, {0, grid.size.y}));

  const StageTimes::Timer timer(times_, "outline");
  bytes_.read(0, samples.size(), samples.data());
  bytes_.upload(stroke(trace_edge(samples, grid), {static_cast<float>(half_width), picture.antialias},
                       {Canvas::stride_of(picture.width), round_up(strip.rows, 8)}));
  return {{{"OUTLINE", 1}}, {{"u_outline_color", premultiplied(outline.color)}}};
}

}  // namespace metaball
