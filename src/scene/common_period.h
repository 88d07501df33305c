#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

namespace metaball {

/// Finds the shortest time after which a growing set of cycles all repeat, to within a millionth of a cycle each.
class CommonPeriod {
 public:
  static constexpr double longest = 3600;

  struct Cycle {
    double period;       ///< Above 0.
    std::uint32_t node;  ///< Its index in the document, for messages.
  };

  /// Does nothing once the cycles disagree.
  void add(const Cycle& cycle);

  /// 0 if there are no cycles, or if they disagree.
  double value() const;

  /// Empty, or a few cycles that have no common period up to `longest`.
  const std::vector<Cycle>& disagreement() const { return disagreement_; }

 private:
  /// The times at which every cycle so far is near enough to a whole turn.
  struct Window {
    double ideal;
    double earliest;
    double latest;

    double value() const { return std::clamp(ideal, earliest, latest); }
    bool narrow_to(double period);
  };

  static std::optional<Window> search(const std::vector<Cycle>& cycles);

  std::unordered_set<double> known_;
  std::vector<Cycle> cycles_;
  std::vector<Cycle> deciding_;  ///< Those that made the period longer when they were added.
  std::optional<Window> window_;
  std::vector<Cycle> disagreement_;
};

}  // namespace metaball
