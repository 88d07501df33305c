#include "render/plane/tile_plan.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/arithmetic.h"
#include "core/interrupt.h"

namespace metaball {
namespace {

constexpr int block_size = 8;
constexpr int largest_log_size = 10;
constexpr std::size_t most_bytes = std::size_t{64} << 20;

// Lists are cut to these lengths. That spreads the work, and keeps every invocation far from llvmpipe's loop cap.
constexpr int longest_far_list = 128;
constexpr int longest_near_list = 2000;

// So few far balls are left for smaller tiles to sum, which saves a wave.
constexpr std::size_t most_waiting_balls = 16;

// A tile is split when adding its near balls at each pixel takes more kernel evaluations than this.
constexpr std::size_t most_near_work = 3000;

constexpr ListRange no_balls{0, 1};  // The lists start with a ball of no strength.

// A block's load is 0 while it is clear, and otherwise this plus the length of its longest near list, up to a limit.
constexpr int far_load = 1;
constexpr int heaviest_load = 31;
constexpr int fewest_far_blocks = 3000;

class Planner {
 public:
  Planner(std::span<const PlaneLayer> moments, Area area)
      : area_(area),
        columns_(divide_up(area.width, block_size)),
        rows_(divide_up(area.height, block_size)),
        near_limit_(longest_near_list / static_cast<int>(moments.size())) {
    loads_.resize(static_cast<std::size_t>(columns_) * rows_);
    plan_.blocks.resize(moments.size() * loads_.size(), {-1, no_balls, 0});
    plan_.lists.reserve(std::min(moments.front().balls.footprints.size() * 24, most_bytes / sizeof(int)));
    plan_.lists.push_back(static_cast<int>(moments.front().balls.footprints.size()));
  }

  /// Returns false if the plan has grown too large.
  bool add_moment(const PlaneLayer& layer, int root_size) {
    layer_ = &layer;
    const auto covering = std::bit_ceil<unsigned>(std::max({area_.width, area_.height, block_size}));
    const int size = std::min(root_size, static_cast<int>(covering));
    for (int y = 0; y < area_.height; y += size)
      for (int x = 0; x < area_.width; x += size)
        if (!add_tile({x, y, size}, {{}, std::array{Clusters::everything}}, {})) return false;
    first_ball_ += static_cast<int>(layer.balls.footprints.size()) + 1;
    first_block_ += columns_ * rows_;
    return true;
  }

  TilePlan finish() && {
    for (const std::vector<FarTask>& wave : waves_) {
      if (wave.empty()) continue;
      plan_.far_tasks.insert(plan_.far_tasks.end(), wave.begin(), wave.end());
      plan_.wave_ends.push_back(static_cast<int>(plan_.far_tasks.size()));
    }
    list_blocks();
    return std::move(plan_);
  }

 private:
  /// In pixels from the area's corner.
  struct Tile {
    int x;
    int y;
    int size;

    int log_size() const { return std::countr_zero<unsigned>(size); }
  };

  /// The balls that are far from a tile's parent: the first `count` entries of far_.
  struct FarBalls {
    std::size_t count = 0;
    std::size_t summed = 0;  ///< How many of them are in `tile`. The others wait for a smaller one.
    FarReference tile = -1;
    int wave = -1;  ///< The one that works out `tile`.
  };

  /// What is near to a tile.
  struct Near {
    std::span<const int> balls;
    std::span<const int> clusters;
  };

  /// Narrows down what is near to a tile's parent, and adds the balls that have become far to `far`.
  Near narrow(Near parent, Tile tile, Square square, FarBalls& far) {
    auto& [unpacked, near] = lists_by_size_.at(tile.log_size());
    layer_->clusters.unpack(parent.clusters, square, tile.size > block_size, unpacked);
    const std::size_t most = parent.balls.size() + unpacked.balls.size();
    near.resize(std::max(near.size(), most));
    far_.resize(std::max(far_.size(), far.count + most));
    std::size_t near_count = 0;
    for (const auto candidates : {parent.balls, std::span<const int>(unpacked.balls)}) {
      if (candidates.empty()) continue;
      const auto counts = layer_->separation.separate(layer_->balls, candidates, square, near.data() + near_count,
                                                      far_.data() + far.count);
      near_count += counts.near;
      far.count += counts.far;
    }
    return {{near.data(), near_count}, unpacked.waiting};
  }

