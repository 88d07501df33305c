#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "render/finish.h"
#include "render/plane/layer.h"

namespace metaball {

/// Names a far tile: its slot in the node buffer times 16, plus the base-2 logarithm of its size. Negative for none.
using FarReference = int;

/// Some entries of TilePlan::lists, never none.
struct ListRange {
  int begin;
  int end;
};

/// One invocation of far_field.comp. A long list is shared out among helpers, which take the slots after this one.
struct FarTask {
  int left;
  int top;
  int size;
  int slot;
  FarReference parent;
  ListRange balls;
  int helpers;
};

/// Part of a block's near list, for crowd.comp.
struct CrowdTask {
  int left;
  int top;
  ListRange balls;
};

/// How frame.comp finds the field in a block of 8 by 8 pixels.
struct BlockPlan {
  FarReference far_tile;
  ListRange near_balls;
  int crowd_tasks;  ///< The first one times 1024, plus how many there are.
};

/// The work that draws one area of a layer, at one or more moments.
struct TilePlan {
  static constexpr std::size_t far_channel_bytes = 36 * sizeof(float);
  static constexpr std::size_t crowd_task_bytes = sizeof(glm::vec4) * 64 * 3;

  std::vector<int> lists;  ///< Ball numbers, counting on through the moments' texels.
  std::vector<FarTask> far_tasks;
  std::vector<int> wave_ends;  ///< Each wave of far tasks needs those before it done.
  std::vector<CrowdTask> crowd_tasks;
  std::vector<BlockPlan> blocks;  ///< By moment, then row, then column.
  std::vector<int> block_order;   ///< As BlockList in finish.h.
  int clear_blocks = 0;           ///< How many at the start of that order the layer draws nothing in.
  int far_blocks = 0;             ///< How many after those have no near balls, and get a pass of their own.
};

/// The size of the tiles that planning starts from.
int root_tile_size(const Picture& picture, std::size_t balls);

/// Splits an area into tiles, from coarse to fine, until few balls are near to each. Returns nothing if the plan
/// would take too much memory; plan the area's halves then. An area of one block always succeeds.
std::optional<TilePlan> plan_tiles(std::span<const PlaneLayer> moments, Area area, int root_size);

/// Cuts an area's longer side along a border between tiles.
std::array<Area, 2> halves_of(Area area);

}  // namespace metaball
