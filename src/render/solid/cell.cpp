#include "render/solid/cell.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace metaball::solid {
namespace {

/// Cells keep all points whose field is this near to the threshold, so that rounding can't hide a crossing.
constexpr double margin = 1e-3;

/// The error that one cut may add to the field. Far-field errors are overestimated and mostly cancel; the tails that
/// are dropped from gaussians add up.
constexpr float far_field_allowance = 1.5e-4F;
constexpr float tail_allowance = 1e-5F;

/// In a cell with more members than this, all planes pass through about as many balls.
constexpr std::size_t worth_choosing = 64;

BoxLanes box_lanes(const Box& box) { return {to_lanes(box.low), to_lanes(box.high)}; }

float volume(const Box& box) { return box.half().x * box.half().y * box.half().z; }

}  // namespace

bool CellCutter::cut(const Cell& whole, const Box& box, Cell& part) {
  part.far = whole.far;
  part.far.shrink(whole.box, box);
  part.box = box;
  for (const std::vector<int>* members = &whole.members;; members = &part.members) {
    measure(*members, part.box);
    shed_members(part);

    glm::dvec2 range = part.far.range();
    double needed = 1 - margin - range.y;
    for (const Effect& effect : effects_) {
      range += glm::dvec2(effect.least, effect.most);
      needed -= std::min(effect.most, 0.0F);
    }
    if (range.y < 1 - margin || range.x > 1 + margin) return false;
    part.peak = static_cast<float>(range.y);
    if (needed <= 0) return true;

    const Box before = part.box;
    part.box = hull(before, needed);
    if (part.box.empty()) return false;
    part.far.shrink(before, part.box);
    // Measuring again finds more, unless the box has hardly shrunk or is still wider than any member's reach.
    if (volume(part.box) >= 0.7F * volume(before) || roomy(part)) return true;
  }
}

bool CellCutter::roomy(const Cell& cell) const { return largest(cell.box.half()) > bodies_.reach * cell.widest; }

void CellCutter::deal(const Cell& whole, Cut cut, Cell& first, Cell& second) const {
  std::array<std::size_t, 2> counts{};
  for (Cell* part : {&first, &second}) {
    *part = {whole.box, std::move(part->members), FarField(0), Box::farthest, whole.smallest, whole.widest};
    part->members.resize(whole.members.size());
  }
  first.box.high[cut.axis] = second.box.low[cut.axis] = cut.place;
  for (const int member : whole.members) {
    const Body& body = bodies_.all[member];
    const float beyond = body.center[cut.axis] - cut.place;
    const float half = bodies_.half_size(body, bodies_.reach * 1.0001F)[cut.axis];
    first.members[counts[0]] = second.members[counts[1]] = member;
    counts[0] += beyond < half;
    counts[1] += -beyond < half;
  }
  first.members.resize(counts[0]);
  second.members.resize(counts[1]);
}

Cut CellCutter::choose_cut(const Cell& cell) const {
  const glm::vec3 size = cell.box.high - cell.box.low;
  const int longest = size.x == largest(size) ? 0 : 1 + (size.z > size.y);
  if (cell.members.size() > worth_choosing || size[longest] < 1e-20F) return {longest, cell.box.center()[longest]};

  constexpr int slices = 16;
  constexpr float core_q = 1.5F;
  const Lanes low = to_lanes(cell.box.low);
  const Lanes scale = to_lanes(static_cast<float>(slices) / glm::max(size, 1e-30F));
  const auto slice_of = [&](Lanes point) {
    const Lanes slice = lane_min(lane_max((point - low) * scale + 1, Lanes{}), Lanes{} + (slices + 1));
    return __builtin_convertvector(slice, IntLanes);
  };
  std::array<std::array<int, slices + 2>, 3> changes{};  // How many more cores begin than end before each plane.
  for (const int member : cell.members) {
    const Body& body = bodies_.all[member];
    const Lanes half = bodies_.half_size(body, core_q);
    const IntLanes begin = slice_of(to_lanes(body.center) - half);
    const IntLanes end = slice_of(to_lanes(body.center) + half);
    const IntLanes within = (begin <= slices) & (end > 0);
    const int present = within[0] & within[1] & within[2] & 1;
    for (int axis = 0; axis < 3; ++axis) {
      changes[axis][begin[axis]] += present;
      changes[axis][end[axis]] -= present;
    }
  }

  // Each choice is a cost in fixed point, above the bits of its axis and its plane.
  int best = std::numeric_limits<int>::max();
  const float evenness = 256 * std::sqrt(static_cast<float>(cell.members.size())) / size[longest];
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] < 0.25F * size[longest]) continue;
    const auto gain = static_cast<int>(evenness * size[axis] / slices);
    int severed = changes[axis][0] + changes[axis][1] + changes[axis][2];
    for (int plane = 3; plane <= slices - 3; ++plane) {
      severed += changes[axis][plane];
      best = std::min(best, (256 * severed - gain * std::min(plane, slices - plane)) * 64 + axis * slices + plane);
    }
  }
  const int axis = (best & 63) / slices;
  return {axis, cell.box.low[axis] + size[axis] * static_cast<float>(best & (slices - 1)) / slices};
}