  bool add_tile(Tile tile, Near near, FarBalls far) {
    if (tile.x >= area_.width || tile.y >= area_.height) return true;
    const Square square{glm::ivec2(area_.left + tile.x, area_.top + tile.y) + tile.size / 2,
                        static_cast<float>(tile.size / 2.0 + layer_->accuracy.margin)};
    near = narrow(near, tile, square, far);
    const bool listed = near.clusters.empty();
    if (listed && layer_->separation.is_clear(layer_->balls, near.balls, {far_.data(), far.count}, square)) return true;
    if (near.balls.size() > longest_near_list) stop_if_interrupted();

    const bool is_leaf =
        tile.size == block_size || (listed && near.balls.size() * tile.size * tile.size <= most_near_work);
    if (far.count - far.summed > (is_leaf ? 0 : most_waiting_balls)) far = add_far_tile(tile, far);
    if (is_leaf) {
      add_blocks(tile, near.balls, far.tile);
      return fits();
    }
    const int half = tile.size / 2;
    return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int child) {
      const Tile quarter{tile.x + child % 2 * half, tile.y + child / 2 * half, half};
      return fits() && add_tile(quarter, near, far);
    });
  }

  ListRange append(std::span<const int> balls) {
    const int begin = static_cast<int>(plan_.lists.size());
    plan_.lists.insert(plan_.lists.end(), balls.begin(), balls.end());
    if (first_ball_ > 0)
      for (int& ball : std::span(plan_.lists).subspan(begin)) ball += first_ball_;
    return {begin, static_cast<int>(plan_.lists.size())};
  }

  FarBalls add_far_tile(Tile tile, FarBalls far) {
    const ListRange balls = append(std::span(far_).subspan(far.summed, far.count - far.summed));
    const int count = balls.end - balls.begin;
    const int parts = divide_up(count, longest_far_list);
    const int slot = slots_;
    const int wave = std::max(far.wave + 1, parts > 1 ? 1 : 0);
    for (int part = 0; part < parts; ++part) {
      const auto cut = [&](std::int64_t at) { return balls.begin + static_cast<int>(at * count / parts); };
      FarTask task{area_.left + tile.x, area_.top + tile.y, tile.size, slots_++, -1, {cut(part), cut(part + 1)}, 0};
      if (part == 0) {
        task.parent = far.tile;
        task.helpers = parts - 1;
      }
      waves_.at(part == 0 ? wave : 0).push_back(task);
    }
    return {far.count, far.count, slot * 16 + tile.log_size(), wave};
  }

  void add_blocks(Tile tile, std::span<const int> near_balls, FarReference far_tile) {
    const int near_count = static_cast<int>(near_balls.size());
    const ListRange near = near_balls.empty() ? no_balls : append(near_balls);
    BlockPlan block{far_tile, {near.begin, std::min(near.end, near.begin + near_limit_)}, 0};
    // Only a tile of one block can have so many near balls.
    if (block.near_balls.end < near.end) block.crowd_tasks = static_cast<int>(plan_.crowd_tasks.size()) * 1024;
    for (int begin = block.near_balls.end; begin < near.end; begin += longest_near_list, ++block.crowd_tasks)
      plan_.crowd_tasks.push_back(
          {area_.left + tile.x, area_.top + tile.y, {begin, std::min(near.end, begin + longest_near_list)}});

    const int left = tile.x / block_size;
    const int across = std::min(tile.size / block_size, columns_ - left);
    for (int row = tile.y / block_size; row < std::min((tile.y + tile.size) / block_size, rows_); ++row) {
      std::fill_n(&plan_.blocks[first_block_ + row * columns_ + left], across, block);
      for (std::uint8_t& load : std::span(loads_).subspan(row * columns_ + left, across))
        load = std::max<int>(load, std::min(far_load + near_count, heaviest_load));
    }
  }

