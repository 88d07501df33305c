#pragma once

#include <vector>

#include "render/solid/bodies.h"
#include "render/solid/far_field.h"

namespace metaball::solid {

/// A box that the surface may pass through, and all that makes the field in it.
struct Cell {
  Box box;
  std::vector<int> members;  ///< The bodies that are summed one by one, in rising order.
  FarField far;
  float peak = 0;      ///< The field is nowhere higher.
  float smallest = 0;  ///< The half-size of the smallest member,
  float widest = 0;    ///< and of the widest.
};

/// A plane across an axis.
struct Cut {
  int axis;
  float place;
};

/// Narrows cells down to where the surface can be. It keeps scratch memory, so each thread needs its own.
class CellCutter {
 public:
  explicit CellCutter(const Bodies& bodies) : bodies_(bodies) {}

  /// Makes `part` from the share of `whole` that lies in `box`. False if no surface can be there. They may be
  /// the same cell.
  bool cut(const Cell& whole, const Box& box, Cell& part);

  /// Whether a cell is wider than its members' reach, so that measuring them would rule out little.
  bool roomy(const Cell& cell) const;

  /// Quickly parts a cell, by its members' reach alone.
  void deal(const Cell& whole, Cut cut, Cell& first, Cell& second) const;

  /// Near the middle, and through few balls: each piece of a ball is one more leaf to build and to visit.
  Cut choose_cut(const Cell& cell) const;

 private:
  struct Effect {
    int body;
    float least;  ///< Bounds on the body's contribution within the box.
    float most;
    float error;  ///< What it would cost to drop it, or to move it to the far field.
  };

  void measure(const std::vector<int>& members, const Box& box);
  float error_limit(const Cell& cell) const;
  void shed_members(Cell& cell);
  Box hull(const Box& box, double needed) const;

  const Bodies& bodies_;
  std::vector<Effect> effects_;
  std::vector<int> shed_;
};

}  // namespace metaball::solid
