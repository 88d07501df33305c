#include "render/solid/far_field.h"

#include <algorithm>
#include <limits>

namespace metaball::solid {
namespace {

using Cubic = FarField::Cubic;

/// Chebyshev's points, from 0 to 1: interpolating there gives nearly the least error that a cubic can have.
const glm::vec4 nodes = 0.5F - 0.5F * glm::cos(glm::radians(glm::vec4(22.5, 67.5, 112.5, 157.5)));

/// A cubic's blossom, as weights of its Bernstein coefficients. At (t, t, t) it is the cubic's value.
glm::vec4 blossom(float a, float b, float c) {
  const glm::vec3 two{(1 - a) * (1 - b), a * (1 - b) + b * (1 - a), a * b};
  return glm::vec4(two, 0) * (1 - c) + glm::vec4(0, two) * c;
}

/// Each column weighs the values at the nodes into one Bernstein coefficient.
const glm::mat4 values_to_coefficients = [] {
  glm::mat4 values;
  for (int node = 0; node < 4; ++node) values[node] = blossom(nodes[node], nodes[node], nodes[node]);
  return glm::mat4(glm::inverse(glm::dmat4(values)));
}();

/// Mixes the four numbers along x by the columns of `weights`, and turns the axes so that y comes next.
Cubic mix_and_turn(const Cubic& cubic, const glm::mat4& weights) {
  Cubic result;
  for (int column = 0; column < 4; ++column) {
    const glm::vec4 w = weights[column];
    for (std::size_t row = 0; row < 16; ++row) {
      const float* four = &cubic[row * 4];
      result[std::size_t{16} * column + row] = four[0] * w.x + four[1] * w.y + four[2] * w.z + four[3] * w.w;
    }
  }
  return result;
}

/// The nodes of a box, as offsets from its centre, laid out so that loops over them vectorise.
struct Grid {
  explicit Grid(const Box& box) {
    const glm::vec3 size = box.high - box.low;
    for (int node = 0; node < 64; ++node) {
      x[node] = (nodes[node % 4] - 0.5F) * size.x;
      y[node] = (nodes[node / 4 % 4] - 0.5F) * size.y;
      z[node] = (nodes[node / 16] - 0.5F) * size.z;
    }
  }

  Cubic x, y, z;
};

Cubic contributions(const Bodies& bodies, const Body& body, const Grid& grid, const glm::vec3& center) {
  const glm::vec3 offset = center - body.center;
  Cubic values;  // q squared, at first.
  if (body.shape < 0) {
    for (int node = 0; node < 64; ++node) {
      const glm::vec3 u = (offset + glm::vec3(grid.x[node], grid.y[node], grid.z[node])) * body.inverse_radius;
      values[node] = glm::dot(u, u);
    }
  } else {
    const Shape& shape = bodies.shapes[body.shape];
    for (int node = 0; node < 64; ++node) {
      const glm::vec3 u = shape.to_own * (offset + glm::vec3(grid.x[node], grid.y[node], grid.z[node]));
      const glm::vec3 beyond = glm::max(glm::abs(u) - shape.extent, 0.0F);
      values[node] = glm::dot(beyond, beyond);
    }
  }
  if (bodies.kernel.order() == 1)
    for (float& value : values) value = std::sqrt(value);
  for (float& value : values) value = body.strength / value;
  return values;
}

void add_to(Cubic& sum, const Cubic& values, float weight) {
  for (int node = 0; node < 64; ++node) sum[node] += values[node] * weight;
}

}  // namespace

float FarField::error(const Bodies& bodies, const Body& body, const Box& box, glm::vec2 q_range) {
  const float q = (q_range.x + q_range.y) / 2;
  const float ratio = largest(box.half()) * body.inverse_radius / q;
  if (ratio > 0.25F || q_range.x < smallest_q) return std::numeric_limits<float>::infinity();

  // Interpolation is off by the fourth derivative times half^4 / 192. The distance to a box has a step in its second.
  const float squared = ratio * ratio;
  const bool creased = body.shape >= 0 && bodies.shapes[body.shape].extent != glm::vec3(0);
  const float share = squared * squared + (creased ? 0.05F * squared : 0);
  return std::abs(body.strength) * share * (bodies.kernel.order() == 1 ? 0.125F / q : 0.625F / (q * q));
}

void FarField::add(const Bodies& bodies, std::span<const int> members, const Box& box) {
  if (channels_.empty() || members.empty()) return;
  const Grid grid(box);
  std::vector<Cubic> sums(channels_.size(), Cubic{});
  for (const int member : members) {
    const Body& body = bodies.all[member];
    const Cubic values = contributions(bodies, body, grid, box.center());
    add_to(sums[0], values, 1);
    if (sums.size() < colored_channels || body.strength < 0) continue;
    for (int part = 0; part < 4; ++part) add_to(sums[1 + part], values, bodies.colors[member][part]);
    add_to(sums.back(), values, 1);
  }
  for (std::size_t channel = 0; channel < sums.size(); ++channel) {
    for (int axis = 0; axis < 3; ++axis) sums[channel] = mix_and_turn(sums[channel], values_to_coefficients);
    add_to(channels_[channel], sums[channel], 1);
  }
}

void FarField::shrink(const Box& from, const Box& to) {
  if (channels_.empty()) return;
  const glm::vec3 size = glm::max(from.high - from.low, std::numeric_limits<float>::min());
  for (int axis = 0; axis < 3; ++axis) {
    const float a = (to.low[axis] - from.low[axis]) / size[axis];
    const float b = (to.high[axis] - from.low[axis]) / size[axis];
    const glm::mat4 weights{blossom(a, a, a), blossom(a, a, b), blossom(a, b, b), blossom(b, b, b)};
    for (Cubic& channel : channels_) channel = mix_and_turn(channel, weights);
  }
}

glm::vec2 FarField::range() const {
  if (channels_.empty()) return glm::vec2(0);
  const auto extremes = std::ranges::minmax(channels_[0]);
  return {extremes.min, extremes.max};
}

}  // namespace metaball::solid
