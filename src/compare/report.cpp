#include "compare/report.h"

#include <fmt/core.h>
#include <resolv.h>

#include <algorithm>
#include <utility>

#include "compare/heat_map.h"

namespace metaball {
namespace {

/// Browsers show 8 bits, and a build without FFmpeg encodes no more.
Image eight_bit(const Image& image) {
  if (image.format().bits == 8) return image;
  Image narrow({.alpha = image.format().alpha}, image.width(), image.height());
  for (int y = 0; y < image.height(); ++y) {
    const std::uint8_t* wide = image.row(y);
    for (std::size_t i = 0; i < narrow.planes()[0].row_bytes; ++i)
      narrow.row(y)[i] = ((wide[2 * i] << 8 | wide[2 * i + 1]) + one_level / 2) / one_level;
  }
  return narrow;
}

std::string png_url(const Image& image) {
  const std::vector<std::uint8_t> png = encode_png(eight_bit(image));
  std::string digits(png.size() / 3 * 4 + 5, '\0');
  digits.resize(b64_ntop(png.data(), png.size(), digits.data(), digits.size()));
  return "data:image/png;base64," + digits;
}

}  // namespace

Report::Report(std::string command, const Tolerance& tolerance, std::size_t picture_budget)
    : command_(std::move(command)), tolerance_(tolerance), budget_(picture_budget) {}

void Report::add(Outcome outcome) {
  const std::optional<Image> expected = std::exchange(outcome.expected, {});
  const std::optional<Image> actual = std::exchange(outcome.actual, {});
  Entry& entry = entries_.emplace_back(Entry{std::move(outcome)});
  if (entry.outcome.status == Status::Passed || budget_ == 0) return;
  if (expected) entry.expected = keep(*expected);
  if (actual) entry.actual = keep(*actual);
  if (entry.outcome.difference) entry.heat = keep(heat_map(*expected, *actual, tolerance_));
}

Report::Picture Report::keep(const Image& image) {
  Picture picture{png_url(image), image.width(), image.height()};
  budget_ -= std::min(budget_, picture.url.size());
  return picture;
}

std::size_t Report::count(Status status) const {
  return std::ranges::count(entries_, status, [](const Entry& entry) { return entry.outcome.status; });
}

std::string Report::summary() const {
  std::string text;
  for (const Status status : all_statuses) {
    if (count(status) == 0) continue;
    const bool plural = status == Status::Error && count(status) > 1;
    text += fmt::format("{}{} {}{}", text.empty() ? "" : ", ", count(status), to_text(status), plural ? "s" : "");
  }
  return text;
}

}  // namespace metaball
