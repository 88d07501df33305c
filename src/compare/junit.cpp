#include <fmt/core.h>

#include "compare/markup.h"
#include "compare/report.h"

namespace metaball {
namespace {

std::string test_case(const std::string& suite, const Outcome& outcome) {
  const std::string explanation = escape_markup(outcome.explanation());
  std::string body = fmt::format("<system-out>{}: {}</system-out>", to_text(outcome.status), explanation);
  if (is_failure(outcome.status)) {
    body = fmt::format(R"(<{0} type="{1}" message="{2}">{2}</{0}>)",
                       outcome.status == Status::Error ? "error" : "failure", to_text(outcome.status), explanation);
  }
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\">\n      {}\n    </testcase>\n", suite,
                     escape_markup(outcome.name), body);
}

}  // namespace

std::string junit_xml(const Report& report) {
  const std::string suite = "metaball." + report.command();
  const std::string attributes =
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}")", suite, report.entries().size(),
                  report.count(Status::Failed) + report.count(Status::Missing), report.count(Status::Error));
  std::string xml =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", attributes);
  for (const Report::Entry& entry : report.entries()) xml += test_case(suite, entry.outcome);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace metaball
