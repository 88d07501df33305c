#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compare/outcome.h"

namespace metaball {

/// The outcomes of one run of `check` or `compare`. It keeps pictures only as a page needs them, within a budget.
class Report {
 public:
  struct Picture {
    std::string url;  ///< A data: URL. Empty if there is no such picture.
    int width = 0;
    int height = 0;
  };

  struct Entry {
    Outcome outcome;  ///< Without its images.
    Picture expected;
    Picture actual;
    Picture heat;
  };

  /// Bytes of pictures that a browser opens without trouble.
  static constexpr std::size_t page_budget = 64 << 20;

  /// Once the pictures kept reach `picture_budget` bytes, later entries have none.
  Report(std::string command, const Tolerance& tolerance, std::size_t picture_budget);

  void add(Outcome outcome);

  const std::string& command() const { return command_; }
  const Tolerance& tolerance() const { return tolerance_; }
  const std::vector<Entry>& entries() const { return entries_; }
  std::size_t count(Status status) const;

  /// "2 failed, 1 missing, 9 passed".
  std::string summary() const;

 private:
  Picture keep(const Image& image);

  std::string command_;
  Tolerance tolerance_;
  std::size_t budget_;
  std::vector<Entry> entries_;
};

/// JUnit XML, with a test case for each picture.
std::string junit_xml(const Report& report);

/// A page that needs no other file, with failures first.
std::string html_page(const Report& report);

}  // namespace metaball
