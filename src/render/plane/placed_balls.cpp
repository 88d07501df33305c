#include "render/plane/placed_balls.h"

#include <algorithm>
#include <utility>

#include "core/parallel.h"

namespace metaball {
namespace {

// These bounds keep every product in the shaders finite in single precision.
constexpr double farthest = 1e20;
constexpr double largest_inverse_radius = 1e15;
constexpr double smallest_inverse_radius = 1e-19;
constexpr double largest_strength = 1e15;

constexpr std::size_t balls_per_task = 8192;

bool is_shaped(const Ball& ball) { return ball.extent != glm::vec3(0) || ball.scale != glm::vec3(1); }

void classify(const std::vector<const Ball*>& balls, bool colors_show, PlacedBalls& placed) {
  const Ball* first_lit = nullptr;
  bool mixed = false;
  bool translucent = false;
  for (const Ball* ball : balls) {
    placed.strongest = std::max(placed.strongest, std::abs(ball->strength));
    placed.kinds.shaped |= is_shaped(*ball);
    placed.kinds.carving |= ball->strength < 0;
    if (ball->strength < 0) continue;
    if (!first_lit) first_lit = ball;
    mixed |= ball->color != first_lit->color;
    translucent |= ball->color.a < 1;
  }
  if (first_lit && colors_show) placed.color = first_lit->color;
  placed.kinds.colored = colors_show && (mixed || placed.kinds.carving);
  placed.kinds.weighted = placed.kinds.colored && (translucent || placed.kinds.carving);
}

void place(const Ball& ball, glm::dvec2 centre, double radius, std::size_t index, PlacedBalls& placed) {
  const glm::dvec2 inverse_radii =
      glm::clamp(1.0 / (radius * glm::dvec2(ball.scale)), smallest_inverse_radius, largest_inverse_radius);
  const double inverse_radius = std::max(inverse_radii.x, inverse_radii.y);
  const double strength = std::clamp(ball.strength, -largest_strength, largest_strength);
  const bool tinted = placed.kinds.colored && strength > 0;
  Shape shape{};
  if (placed.kinds.shaped) {
    const glm::dvec2 axis = ball.rotation * glm::vec3(1, 0, 0);
    shape = {glm::mat2(glm::dvec2(axis.x, -axis.y) * inverse_radii, glm::dvec2(-axis.y, -axis.x) * inverse_radii),
             glm::min(glm::dvec2(ball.extent) / ball.radius, farthest)};
  }
  placed.set(index, centre, inverse_radius, strength, tinted ? premultiplied(to_linear(Color(ball.color))) : Color(0),
             shape);
}

}  // namespace

void PlacedBalls::resize(std::size_t count) {
  footprints.resize(count);
  shapes.resize(kinds.shaped ? count : 0);
  texels.resize((count + 1) * kinds.texels(), glm::vec4(0));
}

void PlacedBalls::set(std::size_t ball, glm::dvec2 centre, double inverse_radius, double strength, glm::vec4 tint,
                      const Shape& shape) {
  footprints[ball] = {centre, static_cast<float>(inverse_radius), static_cast<float>(std::abs(strength))};
  const glm::vec2 whole = glm::round(centre);
  glm::vec4* next = &texels[ball * kinds.texels()];
  *next++ = {whole, centre - glm::dvec2(whole)};
  *next++ = {inverse_radius, strength, shape.extent};
  if (kinds.colored) *next++ = tint;
  if (kinds.shaped) {
    shapes[ball] = shape;
    *next = {shape.to_local[0], shape.to_local[1]};
  }
}

void PlacedBalls::reorder(std::span<const int> order, std::size_t more) {
  const PlacedBalls before = std::exchange(*this, {kinds, color, strongest});
  resize(order.size() + more);
  parallel_for(order.size(), balls_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t ball = begin; ball < end; ++ball) {
      footprints[ball] = before.footprints[order[ball]];
      if (kinds.shaped) shapes[ball] = before.shapes[order[ball]];
      for (int which = 0; which < kinds.texels(); ++which)
        texels[ball * kinds.texels() + which] = before.texel(order[ball], which);
    }
  });
}

PlacedBalls place_balls(std::span<const Ball> balls, const View& view, const Picture& picture, bool colors_show) {
  std::vector<const Ball*> active;
  active.reserve(balls.size());
  for (const Ball& ball : balls)
    if (ball.radius > 0 && ball.strength != 0) active.push_back(&ball);

  PlacedBalls placed;
  classify(active, colors_show, placed);
  placed.resize(active.size());

  const double zoom = picture.height / view.height;
  const glm::dvec2 middle = glm::dvec2(picture.width, picture.height) / 2.0;
  parallel_for(active.size(), balls_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      const Ball& ball = *active[index];
      const glm::dvec2 centre = middle + (glm::dvec2(ball.position) - view.center) * glm::dvec2(zoom, -zoom);
      place(ball, glm::clamp(centre, -farthest, farthest), ball.radius * zoom, index, placed);
    }
  });
  return placed;
}

}  // namespace metaball
