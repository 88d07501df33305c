#include "render/solid/cell_tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <future>
#include <numeric>

#include "core/arithmetic.h"
#include "core/interrupt.h"
#include "core/parallel.h"
#include "render/solid/cell.h"

namespace metaball::solid {
namespace {

/// Summing this many bodies costs about as much as cutting further, or as a far field.
constexpr std::size_t short_list = 24;

constexpr std::size_t batch = 4;  ///< The tracer sums this many bodies at once.
constexpr int deepest = 120;
constexpr std::size_t worth_a_thread = 512;  // Members.

bool simple_enough(const Cell& cell) {
  const std::size_t count = cell.members.size();
  if (count <= 1 || (count <= short_list && cell.peak < 1.5F)) return true;
  if (count <= batch && largest(cell.box.half()) <= 1.4F * cell.widest) return true;
  return largest(cell.box.half()) * static_cast<float>(std::min<std::size_t>(count, 64)) <= 4.5F * cell.smallest;
}

/// About the words of memory that a cell takes as a leaf. A list that a far field will shorten counts as short.
double cost(const Cell& cell) {
  const std::size_t channels = cell.far.channels().size();
  const std::size_t members = cell.members.size();
  return static_cast<double>(16 + 64 * channels + (channels > 0 ? std::min(members, 2 * short_list) : members));
}

class Builder {
 public:
  Builder(const Bodies& bodies, int first_body) : bodies_(bodies), first_body_(first_body), cutter_(bodies) {}

  /// Adds a cell's subtree, in no more than about `budget` words and on up to `threads` threads.
  void grow(const Cell& cell, double budget, int threads, int depth) {
    if (simple_enough(cell) || depth == deepest) return add_leaf(cell);
    if (cell.members.size() >= worth_a_thread) stop_if_interrupted();

    const Cut cut = cutter_.choose_cut(cell);
    std::array<Box, 2> boxes{cell.box, cell.box};
    boxes[0].high[cut.axis] = boxes[1].low[cut.axis] = cut.place;
    if (boxes[0].half()[cut.axis] <= 0 || boxes[1].half()[cut.axis] <= 0) return add_leaf(cell);

    while (halves_.size() < std::size_t{2} * (depth + 1)) halves_.push_back({.far = FarField(0)});
    Cell& first = halves_[std::size_t{2} * depth];
    Cell& second = halves_[std::size_t{2} * depth + 1];
    const bool roomy = cutter_.roomy(cell);
    if (roomy) cutter_.deal(cell, cut, first, second);
    const auto narrow = [&](Cell& part, const Box& box) {
      return (roomy && part.members.size() > 2 * batch) || cutter_.cut(roomy ? part : cell, box, part);
    };
    const bool has_first = narrow(first, boxes[0]);
    const bool has_second = narrow(second, boxes[1]);
    if (has_first != has_second) return grow(has_first ? first : second, budget, threads, depth + 1);
    if (!has_first) return;
    if (cost(first) + cost(second) > budget) return add_leaf(cell);
    add_fork(first, second, cut.axis, budget, threads, depth + 1);
  }

  CellTree tree;

 private:
  void add_fork(const Cell& first, const Cell& second, int axis, double budget, int threads, int depth) {
    const double rate = budget / (cost(first) + cost(second));
    std::future<CellTree> elsewhere;
    if (threads > 1 && second.members.size() >= worth_a_thread)
      elsewhere = std::async(std::launch::async, [&] {
        Builder builder(bodies_, first_body_);
        builder.grow(second, rate * cost(second), threads / 2, depth);
        return std::move(builder.tree);
      });

    const std::size_t fork = tree.nodes.size();
    tree.nodes.emplace_back();
    grow(first, rate * cost(first), threads / 2, depth);
    const std::size_t middle = tree.nodes.size();
    if (elsewhere.valid())
      tree.append(elsewhere.get());
    else
      grow(second, rate * cost(second), threads / 2, depth);

    if (middle == fork + 1 || middle == tree.nodes.size()) {  // Finer cuts found no surface in one half.
      tree.nodes.erase(tree.nodes.begin() + static_cast<std::ptrdiff_t>(fork));
      return;
    }
    const Box box = tree.nodes[fork + 1].box() | tree.nodes[middle].box();
    tree.nodes[fork] = {box.low, static_cast<std::int32_t>(middle - fork), box.high, -1 - axis};
  }

  void add_leaf(const Cell& cell) {
    std::vector<std::int32_t>& lists = tree.lists;
    for (const FarField::Cubic& channel : cell.far.channels())
      for (const float coefficient : channel) lists.push_back(std::bit_cast<std::int32_t>(coefficient));
    tree.nodes.push_back({cell.box.low, static_cast<std::int32_t>(lists.size() / 4), cell.box.high,
                          static_cast<std::int32_t>(cell.members.size())});
    for (const int member : cell.members) lists.push_back(first_body_ + member);
    lists.resize(round_up<std::size_t>(lists.size(), 4));
  }

  const Bodies& bodies_;
  int first_body_;
  CellCutter cutter_;
  std::deque<Cell> halves_;  ///< Two for each depth, kept for their memory.
};

}  // namespace

void CellTree::append(const CellTree& other) {
  const auto shift = static_cast<std::int32_t>(lists.size() / 4);
  for (Node node : other.nodes) {
    if (node.leaf()) node.first += shift;
    nodes.push_back(node);
  }
  lists.insert(lists.end(), other.lists.begin(), other.lists.end());
}

int far_channels(const Bodies& bodies) {
  if (bodies.kernel.family() != KernelFamily::Power || bodies.all.size() <= short_list) return 0;
  return bodies.colors.size() > 1 ? FarField::colored_channels : 1;
}

CellTree build_cell_tree(const Bodies& bodies, int first_body) {
  Cell everything{{glm::vec3(-Box::farthest), glm::vec3(Box::farthest)},
                  std::vector<int>(bodies.all.size()),
                  FarField(far_channels(bodies))};
  std::iota(everything.members.begin(), everything.members.end(), 0);
  Cell root{.far = FarField(0)};
  if (!CellCutter(bodies).cut(everything, everything.box, root)) return {};

  const auto count = static_cast<double>(bodies.all.size());
  const double budget = far_channels(bodies) > 0 ? 64e6 : std::min(4096 * count, 8e6 + 12 * count);
  Builder builder(bodies, first_body);
  builder.grow(root, budget, 2 * core_count(), 0);
  return std::move(builder.tree);
}

}  // namespace metaball::solid
