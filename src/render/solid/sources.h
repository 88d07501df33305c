#pragma once

#include <vector>

#include "render/solid/effort.h"
#include "render/solid/geometry.h"
#include "render/solid/sky.h"

namespace metaball::solid {

/// The ball of space that shadow maps cover. They are sharpest within `focus` of its centre.
struct Casters {
  Casters(const Geometry& geometry, const Camera& camera, const Picture& picture);

  glm::vec3 subject{0};  ///< The camera's target, or a point beyond it if all surfaces are much further away.
  glm::vec3 center{0};
  float radius = 1;
  float focus = 1;
};

/// The environment or a light, as samples of where its light comes from. Each sample has a shadow map.
struct Source {
  enum class Kind { Sky, Directional, Point };

  Kind kind = Kind::Sky;
  glm::vec3 color{1};
  glm::vec3 place{0};              ///< The direction towards it, or a point light's position.
  float size = 0;                  ///< The sine of its angular radius, or a point light's radius.
  std::vector<glm::vec4> samples;  ///< Places, and their shares of the light.
  int map_side = 0;                ///< A multiple of 8; 0 for no shadows.

  /// A point light's maps look along xyz, and their edges are w from that direction, as a chord.
  glm::vec4 aim{0};

  /// Whether its shadows are too fine for the floor's maps.
  bool sharp() const { return kind != Kind::Sky && map_side > 0 && samples.size() <= 4; }

  int map_texels() const { return static_cast<int>(samples.size()) * map_side * map_side; }
};

/// The side of a map that would be `side` texels wide for a 1080p picture. A multiple of 8.
int scaled_side(double side, const Picture& picture);

/// The environment, and then its sun and each light that is on, sharp ones last.
std::vector<Source> light_sources(const Stage& stage, const Sky& sky, const Casters& casters, const Effort& effort,
                                  const Picture& picture);

}  // namespace metaball::solid
