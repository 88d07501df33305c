#pragma once

// Everything in a scene that can vary over time, apart from its balls, as plain values at one moment. The
// initialisers are the format's defaults; the key tables give each value's meaning and range.

#include <filesystem>
#include <optional>
#include <vector>

#include "scene/style.h"

namespace metaball {

struct View {
  glm::dvec2 center{0, 0};
  double height = 1;
};

struct Camera {
  glm::dvec3 position{0, 0, 2};  ///< In a Pose, with the camera's orbit added.
  glm::dvec3 target{0, 0, 0};
  glm::dvec3 up{0, 1, 0};
  double fov = 35;  ///< Vertical, in degrees.
};

enum class LightType { Directional, Point };

struct Light {
  LightType type = LightType::Directional;
  glm::dvec3 direction{0.5, -1, -0.5};  ///< Directional: the way that the light travels.
  double angle = 10;                    ///< Directional: the source's angular diameter, in degrees.
  glm::dvec3 position{1, 1, 1};         ///< Point.
  double radius = 0.1;                  ///< Point: the source's size.
  Color color{1, 1, 1, 1};
  double intensity = 1;
  bool shadow = true;
};

/// Light from all around: the built-in studio, unless a file or a uniform colour is given.
struct Environment {
  std::filesystem::path file;  ///< An equirectangular .hdr.
  std::optional<Color> color;
  double intensity = 1;
  double rotation = 0;  ///< Degrees about the y axis.
};

struct Floor {
  double height = -0.5;
  std::optional<Color> color;  ///< Empty for a floor that shows only the shadows that fall on it.
};

struct Stage {
  View view;
  std::optional<Camera> camera;  ///< Makes the scene 3D.
  std::vector<Light> lights;
  Environment environment;
  std::optional<Floor> floor;
  double exposure = 0;  ///< Stops.
  std::vector<Style> layers;
};

}  // namespace metaball