void CellCutter::measure(const std::vector<int>& members, const Box& box) {
  const KernelTraits& kernel = bodies_.kernel;
  const bool power = kernel.family() == KernelFamily::Power;
  const BoxLanes lanes = box_lanes(box);
  effects_.resize(members.size());
  std::size_t kept = 0;
  for (const int member : members) {
    const Body& body = bodies_.all[member];
    const glm::dvec2 squares = bodies_.q_squared_range(body, lanes);
    const auto nearest = static_cast<float>(body.strength * kernel.height_at_squared(squares.x));
    const auto farthest = static_cast<float>(body.strength * kernel.height_at_squared(squares.y));
    effects_[kept] = {member, std::min(nearest, farthest), std::max(nearest, farthest),
                      power ? FarField::error(bodies_, body, box, glm::sqrt(squares)) : std::abs(nearest)};
    kept += nearest != 0;
  }
  effects_.resize(kept);
}

/// The power of two below which all errors together stay within the allowance.
float CellCutter::error_limit(const Cell& cell) const {
  const bool gaussian = bodies_.kernel.family() == KernelFamily::Gaussian;
  if (!gaussian && cell.far.channels().empty()) return 0;

  constexpr int octaves = 48;  // Up to 1.
  std::array<float, octaves> sums{};
  for (const Effect& effect : effects_)
    if (effect.error < 1) sums[std::max(std::ilogb(effect.error), -octaves) + octaves] += effect.error;
  float left = gaussian ? tail_allowance : far_field_allowance;
  int octave = 0;
  while (octave < octaves && (left -= sums[octave]) >= 0) ++octave;
  return octave == 0 ? 0 : std::ldexp(1.0F, octave - octaves);
}

void CellCutter::shed_members(Cell& cell) {
  const float limit = error_limit(cell);
  shed_.clear();
  cell.members.clear();
  cell.smallest = Box::farthest;
  cell.widest = 0;
  std::size_t kept = 0;
  for (const Effect& effect : effects_) {
    if (effect.error < limit) {
      shed_.push_back(effect.body);
      continue;
    }
    cell.members.push_back(effect.body);
    const float size = largest(to_vector(bodies_.half_size(bodies_.all[effect.body], 1)));
    cell.smallest = std::min(cell.smallest, size);
    cell.widest = std::max(cell.widest, size);
    effects_[kept++] = effect;
  }
  effects_.resize(kept);
  cell.far.add(bodies_, shed_, cell.box);
}

/// The part of a box where the positive members can add up to `needed`. If their contributions, each capped at some
/// level, fall short of that, then one of them must be above the level, and so be near.
Box CellCutter::hull(const Box& box, double needed) const {
  double level = 0;
  int above_before = 0;
  for (int round = 0; round < 4; ++round) {
    double capped = 0;
    int above = 0;
    for (const Effect& effect : effects_) {
      above += effect.most > level;
      capped += std::min<double>(effect.most + std::abs(effect.most), 2 * level) / 2;
    }
    if (above == 0) return {};
    if (above == above_before) break;
    above_before = above;
    level += (needed - capped) / above;
  }

  const BoxLanes lanes = box_lanes(box);
  BoxLanes result = box_lanes({});
  float strength = 0;
  float reach = 0;
  for (const Effect& effect : effects_) {
    if (effect.most <= level) continue;
    const Body& body = bodies_.all[effect.body];
    if (body.strength != strength) reach = static_cast<float>(bodies_.kernel.reach_of(level / body.strength));
    strength = body.strength;
    const BoxLanes part = bodies_.part_within(body, reach, lanes);
    const IntLanes sound = part.low <= part.high;
    if (sound[0] & sound[1] & sound[2]) result = {lane_min(result.low, part.low), lane_max(result.high, part.high)};
  }
  return {to_vector(result.low), to_vector(result.high)};
}

}  // namespace metaball::solid
