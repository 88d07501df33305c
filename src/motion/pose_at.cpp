#include "motion/pose_at.h"

#include "core/parallel.h"
#include "motion/moment.h"
#include "motion/turns.h"
#include "scene/animation.h"

namespace metaball {
namespace {

constexpr glm::dquat unturned{1, 0, 0, 0};
constexpr double vacant = -1;  ///< The radius in room that a varying count leaves unused.

/// Degrees about x, then y, then z.
glm::dquat rotation_of(const glm::dvec3& degrees) {
  glm::dquat rotation = unturned;
  for (int axis = 0; axis < 3; ++axis) {
    if (degrees[axis] == 0) continue;
    const double half = degrees[axis] / 720;
    glm::dvec3 sine(0);
    sine[axis] = sin_turns(half);
    rotation = glm::dquat(cos_turns(half), sine) * rotation;
  }
  return rotation;
}

glm::dvec3 orbit_offset(const Animation& animation, Run orbits, const Moment& now) {
  glm::dvec3 sum(0);
  for (const Orbit& orbit : orbits.of(animation.orbits)) {
    const glm::dvec4 rates = now(orbit.speed ? orbit.speed : orbit.period);
    const glm::dvec4 phases = now(orbit.phase);
    const auto angle = [&](int axis) {
      return fraction(now.clock().turns(orbit.axis_period(rates[axis]))) + phases[axis] / 360;
    };
    const glm::dvec4 radii = now(orbit.radius);
    const glm::dvec3 offset{radii.x * cos_turns(angle(0)), radii.y * sin_turns(angle(1)),
                            radii.z == 0 ? 0 : radii.z * sin_turns(angle(2))};
    sum += orbit.tilt ? rotation_of(now(orbit.tilt)) * offset : offset;
  }
  return sum;
}

/// What a ball hands down to its children.
struct Parent {
  glm::dvec3 position{0};
  glm::dquat rotation = unturned;
  Copy copy;
};

/// Fills one run of a layer's balls. Each copy of an entry is followed by its descendants, so that the run's start is
/// found by arithmetic, and runs can be filled side by side.
struct BallWriter {
  const Animation& animation;
  const Clock& clock;
  std::vector<Ball>& balls;
  std::size_t begin;
  std::size_t end;

  /// `first` is the index of the first ball that the list makes.
  void write(Run list, std::size_t first, const Parent& parent) const {
    const std::span<const Entry> entries = list.of(animation.entries);
    auto entry = std::ranges::partition_point(entries, [&](const Entry& each) { return first + each.end() <= begin; });
    for (; entry != entries.end() && first + entry->offset < end; ++entry) {
      const std::size_t start = first + entry->offset;
      const auto index_of = [&](std::size_t number) { return start + number * entry->family; };
      const std::uint32_t count = animation.count_of(*entry, parent.copy);
      for (std::uint32_t number = start < begin ? (begin - start) / entry->family : 0;
           number < count && index_of(number) < end; ++number)
        write_copy(*entry, animation.copy_of(*entry, number, count, parent.copy), index_of(number), parent);
      for (std::size_t index = std::max(index_of(count), begin); index < std::min(index_of(entry->count), end); ++index)
        balls[index].radius = vacant;
    }
  }

  void write_copy(const Entry& entry, const Copy& copy, std::size_t index, const Parent& parent) const {
    Parent self{.rotation = parent.rotation, .copy = copy};
    const Moment now(animation.values, clock, copy);
    const glm::dvec3 offset = glm::dvec3(now(entry.position)) + orbit_offset(animation, entry.orbits, now);
    self.position = parent.position + (parent.rotation == unturned ? offset : parent.rotation * offset);
    if (entry.rotation) self.rotation *= rotation_of(now(entry.rotation));

    if (index >= begin) {
      Ball& ball = balls[index];
      ball.position = self.position;
      ball.rotation = self.rotation;
      if (entry.radius) ball.radius = now(entry.radius).x;
      if (entry.strength) ball.strength = now(entry.strength).x;
      if (entry.color) ball.color = straight(now(entry.color));
      if (entry.extent) ball.extent = now(entry.extent);
      if (entry.scale) ball.scale = now(entry.scale);
      if (!animation.stage.camera) ball.scale.z = 1;
    }
    if (entry.family > 1) write(entry.children, index + 1, self);
  }
};

Clock clock_at(const Timeline& timeline, double time) {
  return {std::clamp(time, -limits::largest, limits::largest), timeline.loops ? timeline.duration : 0};
}

}  // namespace

Stage stage_at(const Scene& scene, double time) {
  const Animation& animation = *scene.animation;
  const Clock clock = clock_at(scene.timeline, time);
  const Moment now(animation.values, clock, animation.only_copy());
  Stage stage = animation.stage;
  if (animation.animate_stage) animation.animate_stage(stage, now);
  if (stage.camera) stage.camera->position += orbit_offset(animation, animation.camera_orbits, now);
  return stage;
}

Pose pose_at(const Scene& scene, double time) {
  const Animation& animation = *scene.animation;
  const Clock clock = clock_at(scene.timeline, time);
  const double rounds = clock.time / scene.timeline.duration;
  Pose pose{clock.time, scene.timeline.loops ? fraction(rounds) : std::clamp(rounds, 0.0, 1.0), stage_at(scene, time)};
  for (const Run layer : animation.layers) {
    std::vector<Ball>& balls = pose.balls.emplace_back(animation.ball_count(layer));
    parallel_for(balls.size(), 4096, [&](std::size_t begin, std::size_t end) {
      BallWriter{animation, clock, balls, begin, end}.write(layer, 0, {});
    });
    if (animation.counts_vary) std::erase_if(balls, [](const Ball& ball) { return ball.radius == vacant; });
  }
  return pose;
}

}  // namespace metaball
