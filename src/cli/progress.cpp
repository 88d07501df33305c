#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>

namespace metaball::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\033[K";
constexpr int bar_columns = 24;

std::string clock_text(double seconds) {
  const auto whole = static_cast<long>(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

/// Wrapping is off while the line is written, so a narrow terminal cuts it short.
void draw_bar(double share, const std::string& figures, const std::string& scene) {
  const std::string bar(static_cast<std::size_t>(share * bar_columns), '#');
  std::cerr << fmt::format("\r\033[?7l[{:.<{}}] {}  {}\033[K\033[?7h", bar, bar_columns, figures, scene);
}

}  // namespace

Progress::Progress(const Console& console, std::string scene, int frames)
    : console_(console), scene_(std::move(scene)), frames_(frames), style_(style_for(console)) {}

Progress::~Progress() {
  if (style_ == Style::Bar) std::cerr << erase_line;
}

Progress::Style Progress::style_for(const Console& console) {
  if (console.quiet()) return Style::None;
  if (console.json()) return Style::Events;
  const char* terminal = std::getenv("TERM");
  const bool dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
  return isatty(STDERR_FILENO) && !dumb ? Style::Bar : Style::Lines;
}

bool Progress::due(bool first, bool last) const {
  const auto waited = Clock::now() - shown_;
  switch (style_) {
    case Style::Bar: return first || last || waited >= 100ms;
    case Style::Lines: return !first && !last && waited >= (shown_ == start_ ? 1s : 5s);
    case Style::Events: return !first && (last || waited >= 500ms);
    default: return false;
  }
}

void Progress::update(int steps_done, int steps) {
  if (!due(steps_done == 0, steps_done == steps)) return;
  shown_ = Clock::now();
  const double seconds = std::chrono::duration<double>(shown_ - start_).count();
  const double share = static_cast<double>(steps_done) / steps;
  const auto done = static_cast<long>(frames_) * steps_done / steps;

  std::string figures = fmt::format("{}/{}", done, frames_);
  if (steps_done > 0) {
    const double fps = share * frames_ / seconds;
    const double seconds_left = seconds * (1 - share) / share;
    figures += fmt::format("  {:.{}f} fps  {} left", fps, fps < 10 ? 2 : 0, clock_text(seconds_left));
    console_.event(
        "progress",
        {{"scene", scene_}, {"done", done}, {"frames", frames_}, {"fps", fps}, {"seconds_left", seconds_left}});
  }
  if (style_ == Style::Bar) draw_bar(share, figures, scene_);
  if (style_ == Style::Lines) console_.say(fmt::format("{}: {}", scene_, figures));
}

}  // namespace metaball::cli
