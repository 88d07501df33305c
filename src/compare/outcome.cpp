#include "compare/outcome.h"

#include <fmt/core.h>

namespace metaball {
namespace {

// The PNG specification's keywords for the program and the device that made an image.
constexpr const char* program_key = "Software";
constexpr const char* device_key = "Source";

std::string origin_note(const PngText& expected, const PngText& actual) {
  std::string then;
  std::string now;
  const auto contrast = [&](const char* key, const char* preposition) {
    if (!expected.contains(key) || !actual.contains(key) || expected.at(key) == actual.at(key)) return;
    then += fmt::format(" {} {}", preposition, expected.at(key));
    now += fmt::format(" {} {}", preposition, actual.at(key));
  };
  contrast(program_key, "by");
  contrast(device_key, "on");
  return then.empty() ? "" : fmt::format("the reference was made{}, and this picture{}", then, now);
}

}  // namespace

const char* to_text(Status status) {
  switch (status) {
    case Status::Error: return "error";
    case Status::Failed: return "failed";
    case Status::Missing: return "missing";
    case Status::Written: return "written";
    case Status::Passed: break;
  }
  return "passed";
}

PngText origin_text(const std::string& device) {
  return {{program_key, "metaball " METABALL_VERSION}, {device_key, device}};
}

Outcome judge(const Png& expected, const Png& actual, const Tolerance& tolerance) {
  const Image& first = expected.image;
  const Image& second = actual.image;
  Outcome outcome{.status = Status::Failed, .expected = first, .actual = second};
  if (first.width() == second.width() && first.height() == second.height()) {
    outcome.difference = find_difference(first, second, tolerance);
    outcome.message = describe(*outcome.difference, tolerance);
    if (outcome.difference->verdict == Difference::Verdict::Match) outcome.status = Status::Passed;
  } else {
    outcome.message =
        fmt::format("the size is {}x{}, not {}x{}", second.width(), second.height(), first.width(), first.height());
  }
  if (outcome.status == Status::Failed) outcome.note = origin_note(expected.text, actual.text);
  return outcome;
}

}  // namespace metaball
