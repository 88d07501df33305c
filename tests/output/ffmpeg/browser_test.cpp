// From the scene file to the screen.

#include "support/browser.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "output/film.h"

namespace metaball {
namespace {

constexpr int width = 320;
constexpr int height = 180;

/// Saturated colours show a wrong matrix, near-black and near-white a wrong range, and grey a wrong transfer curve.
constexpr const char* scene = R"({"size": [320, 180], "fps": 10, "duration": 0.6, "background": "#faf9f7", "balls": [
    {"position": [-0.6, 0.25], "radius": 0.13, "color": "#00ff00"},
    {"position": [0, 0.25], "radius": 0.13, "color": "#e02040"},
    {"position": [0.6, 0.25], "radius": 0.13, "color": "#16171a"},
    {"position": [-0.6, -0.25], "radius": 0.13, "color": "#606060"},
    {"position": [0.6, -0.25], "radius": 0.13, "color": "#40404080"},
    {"position": [0, -0.25], "radius": 0.13, "color": "white", "orbit": {"radius": [0.2, 0], "period": 0.8}}]})";

/// show() puts one file on a coloured page: a picture, or a video that has played to its end.
constexpr const char* page = R"(<!doctype html><body style="margin: 0; background: #ffb000"><script>
async function show(file) {
  const element = document.createElement(file.endsWith('.png') ? 'img' : 'video');
  element.src = file;
  document.body.replaceChildren(element);
  if (element.decode) await element.decode();
  else await Promise.all([element.play(), new Promise(ended => element.onended = ended)]);
  for (let frame = 0; frame < 3; ++frame) await new Promise(requestAnimationFrame);
  return element.duration;
}
</script>)";

struct Difference {
  double mean = 0;  ///< In levels out of 255, over all pixels.
  double flat = 0;  ///< The largest where the colour is the same for some pixels all round.
};

/// Without a GPU, Chromium converts with libyuv, whose BT.709 takes 2 for the 2.112 that scales blue's chroma.
double blue_allowance(Color color) {
  const double luma = glm::dot(glm::dvec3(color), {0.2126, 0.7152, 0.0722});
  return std::abs(color.b - luma) * 255 * 0.112 / 2.112;
}

Difference difference(const Film& expected, const Film& actual) {
  constexpr int margin = 12;  // An edge rings through the block that it crosses.
  Difference result;
  for (int y = margin; y < height - margin; ++y) {
    for (int x = margin; x < width - margin; ++x) {
      const Color miss = glm::abs(actual.at(x, y) - expected.at(x, y)) * 255.0;
      const double error = std::max({miss.r, miss.g, miss.b - blue_allowance(expected.at(x, y))});
      result.mean += error / (width * height);
      bool flat = true;
      for (const int down : {-margin, 0, margin})
        for (const int across : {-margin, 0, margin}) flat &= expected.at(x + across, y + down) == expected.at(x, y);
      if (flat) result.flat = std::max(result.flat, error);
    }
  }
  return result;
}

TEST(Chromium, PlaysTheMp4AndTheTransparentWebmAsItShowsThePng) {
  const Sandbox box;
  box.write("scene.json", scene);
  box.write("page.html", page);
  Browser browser(box / "page.html", width, height);
  const auto screenshot = [&](const std::string& name) {
    box.write(name, browser.screenshot());
    return Film(box, name, width, height);
  };

  for (const std::string video : {"opaque.mp4", "clear.webm"}) {
    SCOPED_TRACE(video);
    const char* background = video == "clear.webm" ? "--set background=transparent" : "";
    box.output_of(
        fmt::format("metaball render scene.json {0} -o {1}; metaball render scene.json {0} --frames 5 -o {1}.png",
                    background, video));
    browser.evaluate(fmt::format("show('{}.png')", video));
    const Film picture = screenshot("picture.png");
    EXPECT_EQ(picture.at(2, 2).b == 0, video == "clear.webm");  // Whether the page shows through.

    EXPECT_NEAR(std::stod(browser.evaluate(fmt::format("show('{}')", video))), 0.6, 1e-3);
    const Difference found = difference(picture, screenshot("video.png"));
    EXPECT_LE(found.flat, 4);  // 3 for the encoding, and 1 for libyuv's rounding.
    EXPECT_LE(found.mean, 2);
  }
}

}  // namespace
}  // namespace metaball