  /// Blocks that run side by side take as long as the slowest, so each row is sorted by load.
  void list_blocks() {
    plan_.clear_blocks = static_cast<int>(std::ranges::count(loads_, 0));
    // A pass of their own costs a shader and a second trip through memory, so it pays only if they are nearly all.
    const int far_blocks = static_cast<int>(std::ranges::count(loads_, far_load));
    if (far_blocks >= std::max(fewest_far_blocks, (columns_ * rows_ - plan_.clear_blocks) * 4 / 5))
      plan_.far_blocks = far_blocks;
    const int lightest = plan_.far_blocks > 0 ? far_load + 1 : far_load;  // Of those that are sorted.

    plan_.block_order.resize(loads_.size());
    std::array<int, heaviest_load + 2> next{0, plan_.clear_blocks};  // For each load, and past the last.
    next.back() = plan_.clear_blocks + plan_.far_blocks;
    for (int row = 0; row < rows_; ++row) {
      const auto loads = std::span(loads_).subspan(static_cast<std::size_t>(row) * columns_, columns_);
      std::array<int, heaviest_load + 1> counts{};
      for (const int load : loads) ++counts[load];
      next[lightest] = next.back();
      for (int load = lightest; load <= heaviest_load; ++load) next[load + 1] = next[load] + counts[load];
      for (int column = 0; column < columns_; ++column)
        plan_.block_order[next[loads[column]]++] = row * BlockList::row + column;
    }
  }

  bool fits() const {
    const std::size_t bytes = plan_.lists.size() * sizeof(int) +
                              TilePlan::far_channel_bytes * slots_ * layer_->balls.kinds.channels() +
                              plan_.crowd_tasks.size() * TilePlan::crowd_task_bytes;
    return bytes <= most_bytes || columns_ * rows_ == 1;
  }

  Area area_;
  int columns_;
  int rows_;
  int near_limit_;
  TilePlan plan_;
  std::array<std::vector<FarTask>, largest_log_size> waves_;  ///< Helpers are in the first.
  int slots_ = 0;
  std::vector<std::uint8_t> loads_;

  const PlaneLayer* layer_ = nullptr;
  int first_ball_ = 0;
  int first_block_ = 0;
  std::array<std::pair<Clusters::Contents, std::vector<int>>, largest_log_size + 1> lists_by_size_;
  std::vector<int> far_;
};

}  // namespace

int root_tile_size(const Picture& picture, std::size_t balls) {
  // Every distant ball meets every root, so there are few: just enough for the planning threads, and for plans to fit.
  const double roots = balls > 500'000 ? 28 : balls > 5000 ? 7 : 3;
  const double side = std::sqrt(picture.width / roots * picture.height);
  return static_cast<int>(std::bit_floor(std::clamp(static_cast<unsigned>(side), 128U, 1U << largest_log_size)));
}

std::optional<TilePlan> plan_tiles(std::span<const PlaneLayer> moments, Area area, int root_size) {
  Planner planner(moments, area);
  for (const PlaneLayer& layer : moments)
    if (!planner.add_moment(layer, root_size)) return std::nullopt;
  return std::move(planner).finish();
}

std::array<Area, 2> halves_of(Area area) {
  const auto cut = static_cast<int>(std::bit_ceil<unsigned>(std::max(area.width, area.height)) / 2);
  if (area.width >= area.height)
    return {{{area.left, area.top, cut, area.height}, {area.left + cut, area.top, area.width - cut, area.height}}};
  return {{{area.left, area.top, area.width, cut}, {area.left, area.top + cut, area.width, area.height - cut}}};
}

}  // namespace metaball
