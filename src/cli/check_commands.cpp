#include "cli/check_commands.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/exit_code.h"
#include "cli/lazy_studio.h"
#include "cli/signals.h"
#include "cli/values.h"
#include "compare/report.h"
#include "core/words.h"
#include "jobs/check.h"
#include "jobs/compare_files.h"
#include "jobs/job.h"
#include "output/staged_file.h"

namespace metaball::cli {
namespace {

namespace fs = std::filesystem;

Tolerance tolerance_of(const Options& options) {
  const auto levels = number_of<double>("--tolerance", options.tolerance);
  if (!levels) return {.exact = options.exact};
  if (options.exact) throw InputError("--exact allows no difference, so it can't go with --tolerance");
  if (*levels < 0 || *levels > 255) throw InputError("--tolerance: {} is not from 0 to 255 levels", *options.tolerance);
  return {.levels = *levels};
}

/// Tells of each outcome as it comes, and writes the reports at the end.
class Reporter {
 public:
  Reporter(const char* command, const Options& options, const Console& console)
      : options_(options),
        console_(console),
        report_(command, tolerance_of(options), options.report ? Report::page_budget : 0) {
    refuse_replacing({options.operands.begin(), options.operands.end()});
  }

  /// Throws InputError if --junit names one of these files, or any other scene or picture: in `--junit *.json` the
  /// value was forgotten.
  void refuse_replacing(const std::vector<fs::path>& inputs) const {
    std::error_code missing;
    if (!options_.junit || !fs::is_regular_file(*options_.junit, missing)) return;
    const fs::path file = fs::canonical(*options_.junit, missing);
    const std::string extension = lower_case(file.extension().string());
    const auto is_same = [&](const fs::path& input) { return fs::equivalent(file, input, missing); };
    if (extension == ".json" || extension == ".png" || std::ranges::any_of(inputs, is_same))
      throw InputError("--junit would replace {}; name an XML file", *options_.junit);
  }

  const Report& report() const { return report_; }

  void add(Outcome outcome) {
    const std::string line = fmt::format("{}: {}: {}", outcome.name, to_text(outcome.status), outcome.explanation());
    if (is_failure(outcome.status)) {
      Console::warn(line);
    } else if (outcome.status == Status::Written || options_.verbose) {
      console_.say(line);
    }
    console_.event("result", fields(outcome));
    report_.add(std::move(outcome));
  }

  /// For a failure that has been told of already.
  void record(Outcome outcome) { report_.add(std::move(outcome)); }

  /// Returns the exit code that the outcomes call for.
  int finish() const {
    if (options_.junit) write_file(*options_.junit, junit_xml(report_));
    if (options_.report) write_file(page(), html_page(report_));
    console_.say(report_.summary() + (options_.report ? "; see " + page().string() : ""));
    nlohmann::ordered_json counts;
    for (const Status status : all_statuses) counts[to_text(status)] = report_.count(status);
    console_.event("summary", counts);
    if (report_.count(Status::Error) > 0) return exit_bad_input;
    return report_.count(Status::Failed) + report_.count(Status::Missing) > 0 ? exit_different : exit_done;
  }

 private:
  fs::path page() const { return fs::path(*options_.report) / "index.html"; }

  static nlohmann::ordered_json fields(const Outcome& outcome) {
    nlohmann::ordered_json fields{{"name", outcome.name},
                                  {"status", to_text(outcome.status)},
                                  {"reference", outcome.reference.string()},
                                  {"message", outcome.explanation()}};
    if (const auto& difference = outcome.difference) {
      fields["differing"] = difference->differing;
      fields["outliers"] = difference->outliers;
      fields["largest"] = difference->largest;
      if (difference->differing > 0) fields["worst"] = {difference->x, difference->y};
    }
    return fields;
  }

  const Options& options_;
  const Console& console_;
  Report report_;
};

CheckRequest request_of(const Options& options) {
  if (!options.references) throw InputError("check needs --references DIR");
  return {.scenes = {options.operands.begin(), options.operands.end()},
          .overrides = overrides_of(options),
          .encoding = {.quality = quality_of(options), .depth = number_of<int>("--depth", options.depth)},
          .frames = options.frames,
          .references = *options.references,
          .tolerance = tolerance_of(options),
          .update = options.update};
}

/// Everything that can be found wrong without writing a file.
std::vector<Check> prepare(const CheckRequest& request, LazyStudio& studio) {
  const ExitOnSignal nothing_to_clean_up;
  std::vector<Check> checks = plan_checks(request);
  gather_mistakes(checks.size(), [&](std::size_t index) { studio.check_shaders(checks[index].scene); });
  studio.open();
  return checks;
}

void list_orphans(const std::vector<Check>& checks, const CheckRequest& request, const Console& console) {
  for (const fs::path& file : orphans(checks, request)) {
    console.say(fmt::format("{}: orphan: none of these scenes uses it", file.string()));
    console.event("orphan", {{"reference", file.string()}});
  }
}

}  // namespace

int run_check(const Options& options) {
  const Console console(options);
  const CheckRequest request = request_of(options);
  Reporter reporter("check", options, console);
  LazyStudio studio(options, console);
  const std::vector<Check> checks = prepare(request, studio);
  for (const Check& check : checks) reporter.refuse_replacing(check.scene.files);

  std::optional<int> first_error;
  for (const Check& check : checks) {
    const auto failure = studio.attempt(check.scene, [&] {
      check_scene(check, request, studio.open(), [&](Outcome outcome) { reporter.add(std::move(outcome)); });
    });
    if (!failure) continue;
    first_error = first_error.value_or(failure->code);
    reporter.record({.name = check.scene.name, .status = Status::Error, .message = failure->message});
  }

  if (request.update) list_orphans(checks, request, console);
  if (reporter.report().count(Status::Missing) > 0) console.say("--update writes the references that are missing.");
  console.stage_times(studio.times());
  return first_error.value_or(reporter.finish());
}

int run_compare(const Options& options) {
  const Console console(options);
  Reporter reporter("compare", options, console);
  StageTimes times;
  {
    const ExitOnSignal nothing_to_clean_up;
    const StageTimes::Timer timer(times, "compare");
    compare_files(options.operands[0], options.operands[1], reporter.report().tolerance(),
                  [&](Outcome outcome) { reporter.add(std::move(outcome)); });
  }
  console.stage_times(times);
  return reporter.finish();
}

}  // namespace metaball::cli
