#include "render/solid/tile_lists.h"

#include <algorithm>

#include "core/parallel.h"

namespace metaball::solid {
namespace {

constexpr int most_tiles = 1 << 17;
constexpr int longest_list = 96;

}  // namespace

Tiles::Tiles(const Camera& camera, const Picture& picture)
    : ray_to_pixel_(glm::inverse(pixel_to_ray(camera, picture))), size_(picture.width, picture.height) {
  for (counts_ = ((size_ - 1) >> shift_) + 1; count() > most_tiles; counts_ = ((size_ - 1) >> shift_) + 1) ++shift_;
  occupied_.resize(count());
}

/// Whether the tile of a pixel, or of the nearest one in the picture, has a list.
bool Tiles::occupied(int x, int y) const {
  return occupied_[(std::clamp(y, 0, size_.y - 1) >> shift_) * columns() + (std::clamp(x, 0, size_.x - 1) >> shift_)];
}

std::array<std::vector<std::int32_t>, 2> Tiles::blocks(Backdrop backdrop) const {
  const auto on_rim = [&](int x, int y) {
    return occupied(x - 1, y) || occupied(x + 8, y) || occupied(x, y - 1) || occupied(x, y + 8);
  };
  std::array<std::vector<std::int32_t>, 2> corners;
  for (int y = 0; y < size_.y; y += 8)
    for (int x = 0; x < size_.x; x += 8)
      if (occupied(x, y) || backdrop == Backdrop::Everywhere || (backdrop == Backdrop::Rim && on_rim(x, y)))
        corners[occupied(x, y)].push_back(y << 16 | x);
  return corners;
}

/// The least x and y of a box in the picture, then the greatest.
glm::vec4 Tiles::outline(const Box& box) const {
  const glm::vec3 center = ray_to_pixel_ * box.center();
  const glm::vec3 x = ray_to_pixel_[0] * box.half().x;
  const glm::vec3 y = ray_to_pixel_[1] * box.half().y;
  const glm::vec3 z = ray_to_pixel_[2] * box.half().z;
  const glm::vec3 half = glm::abs(x) + glm::abs(y) + glm::abs(z);
  const glm::vec3 least = center - half;
  const glm::vec3 most = center + half;
  constexpr float endless = 1e9F;
  if (most.z <= 0) return glm::vec4(-endless);
  if (least.z <= 0)  // It reaches behind the camera.
    return {least.x > 0 ? least.x / most.z : -endless, least.y > 0 ? least.y / most.z : -endless,
            most.x < 0 ? -endless : endless, most.y < 0 ? -endless : endless};

  glm::vec2 low(endless);
  glm::vec2 high(-endless);
  for (const glm::vec3& edge : {center + x + y, center + x - y, center - x + y, center - x - y})
    for (const glm::vec3& corner : {edge + z, edge - z}) {
      const glm::vec2 point = glm::vec2(corner) / corner.z;
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  return {low, high};
}

void Tiles::order_leaves(std::span<const Node> nodes, int index, std::vector<Cover>& covers) {
  const Node& node = nodes[index];
  if (node.leaf()) return covers.push_back({index});
  const int first = index + 1;
  const int second = index + node.first;
  const bool first_is_nearer = nodes[second].low[node.axis()] > 0;
  order_leaves(nodes, first_is_nearer ? first : second, covers);
  order_leaves(nodes, first_is_nearer ? second : first, covers);
}

void Tiles::place(const Node& node, Cover& cover) const {
  constexpr float rounding = 0.05F;  // Pixels.
  const glm::vec4 tiles = (outline(node.box()) + glm::vec4(-1, -1, 1, 1) * rounding) / static_cast<float>(1 << shift_);
  const glm::vec2 low = glm::max(glm::vec2(tiles.x, tiles.y), 0.0F);
  const glm::vec2 high = glm::min(glm::vec2(tiles.z, tiles.w), glm::vec2(counts_) - 0.01F);
  if (low.x <= high.x && low.y <= high.y) cover = {cover.leaf, low, high};
}

std::vector<std::int32_t> Tiles::lists(std::span<const Node> nodes, int root) {
  std::vector<Cover> covers;
  if (root >= 0) order_leaves(nodes, root, covers);
  parallel_for(covers.size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (Cover& cover : std::span(covers).subspan(begin, end - begin)) place(nodes[cover.leaf], cover);
  });
  const auto for_each_entry = [&](const auto& visit) {
    for (const Cover& cover : covers)
      for (int y = cover.low.y; y <= cover.high.y; ++y)
        for (int x = cover.low.x; x <= cover.high.x; ++x) visit(y * columns() + x, cover.leaf);
  };

  std::vector<int> room(count());
  for_each_entry([&](int tile, int /*leaf*/) { ++room[tile]; });

  std::vector<std::int32_t> cursors(count());
  std::int32_t end = count();
  for (int tile = 0; tile < count(); ++tile) {
    if (room[tile] > 0) occupied_[tile] = true;
    cursors[tile] = end;
    end += std::min(room[tile], longest_list + 1) + 1;
  }
  std::vector<std::int32_t> words = cursors;
  words.resize(end, -1);
  for (int tile = 0; tile < count(); ++tile) {
    if (room[tile] > longest_list) words[cursors[tile] + longest_list] = root;
    room[tile] = std::min(room[tile], longest_list);
  }
  for_each_entry([&](int tile, int leaf) {
    if (room[tile]-- > 0) words[cursors[tile]++] = leaf;
  });
  return words;
}

}  // namespace metaball::solid
