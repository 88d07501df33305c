#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "compare/difference.h"
#include "compare/png_reader.h"

namespace metaball {

enum class Status {
  Error,  ///< There is nothing to compare: a scene didn't render, or a file can't be read.
  Failed,
  Missing,
  Written,  ///< A reference that failed or was missing has been replaced.
  Passed,
};

/// In the order that reports show them.
inline constexpr std::array all_statuses{Status::Error, Status::Failed, Status::Missing, Status::Written,
                                         Status::Passed};

/// The word for a status in every report.
const char* to_text(Status status);

inline bool is_failure(Status status) { return status < Status::Written; }

/// How one picture compared with its reference.
struct Outcome {
  std::string name;  ///< Such as glow/0150.png.
  std::filesystem::path reference;
  Status status = Status::Passed;
  std::string message;
  std::string note;  ///< How the two pictures' devices and versions differ, for a picture that didn't pass.
  std::optional<Difference> difference;
  std::optional<Image> expected;
  std::optional<Image> actual;

  /// The message and the note.
  std::string explanation() const { return note.empty() ? message : message + "; " + note; }
};

using OutcomeListener = std::function<void(Outcome)>;

inline Outcome named(Outcome outcome, const std::string& name, const std::filesystem::path& reference) {
  outcome.name = name;
  outcome.reference = reference;
  return outcome;
}

/// The text chunks that record what made a picture: this version of the program, on a device.
PngText origin_text(const std::string& device);

/// Compares two pictures. The outcome's name and reference are left for the caller.
Outcome judge(const Png& expected, const Png& actual, const Tolerance& tolerance);

}  // namespace metaball
