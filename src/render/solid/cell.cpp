#include "render/solid/cell.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace metaball::solid {
namespace {

/// Cells keep all points whose field is this near to the threshold, so that rounding can't hide a crossing.
constexpr double margin = 1e-3;

/// The error that one cut may add to the field. Far-field errors are overestimated and mostly cancel; the tails that
/// are dropped from gaussians add up.
constexpr float far_field_allowance = 1.5e-4F;
constexpr float tail_allowance = 1e-5F;

float volume(const Box& box) { return box.half().x * box.half().y * box.half().z; }

}  // namespace

bool CellCutter::cut(const Cell& whole, const Box& box, Cell& part) {
  part.box = box;
  part.far = whole.far;
  part.far.shrink(whole.box, box);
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
    if (volume(part.box) >= 0.6F * volume(before)) return true;
  }
}

void CellCutter::measure(const std::vector<int>& members, const Box& box) {
  const KernelTraits& kernel = bodies_.kernel;
  const bool power = kernel.family() == KernelFamily::Power;
  effects_.clear();
  for (const int member : members) {
    const Body& body = bodies_.all[member];
    const glm::vec2 q = bodies_.q_range(body, box);
    const auto nearest = static_cast<float>(body.strength * kernel.height_at(q.x));
    if (nearest == 0) continue;
    const auto farthest = static_cast<float>(body.strength * kernel.height_at(q.y));
    effects_.push_back({member, std::min(nearest, farthest), std::max(nearest, farthest),
                        power ? FarField::error(bodies_, body, box, q) : std::abs(nearest)});
  }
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
  std::size_t kept = 0;
  for (const Effect& effect : effects_) {
    if (effect.error < limit) {
      shed_.push_back(effect.body);
      continue;
    }
    cell.members.push_back(effect.body);
    cell.smallest = std::min(cell.smallest, largest(bodies_.half_size(bodies_.all[effect.body], 1)));
    effects_[kept++] = effect;
  }
  effects_.resize(kept);
  cell.far.add(bodies_, shed_, cell.box);
}

/// The part of a box where the positive members can add up to `needed`. If their contributions, each capped at some
/// level, fall short of that, then one of them must be above the level, and so be near.
Box CellCutter::hull(const Box& box, double needed) const {
  double level = 0;
  for (int round = 0; round < 4; ++round) {
    double below = 0;
    int above = 0;
    for (const Effect& effect : effects_) {
      above += effect.most > level;
      below += effect.most > level ? 0 : std::max(effect.most, 0.0F);
    }
    if (above == 0) return {};
    level = (needed - below) / above;
    if (above == 1) break;
  }

  Box result;
  float strength = 0;
  float reach = 0;
  for (const Effect& effect : effects_) {
    if (effect.most <= level) continue;
    const Body& body = bodies_.all[effect.body];
    if (body.strength != strength) reach = static_cast<float>(bodies_.kernel.reach_of(level / body.strength));
    strength = body.strength;
    const glm::vec3 half = bodies_.half_size(body, reach) * 1.0001F + glm::abs(body.center) * 1e-6F;
    result = result | Box{body.center - half, body.center + half};
  }
  return result & box;
}

}  // namespace metaball::solid
