#include "render/plane/proxies.h"

#include <cmath>

namespace metaball {
namespace {

using Row = std::array<double, Proxies::side>;

constexpr Row nodes{-0.96592583, -0.70710678, -0.25881905, 0.25881905, 0.70710678, 0.96592583};

/// For each node, the product of x's distances from the other nodes.
constexpr Row products_at(double x) {
  Row products{};
  double before = 1;
  for (std::size_t i = 0; i < nodes.size(); before *= x - nodes[i++]) products[i] = before;
  double after = 1;
  for (std::size_t i = nodes.size(); i-- > 0; after *= x - nodes[i]) products[i] *= after;
  return products;
}

Row lagrange_basis_at(double x) {
  static constexpr Row scales = [] {
    Row inverses{};
    for (std::size_t i = 0; i < nodes.size(); ++i) inverses[i] = 1 / products_at(nodes[i])[i];
    return inverses;
  }();
  Row basis = products_at(x);
  for (std::size_t i = 0; i < basis.size(); ++i) basis[i] *= scales[i];
  return basis;
}

}  // namespace

void Proxies::add(const PlacedBalls& balls, int ball) {
  const glm::dvec2 place = (balls.centre(ball) - glm::dvec2(square_.centre)) / double{square_.half_size};
  const Row across = lagrange_basis_at(place.x);
  const Row down = lagrange_basis_at(place.y);
  const auto spread = [&](std::size_t channel, double amount) {
    for (int y = 0; y < side; ++y)
      for (int x = 0; x < side; ++x) weights_[channel][y * side + x] += amount * down[y] * across[x];
  };

  const double size = double{inverse_radius_} / balls.footprints[ball].inverse_radius;
  const double strength = balls.strength(ball) * (order_ == 1 ? size : size * size);
  magnitude_ += std::abs(strength);
  spread(0, strength);
  if (balls.kinds.colored)
    for (int channel = 0; channel < 3; ++channel) spread(1 + channel, strength * balls.tint(ball)[channel]);
}

void Proxies::store(PlacedBalls& balls, int first) const {
  for (int node = 0; node < count; ++node) {
    // Colour is carried as a multiple of strength, so that can't be 0.
    const double weight = weights_[0][node];
    const double strength = std::copysign(std::max(std::abs(weight), 1e-9 * magnitude_ + 1e-300), weight);
    const glm::dvec3 tint = glm::dvec3(weights_[1][node], weights_[2][node], weights_[3][node]) / strength;
    const glm::dvec2 offset = glm::dvec2(nodes[node % side], nodes[node / side]) * double{square_.half_size};
    balls.set(first + node, glm::dvec2(square_.centre) + offset, inverse_radius_, strength, glm::vec4(tint, 1));
  }
}

}  // namespace metaball
