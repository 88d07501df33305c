#pragma once

// How one layer's balls merge and what they look like, as plain values at one moment. The initialisers are the
// format's defaults; the key tables give each value's meaning and range.

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/color.h"

namespace metaball {

enum class Kernel { Inverse, InverseSquare, Gaussian, Quartic, Sextic, Wyvill };

struct Field {
  Kernel kernel = Kernel::Sextic;
  double threshold = 1;
  double reach = 2;
  double blobbiness = 2;
  double cutoff = 0;
  int bands = 0;  ///< 0 for none.
};

enum class LookType { Flat, Glow, Ramp, Liquid, Surface, Normal, Depth, Shader };

// A look's lengths are in scene units. Those that are left out are shares of the view's height, so that they show
// whatever its units.

/// A stroke centred on the edge.
struct Outline {
  static constexpr double usual_width = 0.005;

  std::optional<double> width;
  Color color{1, 1, 1, 1};
};

struct Stop {
  double value = 0;
  Color color{0, 0, 0, 1};
};

inline std::vector<Stop> black_to_white() { return {{0, {0, 0, 0, 1}}, {2, {1, 1, 1, 1}}}; }

/// Iso-lines that divide a ramp, from its first stop to its last, into `count` equal parts.
struct Contours {
  static constexpr double usual_width = 0.001;

  int count = 0;  ///< 0 takes the ramp's `steps`, or 10 without them.
  std::optional<double> width;
  Color color{0, 0, 0, 0.5};
};

/// The shadow that a liquid casts.
struct Shadow {
  static constexpr glm::dvec2 usual_offset{0.008, -0.016};
  static constexpr double usual_blur = 0.03;

  std::optional<glm::dvec2> offset;
  std::optional<double> blur;
  Color color{0, 0, 0, 0.35};
};

/// A value for a user's shader: a float, vec2, vec3 or vec4. A colour is a vec4.
struct Uniform {
  std::string name;
  int components = 1;
  glm::dvec4 value{0};
};

struct Look {
  LookType type = LookType::Flat;

  /// Empty for the balls' own colours. For `glow`, the reader fills in its default of red.
  std::optional<Color> color;

  // flat
  std::optional<Outline> outline;

  // glow
  Color core{0, 1, 0, 1};

  // ramp
  std::vector<Stop> stops = black_to_white();  ///< From 1 to 64, in rising order.
  int steps = 0;  ///< Equal bands of flat colour from the first stop to the last; 0 for none.
  std::optional<Contours> contours;

  // liquid
  double thickness = 1;              ///< The gel's height, relative to its balls' radius.
  double specular = 1;               ///< Strength of the highlights.
  double rim = 0.5;                  ///< Strength of the rim light.
  glm::dvec3 light{-0.5, 0.7, 0.8};  ///< Towards the light; z points at the viewer.
  Shadow shadow;

  // liquid and surface
  double roughness = 0.25;

  // surface
  double metallic = 0;
  double transmission = 0;
  double ior = 1.5;
  double emission = 0;
  /// The depth of glass that tints white light to the surface's colour. Empty for the balls' mean diameter.
  std::optional<double> attenuation_distance;

  // depth
  double near = 0;
  double far = 4;

  // shader
  std::string file;    ///< The path, for messages.
  std::string source;  ///< UTF-8 without a byte-order mark.
  std::vector<Uniform> uniforms;
};

struct Style {
  Field field;
  Look look;
};

}  // namespace metaball
