#pragma once

#include <filesystem>
#include <glm/glm.hpp>
#include <optional>
#include <vector>

namespace metaball::solid {

constexpr glm::vec3 luminance{0.2126, 0.7152, 0.0722};

/// A small disc of light.
struct Sun {
  glm::vec3 direction;  ///< Towards it.
  glm::vec3 light;      ///< What a white matte surface would show if it faced it.
  float size;           ///< The sine of its angular radius.
};

/// Light from all directions, as an equirectangular picture whose centre lies along -z and whose top row is up.
struct Panorama {
  explicit Panorama(glm::ivec2 dimensions, glm::vec4 fill = glm::vec4(0))
      : size(dimensions), texels(static_cast<std::size_t>(size.x) * size.y, fill) {}

  glm::vec4& at(int x, int y) { return texels[static_cast<std::size_t>(y) * size.x + x]; }
  const glm::vec4& at(int x, int y) const { return texels[static_cast<std::size_t>(y) * size.x + x]; }

  /// The unit vector of each texel.
  std::vector<glm::vec3> directions() const;

  /// The angle from straight up to a row's centre.
  float polar_angle(int y) const;

  /// The same light on a grid `width` by `width / 2`.
  Panorama resized(int width) const;

  /// Each texel becomes the mean of those within `angle`, weighted by (cos - cos(angle)) to the power of 1 or 3.
  Panorama blurred(float angle, bool cubed) const;

  /// Removes the brightest spot, if it is a few degrees wide at most and gives a tenth of all the light.
  std::optional<Sun> take_sun();

  glm::ivec2 size;
  std::vector<glm::vec4> texels;  ///< Linear radiance, and a fourth channel that is filtered with it.
};

/// Reads a Radiance .hdr file. Throws InputError if it isn't one, or is cut short.
Panorama read_panorama(const std::filesystem::path& file);

/// The built-in lighting: softboxes that light the upper front of a matte ball, seen from +z, to about its own colour.
Panorama studio_panorama();

}  // namespace metaball::solid
