#include "scene/common_period.h"

#include <algorithm>
#include <cmath>

namespace metaball {
namespace {

constexpr double tolerance = 1e-6;

/// Bounds the search when even the slowest cycle is far shorter than a frame.
constexpr int most_turns = 10'000'000;

}  // namespace

bool CommonPeriod::Window::narrow_to(double period) {
  const double turns = std::max(1.0, std::round(value() / period));
  earliest = std::max(earliest, (turns - tolerance) * period);
  latest = std::min(latest, (turns + tolerance) * period);
  return earliest <= latest;
}

std::optional<CommonPeriod::Window> CommonPeriod::search(const std::vector<Cycle>& cycles) {
  const double slowest = std::ranges::max(cycles, {}, &Cycle::period).period;
  for (int turns = 1; turns <= most_turns && (turns - tolerance) * slowest <= longest; ++turns) {
    Window window{turns * slowest, (turns - tolerance) * slowest, (turns + tolerance) * slowest};
    // The newest cycle is the likeliest to fail.
    if (std::all_of(cycles.rbegin(), cycles.rend(), [&](const Cycle& cycle) { return window.narrow_to(cycle.period); }))
      return window;
  }
  return std::nullopt;
}

void CommonPeriod::add(const Cycle& cycle) {
  if (!disagreement_.empty() || !known_.insert(cycle.period).second) return;
  cycles_.push_back(cycle);
  if (window_ && window_->narrow_to(cycle.period)) return;
  deciding_.push_back(cycle);
  window_ = search(cycles_);
  if (window_) return;

  disagreement_ = deciding_;
  for (std::size_t i = 0; i < disagreement_.size() && disagreement_.size() > 1;) {
    std::vector<Cycle> others = disagreement_;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    if (search(others))
      ++i;
    else
      disagreement_ = others;
  }
}

double CommonPeriod::value() const { return window_ ? window_->value() : 0; }

}  // namespace metaball
