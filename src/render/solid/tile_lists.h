#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "render/solid/cell_tree.h"

namespace metaball::solid {

/// Where the picture is drawn although camera rays can't meet a surface there. The rest of it is just background.
enum class Backdrop {
  Nowhere,
  Rim,  ///< Beside the tiles where they can, for the search for edges.
  Everywhere,
};

/// Square tiles of the picture. Each lists the leaves that its rays can meet, so camera rays needn't walk the tree.
class Tiles {
 public:
  Tiles(const Camera& camera, const Picture& picture);

  /// A tile's side is 2 to this power, in pixels.
  int shift() const { return shift_; }
  int columns() const { return counts_.x; }
  int count() const { return counts_.x * counts_.y; }

  /// Where each tile's list starts, and then the lists: leaves from near to far, ending
  /// in -1. A list that would be long ends in `root` instead.
  std::vector<std::int32_t> lists(std::span<const Node> nodes, int root);

  /// The blocks of 8 by 8 pixels in the backdrop, and those in tiles that have a list: y << 16 | x, in rising order.
  std::array<std::vector<std::int32_t>, 2> blocks(Backdrop backdrop) const;

 private:
  /// A leaf, and the tiles that it covers from `low` to `high`.
  struct Cover {
    std::int32_t leaf;
    glm::i16vec2 low{0};
    glm::i16vec2 high{-1};
  };

  bool occupied(int x, int y) const;
  /// Appends a subtree's leaves from near to far, as yet covering nothing.
  static void order_leaves(std::span<const Node> nodes, int index, std::vector<Cover>& covers);
  void place(const Node& node, Cover& cover) const;
  glm::vec4 outline(const Box& box) const;

  glm::mat3 ray_to_pixel_;
  int shift_ = 3;
  glm::ivec2 size_;
  glm::ivec2 counts_;
  std::vector<bool> occupied_;
};

}  // namespace metaball::solid
