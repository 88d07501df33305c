#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "compare/markup.h"
#include "compare/report.h"
#include "core/embedded.h"

namespace metaball {

const EmbeddedFiles& report_page_files();

namespace {

/// Fills the {names} in one of the files in page/.
template <class... Arguments>
std::string fill(std::string_view file, const Arguments&... arguments) {
  return fmt::vformat(report_page_files().at(file), fmt::make_format_args(arguments...));
}

std::string pane(const char* kind, const char* caption, const Report::Picture& picture) {
  if (picture.url.empty()) return "";
  return fill("pane.html", fmt::arg("kind", kind), fmt::arg("caption", caption), fmt::arg("url", picture.url),
              fmt::arg("width", picture.width), fmt::arg("height", picture.height));
}

std::string viewer(const Report::Entry& entry) {
  const std::string panes = pane("expected", "Expected", entry.expected) + pane("actual", "Actual", entry.actual) +
                            pane("heat", "Heat map", entry.heat);
  const std::optional<Difference>& difference = entry.outcome.difference;
  if (panes.empty()) return difference ? "<p class=note>Pictures are left out, to keep this page small.</p>" : "";
  const std::string worst = difference ? fmt::format("{},{}", difference->x, difference->y) : "";
  const int width = std::max(entry.expected.width, entry.actual.width);
  const int height = std::max(entry.expected.height, entry.actual.height);
  return fill("viewer.html", fmt::arg("panes", panes), fmt::arg("worst", worst), fmt::arg("width", width),
              fmt::arg("height", height));
}

std::string card(const Report::Entry& entry) {
  const Outcome& outcome = entry.outcome;
  return fill("card.html", fmt::arg("status", to_text(outcome.status)), fmt::arg("name", escape_markup(outcome.name)),
              fmt::arg("message", escape_markup(outcome.message)), fmt::arg("note", escape_markup(outcome.note)),
              fmt::arg("viewer", viewer(entry)));
}

std::string passed_table(const Report& report) {
  std::string rows;
  for (const Report::Entry& entry : report.entries()) {
    if (entry.outcome.status != Status::Passed) continue;
    rows += fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", escape_markup(entry.outcome.name),
                        escape_markup(entry.outcome.message));
  }
  if (rows.empty()) return "";
  return fmt::format(
      "<section class=\"card passed\"><h2><span class=badge>passed</span></h2><table>\n{}</table></section>", rows);
}

std::string tolerance_text(const Tolerance& tolerance) {
  if (tolerance.exact) return "Exact: no difference is allowed.";
  return fmt::format("Tolerance: {:g} in 255 anywhere, and a few lone pixels on edges.", tolerance.levels);
}

}  // namespace

std::string html_page(const Report& report) {
  std::string cards;
  for (const Status status : all_statuses) {
    for (const Report::Entry& entry : report.entries()) {
      if (entry.outcome.status == status && status != Status::Passed) cards += card(entry);
    }
  }
  return fill("report.html", fmt::arg("command", report.command()), fmt::arg("summary", report.summary()),
              fmt::arg("tolerance", tolerance_text(report.tolerance())), fmt::arg("cards", cards),
              fmt::arg("passed", passed_table(report)), fmt::arg("style", report_page_files().at("report.css")),
              fmt::arg("script", report_page_files().at("report.js")));
}

}  // namespace metaball
