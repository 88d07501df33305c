#include "motion/keyframes.h"

#include <array>

#include "motion/ease.h"
#include "scene/eases.h"
#include "scene/limits.h"

namespace metaball {
namespace {

class Keyframes {
 public:
  Keyframes(const Form& form, std::span<const Value> keys, const Moment& now)
      : form_(form), keys_(keys), now_(now), last_(keys.size() / 2 - 1) {}

  glm::dvec4 current() const {
    // A frame that falls on a jump must be past it in every cycle, however its time was rounded.
    const double slack = 1e-13 * (std::abs(now_.clock().time) + time(last_) - time(0));
    const double t = own_time(slack);
    if (t + slack < time(0)) return value(0);
    if (t + slack >= time(last_)) return value(last_);
    std::size_t before = 0;
    for (std::size_t after = last_; after - before > 1;) {
      const std::size_t middle = (before + after) / 2;
      (time(middle) <= t + slack ? before : after) = middle;
    }
    return segment(before, std::clamp((t - time(before)) / (time(before + 1) - time(before)), 0.0, 1.0));
  }

 private:
  /// Evaluates each key that a spline's segment needs only once, or splines within splines would take exponential time.
  class KnownValues {
   public:
    explicit KnownValues(const Keyframes& keyframes) : keyframes_(keyframes) {}

    glm::dvec4 operator()(std::size_t key) {
      for (std::size_t i = 0; i < size_; ++i)
        if (keys_[i] == key) return values_[i];
      keys_[size_] = key;
      return values_[size_++] = keyframes_.value(key);
    }

   private:
    static constexpr std::size_t most = 6;  // The segment's own two, and two for the segment on either side.

    const Keyframes& keyframes_;
    std::array<std::size_t, most> keys_{};
    std::array<glm::dvec4, most> values_{};
    std::size_t size_ = 0;
  };

  double time(std::size_t key) const { return now_(keys_[2 * key]).x; }
  glm::dvec4 value(std::size_t key) const { return now_(keys_[2 * key + 1]); }

  /// The clock's time on the keys' own scale, after any delay, stretching and repetition.
  double own_time(double slack) const {
    const Clock& clock = now_.clock();
    const double first = time(0);
    const double span = time(last_) - first;
    double t = clock.time - now_(form_.delay).x;
    // In a loop, keys that don't repeat play once in each round.
    const double cycle = form_.repeat ? span : std::max(span, clock.loop);
    if ((!form_.repeat && clock.loop == 0) || cycle < limits::smallest) return t;
    if (clock.loop > 0) t *= cycle * clock.turns_in_loop(cycle) / clock.loop;
    return t - cycle * std::floor((t + slack - first) / cycle);
  }

  /// `u` runs from 0 at `key` to 1 at the next.
  glm::dvec4 segment(std::size_t key, double u) const {
    const glm::dvec4 ease = now_(form_.ease);
    if (ease == eases::step) return value(key);
    if (ease == eases::spline) return spline(key, u);
    return blend(value(key), value(key + 1), ease == eases::linear ? u : cubic_bezier(ease, u));
  }

  glm::dvec4 spline(std::size_t key, double u) const {
    KnownValues known(*this);
    const double length = time(key + 1) - time(key);
    return blend(known(key), known(key + 1), u * u * (3 - 2 * u)) +
           u * (1 - u) * ((1 - u) * rise(key, length, known) - u * rise(key + 1, length, known));
  }

  /// How much a Catmull-Rom tangent at a key rises in `length` seconds. The curve rests at a jump, and at its ends
  /// unless it repeats.
  glm::dvec4 rise(std::size_t key, double length, KnownValues& known) const {
    if (!form_.repeat && (key == 0 || key == last_)) return glm::dvec4(0);
    const std::size_t arrival = key == 0 ? last_ : key;
    const std::size_t departure = key == last_ ? 0 : key;
    const double before = time(arrival) - time(arrival - 1);
    const double after = time(departure + 1) - time(departure);
    if (before == 0 || after == 0) return glm::dvec4(0);
    return (known(arrival) - known(arrival - 1) + known(departure + 1) - known(departure)) *
           (length / (before + after));
  }

  const Form& form_;
  std::span<const Value> keys_;
  const Moment& now_;
  std::size_t last_;
};

}  // namespace

glm::dvec4 keyframed(const Form& form, std::span<const Value> times_and_values, const Moment& now) {
  return Keyframes(form, times_and_values, now).current();
}

}  // namespace metaball
