#pragma once

#include <cstdint>
#include <vector>

#include "render/solid/bodies.h"

namespace metaball::solid {

/// Two texels, as trace.glsl reads them.
struct Node {
  glm::vec3 low;
  std::int32_t first;  ///< A leaf: the texel of the lists where its members start. A fork: how far its second child is.
  glm::vec3 high;
  std::int32_t count;  ///< A leaf: how many members it has. A fork: -1, -2 or -3 for a cut across x, y or z.

  bool leaf() const { return count >= 0; }
  int axis() const { return -1 - count; }
  Box box() const { return {low, high}; }
};

/// A k-d tree whose leaves are disjoint boxes that hug one layer's surface. Between them the field never crosses the
/// threshold.
struct CellTree {
  std::vector<Node> nodes;  ///< Depth first: a fork's first child follows it. Empty if there is no surface.

  /// For each leaf, the coefficients of its far field, as the bits of floats, and then its members, padded with
  /// zeros to whole texels of four.
  std::vector<std::int32_t> lists;

  void append(const CellTree& other);
};

/// How many channels of far field each leaf of a layer has.
int far_channels(const Bodies& bodies);

/// The lists number the bodies from `first_body`.
CellTree build_cell_tree(const Bodies& bodies, int first_body);

}  // namespace metaball::solid
