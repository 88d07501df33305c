#pragma once

#include <chrono>
#include <string>

#include "cli/console.h"

namespace metaball::cli {

/// Shows how far one job is: as a bar on a terminal, as plain lines elsewhere, and as events with --json.
class Progress {
 public:
  Progress(const Console& console, std::string scene, int frames);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Erases the bar.
  ~Progress();

  /// A ProgressListener.
  void update(int steps_done, int steps);

 private:
  using Clock = std::chrono::steady_clock;
  enum class Style { None, Bar, Lines, Events };

  static Style style_for(const Console& console);
  bool due(bool first, bool last) const;

  const Console& console_;
  std::string scene_;
  int frames_;
  Style style_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

}  // namespace metaball::cli
