#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "render/plane/separation.h"

namespace metaball {

/// A quadtree over a large layer's balls, so that a tile deals with a distant crowd in one step. It drops a cluster
/// that can't reach it. Under the power kernels, which reach everywhere, it takes the cluster's proxies instead.
class Clusters {
 public:
  static constexpr int everything = 0;  ///< The cluster that holds all the balls.

  /// Puts the balls in the tree's order, and adds the proxies to them.
  Clusters(PlacedBalls& balls, const Separation& separation, const Picture& picture);

  /// What a tile takes from some clusters.
  struct Contents {
    std::vector<int> balls;    ///< Proxies too.
    std::vector<int> waiting;  ///< Clusters that are left whole for the tile's quarters.
  };

  /// Only a tile that `has_quarters` leaves any cluster waiting.
  void unpack(std::span<const int> clusters, Square tile, bool has_quarters, Contents& contents) const;

 private:
  struct Run {
    int begin;
    int end;
  };

  struct Cluster {
    Square square;
    Run balls;
    Run children{};
    float reach = INFINITY;      ///< How many pixels beyond its square a ball of it counts.
    float clearance = INFINITY;  ///< How far from its centre its proxies stand for it.
  };

  std::vector<Run> split(std::span<const int> cell_starts);
  void sum_up(int index, PlacedBalls& balls, const Separation& separation);
  void unpack(int index, Square tile, bool has_quarters, Contents& contents) const;
  Run proxies_of(int index) const;

  /// Calls `on_balls` with each run of the cluster's balls that no child holds, and `on_child` with each child.
  template <typename OnBalls, typename OnChild>
  void for_each_part(const Cluster& cluster, const OnBalls& on_balls, const OnChild& on_child) const;

  std::vector<Cluster> clusters_;  ///< Level by level.
};

}  // namespace metaball
