#include "compare/report.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "canvas.h"
#include "support/browser.h"

namespace metaball {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string awkward = R"(<img src=x onerror="document.title='hacked'"> &amp; ]]> {name} </script> é)";

Outcome outcome(const std::string& name, const Painter& expected, const Painter& actual, int actual_width = 160) {
  return named(judge({paint(160, 90, expected), origin_text(awkward)},
                     {paint(actual_width, 90, actual, {.bits = 16}), origin_text("today's")}, {}),
               name, "");
}

Report sample_report() {
  const Painter red = plain({200, 0, 0});
  Report report("check", {}, Report::page_budget);
  report.add(outcome("same", red, red));
  report.add({.name = "new", .status = Status::Missing, .message = awkward, .actual = paint(16, 9, red)});
  report.add(outcome(awkward, red, [](int x, int y) { return Levels{0, 0, x == 100 && y == 30 ? 255.0 : 180}; }));
  report.add(outcome("wider\x01\xff\uFFFF\n", red, red, 200));
  report.add({.name = "broken", .status = Status::Error, .message = "no"});
  return report;
}

TEST(Report, JunitIsWellFormedAndKeepsNamesAsText) {
  const Sandbox box;
  box.write("j.xml", junit_xml(sample_report()));
  const auto query = [&](const std::string& path) { return box.output_of("xmllint --xpath '" + path + "' j.xml"); };
  EXPECT_EQ(query("concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"), "531\n");
  EXPECT_EQ(query("concat(count(//testcase), count(//failure), count(//error))"), "531\n");
  EXPECT_EQ(query("string(//testcase[3]/@name)"), awkward + "\n");
  EXPECT_EQ(query("string(//testcase[4]/@name)"), "wider\uFFFD\uFFFD\uFFFD\n\n");
  EXPECT_THAT(query("string(//testcase[4]/failure/@message)"), HasSubstr("the size is 200x90, not 160x90"));
}

TEST(Report, NotesOnlyTheOriginsThatDiffer) {
  const auto note = [](const PngText& expected) {
    return judge({paint(1, 1, plain({})), expected}, {paint(1, 1, plain({9})), origin_text("B")}, {}).note;
  };
  EXPECT_EQ(note(origin_text("B")), "");
  EXPECT_EQ(note({}), "");
  EXPECT_EQ(note(origin_text("A")), "the reference was made on A, and this picture on B");
  EXPECT_EQ(note({{"Software", "metaball 0.0.1"}, {"Source", "B"}}),
            "the reference was made by metaball 0.0.1, and this picture by metaball " METABALL_VERSION);
}

TEST(Report, LeavesPicturesOutOnceItsBudgetIsSpent) {
  Report report("compare", {}, 1);
  for (const char* name : {"first", "second"}) report.add(outcome(name, plain({}), plain({9})));
  const std::string page = html_page(report);
  EXPECT_THAT(page.substr(0, page.find(">second<")), HasSubstr("data:image/png"));
  EXPECT_THAT(page.substr(page.find(">second<")), Not(HasSubstr("data:image/png")));
  EXPECT_THAT(page, HasSubstr("Pictures are left out"));
}

class Page : public testing::Test {
 protected:
  struct Point {
    double x, y;
  };

  static std::filesystem::path write_page(const Sandbox& folder) {
    folder.write("index.html", html_page(sample_report()));
    return folder / "index.html";
  }

  std::string all(const std::string& selector, const std::string& property) {
    return browser.evaluate(
        fmt::format("[...document.querySelectorAll('{}')].map(e => e.{}).join('|')", selector, property));
  }

  /// A point in the first failure's element, by fractions of its width and height.
  Point at(const std::string& selector, double x = 0.5, double y = 0.5) {
    Point point{};
    std::istringstream(
        browser.evaluate(fmt::format("(b => `${{b.x + b.width * {}}} ${{b.y + b.height * {}}}`)"
                                     "(document.querySelector('.failed {}').getBoundingClientRect())",
                                     x, y, selector))) >>
        point.x >> point.y;
    return point;
  }

  void drag(Point from, Point to) { browser.drag(from.x, from.y, to.x, to.y); }
  void click(Point point) { drag(point, point); }

  std::string colour_on_screen(Point point) {
    box.write("screen.png", browser.screenshot());
    const Image screen = read_png(box / "screen.png").image;
    const Pixel pixel = Pixels(screen)(static_cast<int>(point.x), static_cast<int>(point.y));
    return fmt::format("{} {} {}", pixel.r / one_level, pixel.g / one_level, pixel.b / one_level);
  }

  std::string readout() { return browser.evaluate("document.querySelector('.failed output').textContent"); }

  void expect_failures_first_as_text() {
    EXPECT_EQ(all(".badge", "textContent"), "error|failed|failed|missing|passed");
    EXPECT_EQ(all(".name", "textContent"), "broken|" + awkward + "|wider\uFFFD\uFFFD\uFFFD\n|new");
    EXPECT_EQ(all("title", "text"), "1 error, 2 failed, 1 missing, 1 passed · metaball check");
    EXPECT_EQ(all(".panes > .pane img", "naturalWidth"), "160|160|160|160|200|16");
    EXPECT_EQ(all(R"([src]:not([src^="data:"]), [href])", "outerHTML"), "");
  }

  void expect_the_slider_to_wipe() {
    EXPECT_EQ(colour_on_screen(at(".wipe .pane", 0.4)), "200 0 0");
    EXPECT_EQ(colour_on_screen(at(".wipe .pane", 0.7)), "0 0 180");
    drag(at(".wipe input"), at(".wipe input", 0.9));
    EXPECT_EQ(colour_on_screen(at(".wipe .pane", 0.7)), "200 0 0");
  }

  void expect_zoom_to_show_sharp_pixels() {
    click(at(".worst"));
    EXPECT_EQ(readout(), "100,30   expected 200 0 0   actual 0 0 255");
    const double pixel = 1.0 / 48;  // Of a pane's width.
    EXPECT_EQ(colour_on_screen(at(".actual", 0.5 + 0.3 * pixel)), "0 0 255");
    EXPECT_EQ(colour_on_screen(at(".actual", 0.5 + 0.7 * pixel)), "0 0 180");
    EXPECT_EQ(colour_on_screen(at(".heat")), "255 30 40");

    drag(at(".wipe .pane"), at(".wipe .pane", 0.25));
    EXPECT_EQ(colour_on_screen(at(".actual", 0.25)), "0 0 255");
    click(at(".fit"));
    click(at(".wipe .pane", 100.5 / 160, 30.5 / 90));
    EXPECT_EQ(colour_on_screen(at(".actual", 101.0 / 160 - 0.005, 30.5 / 90)), "0 0 255");
  }

  Sandbox box;
  Browser browser{write_page(box), 1280, 1100};
};

// One test, since starting the browser takes most of its time.
TEST_F(Page, WorksInABrowser) {
  expect_failures_first_as_text();
  expect_the_slider_to_wipe();
  expect_zoom_to_show_sharp_pixels();
}

}  // namespace
}  // namespace metaball
