#include "scene/motions.h"

#include <set>
#include <unordered_map>

#include "core/interrupt.h"
#include "scene/common_period.h"

namespace metaball {
namespace {

/// Visits every motion of every copy of every ball.
class MotionCheck {
 public:
  MotionCheck(Reading& reading, Looping looping)
      : animation_(reading.animation),
        values_(animation_.values),
        mistakes_(reading.mistakes),
        looping_(looping),
        settled_(values_.form_count()) {
    for (const Value value : animation_.stage_values) visit(value, animation_.only_copy());
    visit_orbits(animation_.camera_orbits, animation_.only_copy());
    for (const Run layer : animation_.layers) visit_entries(layer, {});
  }

  double shortest_period() {
    std::set<std::uint32_t> reported;  // A swarm's copies share one place.
    for (const CommonPeriod::Cycle& cycle : cycles_.disagreement())
      if (reported.insert(cycle.node).second) report_disagreement(cycle);
    // Keys that play once must be over before the loop starts again.
    const double common = cycles_.value();
    const double period =
        common > 0 ? common * std::max(1.0, std::ceil(last_key_.period / common - 1e-6)) : last_key_.period;
    if (last_key_.period > common && period > CommonPeriod::longest)
      mistakes_.add(last_key_.node,
                    R"(these keys make the loop longer than an hour; give "duration" in seconds, with "loop": true)");
    return period;
  }

 private:
  /// What a loop needs to know of one copy's keys.
  struct Track {
    double first;
    double last;
    bool moves = false;
    bool returns;  ///< To the value that it began with.
  };

  void visit_entries(Run list, const Copy& parent) {
    for (const Entry& entry : list.of(animation_.entries)) {
      const std::uint32_t count = animation_.count_of(entry, parent);
      for (std::uint32_t number = 0; number < count; ++number) {
        stop_if_interrupted();
        const Copy copy = animation_.copy_of(entry, number, count, parent);
        for (const Value value :
             {entry.position, entry.radius, entry.strength, entry.color, entry.extent, entry.scale, entry.rotation})
          visit(value, copy);
        visit_orbits(entry.orbits, copy);
        visit_entries(entry.children, copy);
      }
    }
  }

  void visit_orbits(Run orbits, const Copy& copy) {
    for (const Orbit& orbit : orbits.of(animation_.orbits)) {
      visit(orbit.radius, copy);
      if (looping_ != Looping::Shortest) continue;
      const glm::dvec4 radius = values_.fixed(orbit.radius, copy);
      const glm::dvec4 rates = values_.fixed(orbit.speed ? orbit.speed : orbit.period, copy);
      for (int axis = 0; axis < (animation_.stage.camera ? 3 : 2); ++axis)
        if (radius[axis] != 0) add_cycle(orbit.axis_period(rates[axis]), orbit.node);
    }
  }

  void visit(Value value, const Copy& copy) {
    if (!value.is_form() || settled_[value.index]) return;
    const Form& form = values_.form(value);
    settled_[value.index] = !form.per_copy;
    if (form.type == FormType::Pick || form.type == FormType::Each) return visit(values_.choice(form, copy), copy);

    if (form.type == FormType::Keys) {
      if (!visit_keys(form, copy)) settled_[value.index] = true;
      return;
    }
    const std::span<const Value> operands = values_.operands(form);
    for (const Value operand : operands) visit(operand, copy);
    if (varies_in_time(form.type) && values_.fixed(operands[0], copy) != values_.fixed(operands[1], copy))
      add_cycle(values_.fixed(form.period, copy).x, form.node);
  }

  /// False if they have a mistake.
  bool visit_keys(const Form& form, const Copy& copy) {
    const auto shared = shared_tracks_.find(form.node);
    const std::optional<Track> track = shared == shared_tracks_.end() ? survey(form, copy) : shared->second;
    if (!track) return false;
    if (!track->moves || looping_ == Looping::No) return true;

    const double span = track->last - track->first;
    if (form.repeat) {
      add_cycle(span, form.node);
    } else if (!track->returns) {
      mistakes_.add(form.node,
                    R"(in a loop, keys must end at the value that they began with; add such a key, or "repeat": true)");
      return false;
    } else if (const double end = std::max(span, track->last + values_.fixed(form.delay, copy).x);
               end > last_key_.period) {
      last_key_ = {end, form.node};
    }
    return true;
  }

  /// Visits each key. Empty if they are out of order.
  std::optional<Track> survey(const Form& form, const Copy& copy) {
    const std::span<const Value> keys = values_.operands(form);
    const double first = values_.fixed(keys[0], copy).x;
    const glm::dvec4 start = values_.fixed(keys[1], copy);
    Track track{.first = first, .last = first, .returns = values_.fixed(keys.back(), copy) == start};
    for (const Value operand : keys) visit(operand, copy);
    for (std::size_t i = 2; i < keys.size(); i += 2) {
      const double time = values_.fixed(keys[i], copy).x;
      if (time < track.last) {
        mistakes_.add(form.node,
                      fmt::format("keys are out of order in copy {}: {:g} s comes after {:g} s; keep their times apart",
                                  copy.number, time, track.last));
        return std::nullopt;
      }
      track.last = time;
      track.moves |= values_.fixed(keys[i + 1], copy) != start;
    }
    if (form.per_copy && std::ranges::none_of(keys, [&](Value key) { return values_.per_copy(key); }))
      shared_tracks_.emplace(form.node, track);
    return track;
  }

  void add_cycle(double period, std::uint32_t node) {
    if (looping_ == Looping::Shortest && period != 0) cycles_.add({std::abs(period), node});
  }

  void report_disagreement(const CommonPeriod::Cycle& cycle) {
    std::string others;
    for (const CommonPeriod::Cycle& other : cycles_.disagreement())
      if (&other != &cycle)
        others += fmt::format("{}{:.9g} s", others.empty() ? " together with " : " and ", other.period);
    mistakes_.add(cycle.node, fmt::format("the loop can't close: a period of {:.9g} s doesn't repeat{} within an hour; "
                                          R"(choose periods that fit, or give "duration" in seconds with "loop": true)",
                                          cycle.period, others));
  }

  const Animation& animation_;
  const Values& values_;
  Mistakes& mistakes_;
  Looping looping_;
  std::vector<bool> settled_;  ///< For each form, whether another copy could show nothing new.
  std::unordered_map<std::uint32_t, Track> shared_tracks_;  ///< By node, of keys whose copies differ only in delay.
  CommonPeriod cycles_;
  CommonPeriod::Cycle last_key_{0, 0};  ///< Among keys that don't repeat.
};

}  // namespace

double check_motions(Reading& reading, Looping looping) {
  if (looping == Looping::No && !reading.key_times_vary) return 0;
  MotionCheck check(reading, looping);
  return looping == Looping::Shortest ? check.shortest_period() : 0;
}

}  // namespace metaball
