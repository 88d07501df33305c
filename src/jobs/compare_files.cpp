#include "jobs/compare_files.h"

#include <algorithm>
#include <deque>
#include <future>

#include "core/error.h"
#include "core/parallel.h"
#include "jobs/png_files.h"

namespace metaball {
namespace {

namespace fs = std::filesystem;

/// Each holds two pictures and decodes them on two threads.
constexpr int most_pairs_at_once = 8;

Outcome compare_pair(const fs::path& expected, const fs::path& actual, const Tolerance& tolerance) {
  std::future<Png> second = std::async(std::launch::async, read_png, actual);
  const Png first = read_png(expected);
  return judge(first, second.get(), tolerance);
}

struct Folders {
  fs::path expected;
  fs::path actual;
  std::set<fs::path> in_expected = png_files_in(expected);
  std::set<fs::path> in_actual = png_files_in(actual);

  Outcome compare(const fs::path& name, const Tolerance& tolerance) const {
    const auto missing_from = [&](const fs::path& folder) { return "there is no " + (folder / name).string(); };
    try {
      if (!in_actual.contains(name))
        return {
            .status = Status::Missing, .message = missing_from(actual), .expected = read_png(expected / name).image};
      if (!in_expected.contains(name))
        return {.status = Status::Missing, .message = missing_from(expected), .actual = read_png(actual / name).image};
      return compare_pair(expected / name, actual / name, tolerance);
    } catch (const InputError& error) {
      return {.status = Status::Error, .message = error.what()};
    }
  }
};

void compare_folders(const Folders& folders, const Tolerance& tolerance, const OutcomeListener& listener) {
  std::set<fs::path> names = folders.in_expected;
  names.insert(folders.in_actual.begin(), folders.in_actual.end());
  if (names.empty())
    throw InputError("there is no PNG file in {} or {}", folders.expected.string(), folders.actual.string());

  const std::size_t at_once = std::min(core_count(), most_pairs_at_once);
  std::deque<std::future<Outcome>> running;
  for (auto next = names.begin(); next != names.end() || !running.empty(); running.pop_front()) {
    for (; next != names.end() && running.size() < at_once; ++next) {
      running.push_back(std::async(std::launch::async, [&, name = *next] {
        return named(folders.compare(name, tolerance), name, folders.expected / name);
      }));
    }
    listener(running.front().get());
  }
}

bool is_folder(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw InputError("{}: {}", path.string(), error.message());
  return fs::is_directory(status);
}

}  // namespace

void compare_files(const fs::path& expected, const fs::path& actual, const Tolerance& tolerance,
                   const OutcomeListener& listener) {
  const bool folders = is_folder(expected);
  if (folders != is_folder(actual))
    throw InputError("{} and {} must be two PNG files or two folders", expected.string(), actual.string());
  if (folders) {
    compare_folders({expected, actual}, tolerance, listener);
  } else {
    listener(named(compare_pair(expected, actual, tolerance), actual, expected));
  }
}

}  // namespace metaball
