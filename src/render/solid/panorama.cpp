#include "render/solid/panorama.h"

#include <algorithm>
#include <numbers>

#include "core/parallel.h"

namespace metaball::solid {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

struct Tap {
  int x;
  int y;
  float weight;
};

/// What blurred() adds up for the first texel of row `y`. The row's other texels turn the taps with them.
std::vector<Tap> taps_of(const Panorama& panorama, const std::vector<glm::vec3>& ways, int y, float angle, bool cubed) {
  const auto way = [&](int column, int row) { return ways[static_cast<std::size_t>(row) * panorama.size.x + column]; };
  const float edge = std::cos(angle);
  std::vector<Tap> taps;
  float total = 0;
  for (int row = 0; row < panorama.size.y; ++row) {
    if (std::abs(panorama.polar_angle(row) - panorama.polar_angle(y)) > angle) continue;
    const float area = std::sin(panorama.polar_angle(row));
    for (int column = 0; column < panorama.size.x; ++column) {
      const float nearness = glm::dot(way(0, y), way(column, row)) - edge;
      if (nearness <= 0) continue;
      taps.push_back({column, row, area * nearness * (cubed ? nearness * nearness : 1)});
      total += taps.back().weight;
    }
  }
  for (Tap& tap : taps) tap.weight /= total;
  return taps;
}

}  // namespace

float Panorama::polar_angle(int y) const { return pi * (static_cast<float>(y) + 0.5F) / static_cast<float>(size.y); }

std::vector<glm::vec3> Panorama::directions() const {
  std::vector<glm::vec2> headings;
  for (int x = 0; x < size.x; ++x) {
    const float angle = 2 * pi * (static_cast<float>(x) + 0.5F) / static_cast<float>(size.x) - pi;
    headings.emplace_back(std::sin(angle), -std::cos(angle));
  }
  std::vector<glm::vec3> result;
  result.reserve(texels.size());
  for (int y = 0; y < size.y; ++y) {
    const float level = std::sin(polar_angle(y));
    const float height = std::cos(polar_angle(y));
    for (const glm::vec2& heading : headings) result.emplace_back(level * heading.x, height, level * heading.y);
  }
  return result;
}

Panorama Panorama::resized(int width) const {
  Panorama result({width, width / 2});
  const glm::vec2 step = glm::vec2(size) / glm::vec2(result.size);
  for (int y = 0; y < result.size.y; ++y)
    for (int x = 0; x < result.size.x; ++x) {
      const glm::vec2 low = glm::vec2(x, y) * step;
      const glm::vec2 high = glm::min(low + step, glm::vec2(size));
      const glm::ivec2 end = glm::ceil(high);
      for (int row = static_cast<int>(low.y); row < end.y; ++row)
        for (int column = static_cast<int>(low.x); column < end.x; ++column) {
          const glm::vec2 corner(column, row);
          const glm::vec2 share = (glm::min(high, corner + 1.0F) - glm::max(low, corner)) / step;
          result.at(x, y) += at(column, row) * (share.x * share.y);
        }
    }
  return result;
}

Panorama Panorama::blurred(float angle, bool cubed) const {
  const std::vector<glm::vec3> ways = directions();
  Panorama result(size);
  parallel_for(size.y, 8, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y)
      for (const Tap& tap : taps_of(*this, ways, y, angle, cubed))
        for (int x = 0, column = tap.x; x < size.x; ++x, column = column + 1 == size.x ? 0 : column + 1)
          result.at(x, y) += at(column, tap.y) * tap.weight;
  });
  return result;
}

std::optional<Sun> Panorama::take_sun() {
  const std::vector<glm::vec3> ways = directions();
  const auto brightness = [](const glm::vec4& texel) { return glm::dot(glm::vec3(texel), luminance); };
  const float side = pi / static_cast<float>(size.y);
  const auto area = [&](std::size_t texel) { return side * side * std::hypot(ways[texel].x, ways[texel].z); };
  double total = 0;
  for (std::size_t texel = 0; texel < texels.size(); ++texel) total += brightness(texels[texel]) * area(texel);

  const glm::vec3 peak = ways[std::ranges::max_element(texels, {}, brightness) - texels.begin()];
  const auto glare = static_cast<float>(20 * total / (4 * pi));  // Up to this, light stays in the panorama.
  std::vector<std::pair<std::size_t, glm::vec3>> excesses;
  glm::dvec3 light{0};
  glm::dvec4 moments{0};  // Of its brightness, by the offset from the peak and by that offset's square.
  for (std::size_t texel = 0; texel < texels.size(); ++texel) {
    const glm::vec3 offset = ways[texel] - peak;
    if (brightness(texels[texel]) <= glare || glm::length(offset) > glm::radians(4.0F)) continue;
    const glm::vec3 excess = glm::vec3(texels[texel]) * (1 - glare / brightness(texels[texel]));
    excesses.emplace_back(texel, excess);
    light += excess * area(texel);
    moments += glm::vec4(offset, glm::dot(offset, offset)) * glm::dot(excess, luminance) * area(texel);
  }
  const double amount = glm::dot(light, glm::dvec3(luminance));
  if (amount <= 0.1 * total) return std::nullopt;

  for (const auto& [texel, excess] : excesses) texels[texel] -= glm::vec4(excess, 0);
  const glm::vec3 middle = moments / amount;
  const float variance = static_cast<float>(moments.w / amount) - glm::dot(middle, middle) + side * side / 6;
  return Sun{glm::normalize(peak + middle), light / std::numbers::pi, std::sqrt(2 * variance)};
}

}  // namespace metaball::solid
