#pragma once

#include <glm/mat2x2.hpp>
#include <span>
#include <vector>

#include "motion/pose.h"
#include "scene/picture.h"

namespace metaball {

/// A part of the picture, in pixels.
struct Square {
  glm::vec2 centre;
  float half_size;
};

/// Where a ball lies in the picture: pixels from the top left, with y down.
struct Footprint {
  glm::vec2 centre;
  float inverse_radius;  ///< For a stretched ball, of its shortest radius.
  float magnitude;       ///< Of its strength.
};

/// What a shaped ball has beyond its footprint.
struct Shape {
  glm::mat2 to_local;  ///< From pixels to radii along the ball's own axes.
  glm::vec2 extent;    ///< In radii.
};

/// What the shaders must cope with in a layer's balls. The less, the faster they are.
struct BallKinds {
  bool colored = false;   ///< Their colours show, and must be summed.
  bool weighted = false;  ///< Coloured, and some are translucent or carve.
  bool shaped = false;
  bool carving = false;
  bool sized = false;  ///< The look shows how large they are.

  int channels() const { return 1 + (colored ? 3 : 0) + (weighted ? 2 : 0) + (sized ? 1 : 0); }
  int texels() const { return 2 + (colored ? 1 : 0) + (shaped ? 1 : 0); }
};

/// A layer's balls at one moment, in pixels. Those that are switched off are left out.
struct PlacedBalls {
  BallKinds kinds;
  Color color{1};  ///< Every ball's, unless they are `colored`.
  double strongest = 0;

  std::vector<Footprint> footprints;
  std::vector<Shape> shapes;  ///< Empty unless `shaped`.

  /// For each ball: its centre as whole and fractional pixels, so that tiny balls keep their precision; its inverse
  /// radius, strength and extent; if `colored`, its linear premultiplied colour, or 0 if it carves; if `shaped`, its
  /// `to_local`. One more ball comes last, with no strength, for lists that would be empty.
  std::vector<glm::vec4> texels;

  glm::dvec2 centre(std::size_t ball) const {
    return glm::dvec2(texel(ball, 0)) + glm::dvec2(texel(ball, 0).z, texel(ball, 0).w);
  }
  float strength(std::size_t ball) const { return texel(ball, 1).y; }
  glm::vec4 tint(std::size_t ball) const { return texel(ball, 2); }

  void resize(std::size_t count);
  void set(std::size_t ball, glm::dvec2 centre, double inverse_radius, double strength, glm::vec4 tint,
           const Shape& shape = {});

  /// Ball `order[i]` becomes ball `i`, and there is room for `more` after them.
  void reorder(std::span<const int> order, std::size_t more);

 private:
  const glm::vec4& texel(std::size_t ball, int which) const { return texels[ball * kinds.texels() + which]; }
};

PlacedBalls place_balls(std::span<const Ball> balls, const View& view, const Picture& picture, bool colors_show);

}  // namespace metaball
