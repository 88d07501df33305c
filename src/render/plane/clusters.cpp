#include "render/plane/clusters.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/bitfield.hpp>
#include <numeric>

#include "core/parallel.h"
#include "render/plane/proxies.h"

namespace metaball {
namespace {

constexpr int fewest_balls_in_tree = 5000;
constexpr int fewest_balls_in_cluster = Proxies::count * 3 / 2;
constexpr int cells_across = 512;
constexpr int cell_count = cells_across * cells_across;

/// A square around the picture. Balls outside it are far from nearly every root tile, and join no cluster.
Square grid_around(const Picture& picture) {
  const auto side = std::bit_ceil<unsigned>(std::max(picture.width, picture.height) * 3 / 2);
  return {glm::ivec2(picture.width, picture.height) / 2, static_cast<float>(side) / 2};
}

/// The balls by their cell of the grid, in Morton order, so that those of any cluster follow each other.
struct Sorted {
  std::vector<int> order;
  std::vector<int> cell_starts;  ///< The last is where the balls outside the grid start.
};

Sorted sort_into_cells(const PlacedBalls& balls, Square grid) {
  const glm::vec2 corner = grid.centre - grid.half_size;
  const float scale = cells_across / (2 * grid.half_size);
  std::vector<int> cells(balls.footprints.size());
  Sorted sorted{std::vector<int>(cells.size()), std::vector<int>(cell_count + 1)};
  auto& [order, starts] = sorted;
  for (std::size_t ball = 0; ball < cells.size(); ++ball) {
    const glm::vec2 at = (balls.footprints[ball].centre - corner) * scale;
    const bool inside = std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < cells_across;
    cells[ball] = inside ? static_cast<int>(glm::bitfieldInterleave(glm::u16vec2(at))) : cell_count;
    ++starts[cells[ball]];
  }
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  for (int ball = static_cast<int>(cells.size()) - 1; ball >= 0; --ball) order[--starts[cells[ball]]] = ball;
  return sorted;
}

/// From a point to a square.
float distance(glm::vec2 point, Square square) {
  return glm::length(glm::max(glm::abs(point - square.centre) - square.half_size, 0.0F));
}

}  // namespace

template <typename OnBalls, typename OnChild>
void Clusters::for_each_part(const Cluster& cluster, const OnBalls& on_balls, const OnChild& on_child) const {
  int next = cluster.balls.begin;
  for (int child = cluster.children.begin; child < cluster.children.end; ++child) {
    on_balls(Run{next, clusters_[child].balls.begin});
    on_child(child);
    next = clusters_[child].balls.end;
  }
  on_balls(Run{next, cluster.balls.end});
}

Clusters::Clusters(PlacedBalls& balls, const Separation& separation, const Picture& picture) {
  const int count = static_cast<int>(balls.footprints.size());
  clusters_.push_back({{{0, 0}, INFINITY}, {0, count}});
  if (count < fewest_balls_in_tree) return;

  const Square grid = grid_around(picture);
  const auto [order, cell_starts] = sort_into_cells(balls, grid);
  if (cell_starts.back() < fewest_balls_in_cluster) return;
  clusters_.front().children = {1, 2};
  clusters_.push_back({grid, {0, cell_starts.back()}});
  const std::vector<Run> levels = split(cell_starts);

  balls.reorder(order, separation.proxy_clearance() ? (clusters_.size() - 1) * Proxies::count : 0);
  for (const Run level : levels)
    parallel_for(level.end - level.begin, 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) sum_up(level.begin + static_cast<int>(i), balls, separation);
    });
}

/// Adds every quarter of a cluster that holds enough balls, down to single cells. Returns the levels, finest first.
std::vector<Clusters::Run> Clusters::split(std::span<const int> cell_starts) {
  std::vector<Run> levels{{1, 2}};
  std::vector<int> first_cells{0, 0};
  for (int cells = cell_count / 4; cells > 0; cells /= 4) {
    const Run parents = levels.front();
    for (int parent = parents.begin; parent < parents.end; ++parent) {
      const Square square = clusters_[parent].square;
      const int first_child = static_cast<int>(clusters_.size());
      for (int quarter = 0; quarter < 4; ++quarter) {
        const int cell = first_cells[parent] + quarter * cells;
        const Run balls{cell_starts[cell], cell_starts[cell + cells]};
        if (balls.end - balls.begin < fewest_balls_in_cluster) continue;
        const glm::vec2 offset = glm::vec2(quarter & 1, quarter >> 1) - 0.5F;
        clusters_.push_back({{square.centre + offset * square.half_size, square.half_size / 2}, balls});
        first_cells.push_back(cell);
      }
      clusters_[parent].children = {first_child, static_cast<int>(clusters_.size())};
    }
    levels.insert(levels.begin(), {parents.end, static_cast<int>(clusters_.size())});
  }
  return levels;
}

/// Works out a cluster's reach and proxies from those of its children.
void Clusters::sum_up(int index, PlacedBalls& balls, const Separation& separation) {
  Cluster& cluster = clusters_[index];
  cluster.reach = 0;
  for_each_part(
      cluster,
      [&](Run run) {
        for (int ball = run.begin; ball < run.end; ++ball)
          cluster.reach = std::max(cluster.reach, separation.reach_of(balls, ball));
      },
      [&](int child) { cluster.reach = std::max(cluster.reach, clusters_[child].reach); });

  const std::optional<float> clearance = separation.proxy_clearance();
  if (!clearance) return;
  const auto for_each_source = [&](const auto& visit) {
    const auto on_balls = [&](Run run) {
      for (int ball = run.begin; ball < run.end; ++ball) visit(ball);
    };
    for_each_part(cluster, on_balls, [&](int child) { on_balls(proxies_of(child)); });
  };
  float inverse_radius = INFINITY;
  for_each_source([&](int ball) { inverse_radius = std::min(inverse_radius, balls.footprints[ball].inverse_radius); });
  Proxies proxies(cluster.square, separation.traits().order(), inverse_radius);
  for_each_source([&](int ball) { proxies.add(balls, ball); });
  proxies.store(balls, proxies_of(index).begin);
  const float level_zone = float{smallest_q} / inverse_radius;  // Where the largest ball's kernel is no power.
  cluster.clearance = *clearance * cluster.square.half_size + level_zone;
}

Clusters::Run Clusters::proxies_of(int index) const {
  const int first = clusters_.front().balls.end + (index - 1) * Proxies::count;
  return {first, first + Proxies::count};
}

void Clusters::unpack(std::span<const int> clusters, Square tile, bool has_quarters, Contents& contents) const {
  contents.balls.clear();
  contents.waiting.clear();
  for (const int index : clusters) unpack(index, tile, has_quarters, contents);
}

void Clusters::unpack(int index, Square tile, bool has_quarters, Contents& contents) const {
  const auto take = [&](Run run) {
    contents.balls.resize(contents.balls.size() + (run.end - run.begin));
    std::iota(contents.balls.end() - (run.end - run.begin), contents.balls.end(), run.begin);
  };
  const Cluster& cluster = clusters_[index];
  const float gap = distance(cluster.square.centre, {tile.centre, tile.half_size + cluster.square.half_size});
  if (gap > cluster.reach) return;
  if (distance(cluster.square.centre, tile) >= cluster.clearance) return take(proxies_of(index));
  if (has_quarters && 2 * cluster.square.half_size <= tile.half_size && gap < tile.half_size)
    return contents.waiting.push_back(index);
  for_each_part(cluster, take, [&](int child) { unpack(child, tile, has_quarters, contents); });
}

}  // namespace metaball
