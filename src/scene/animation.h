#pragma once

// A scene's contents with their variation still in them. A swarm stays one entry: its copies exist only in a Pose.

#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include "scene/limits.h"
#include "scene/stage.h"
#include "scene/values.h"

namespace metaball {

struct Orbit {
  Value radius;
  Value period;
  Value speed;
  Value phase;
  Value tilt;
  std::uint32_t node = 0;  ///< Its index in the document, for messages.

  /// One axis's period, from its component of `period` or `speed`, whichever the orbit has. 0 if it stands still.
  double axis_period(double rate) const {
    if (std::abs(rate) < limits::smallest) return 0;
    return speed ? 2 * std::numbers::pi / rate : rate;
  }
};

/// One item of a list of balls. A value that it lacks has the default that Ball gives it.
struct Entry {
  Value position;
  Value radius;
  Value strength;
  Value color;
  Value extent;
  Value scale;
  Value rotation;
  Run orbits;
  Run children;
  Value varied_count;        ///< Of a child, over its parent's copies.
  std::uint32_t count = 1;   ///< The most, if it varies. There is room for this many.
  std::uint32_t family = 1;  ///< The balls that one copy makes: itself, followed by its descendants.
  std::uint32_t offset = 0;  ///< The balls that the entries before it in its list make.
  std::uint64_t seed = 0;

  std::size_t end() const { return offset + std::size_t{count} * family; }
};

/// Gives a value at one moment.
using Evaluate = std::function<glm::dvec4(Value)>;

/// Sets the parts of a T that vary in time. Empty if there are none.
template <class T>
using Animator = std::function<void(T&, const Evaluate&)>;

struct Animation {
  Values values;
  std::vector<Entry> entries;
  std::vector<Orbit> orbits;
  std::vector<Run> layers;  ///< Each layer's entries.

  Stage stage;  ///< With the values that don't vary.
  Animator<Stage> animate_stage;
  std::vector<Value> stage_values;  ///< Those that `animate_stage` asks for.
  Run camera_orbits;

  std::uint64_t seed = 0;
  bool counts_vary = false;

  std::size_t ball_count(Run list) const { return list.size == 0 ? 0 : list.of(entries).back().end(); }

  /// How many copies of an entry one copy of its parent has.
  std::uint32_t count_of(const Entry& entry, const Copy& parent) const {
    if (!entry.varied_count) return entry.count;
    const Copy owner{parent.number, parent.count, parent.lineage, hash(hash(seed, entry.seed), parent.lineage)};
    return std::min<std::uint32_t>(std::lround(values.fixed(entry.varied_count, owner).x), entry.count);
  }

  Copy copy_of(const Entry& entry, std::uint32_t number, std::uint32_t count, const Copy& parent) const {
    const std::uint64_t lineage = hash(parent.lineage, number);
    return {number, count, lineage, hash(hash(seed, entry.seed), lineage)};
  }

  /// What the values outside the balls are evaluated for.
  Copy only_copy() const { return {.seed = hash(seed, 0)}; }
};

}  // namespace metaball
