#include <sstream>

#include "core/error.h"
#include "fuzz/targets.h"
#include "motion/pose_at.h"
#include "scene/animation.h"
#include "scene/overrides.h"

namespace metaball::test {
namespace {

const std::string file = METABALL_SOURCE_DIR "/scenes/fuzzed.json";

/// Whether the scene might name a file outside its own folder, such as a terminal that would block the run.
bool leaves_folder(const std::string& text, const Overrides& overrides) {
  Document document(text, file);
  if (document.root().is(JsonKind::Object)) apply_overrides(overrides, document);
  for (std::uint32_t index = 0; index < document.size(); ++index) {
    const std::string_view string = Json(document, index).string();
    if (string.starts_with('/') || string.find("..") != std::string_view::npos) return true;
  }
  return false;
}

void check_message(const std::string& message) {
  std::istringstream lines(message);
  for (std::string line; std::getline(lines, line);) {
    require(line.starts_with(file + ':') || line.starts_with("--") || line.starts_with("there are more mistakes"),
            "each line names its place");
    require(std::ranges::none_of(line, [](unsigned char c) { return c < ' '; }), "no control characters");
    require(line.size() < 2000 + 200 * limits::nesting, "the user's text is cut short");
  }
}

bool is_color(const glm::dvec4& color) { return color == glm::clamp(color, 0.0, 1.0); }

void check_ball(const Ball& ball, bool solid) {
  require(std::isfinite(glm::length(ball.position) + ball.radius + ball.strength), "a ball is finite");
  require(ball.radius >= 0 && glm::all(glm::greaterThanEqual(ball.extent, glm::vec3(0))), "no size is negative");
  require(glm::all(glm::greaterThan(ball.scale, glm::vec3(0))), "a scale is above 0");
  require(std::abs(glm::length(ball.rotation) - 1) < 1e-5, "a rotation keeps lengths");
  require(is_color(ball.color), "a colour is from 0 to 1");
  require(solid || (ball.position.z == 0 && ball.rotation.x == 0 && ball.rotation.y == 0), "2D stays in the plane");
}

void check_pose(const Pose& pose) {
  require(pose.progress >= 0 && pose.progress <= 1, "progress is from 0 to 1");
  require(pose.stage.view.height > 0, "the view has a height");
  require(pose.balls.size() == pose.stage.layers.size(), "each layer has a list of balls");
  for (const Style& layer : pose.stage.layers) {
    require(layer.field.threshold > 0, "a threshold is above 0");
    require(is_color(layer.look.color.value_or(layer.look.core)), "a look's colour is from 0 to 1");
    require(!layer.look.stops.empty() && std::ranges::is_sorted(layer.look.stops, {}, &Stop::value), "stops rise");
  }
  for (const std::vector<Ball>& balls : pose.balls)
    for (const Ball& ball : balls) check_ball(ball, pose.stage.camera.has_value());
}

void check_scene(const Scene& scene) {
  const Timeline& timeline = scene.timeline;
  require(timeline.frames >= 1 && timeline.frames <= limits::frames, "the frames are within the limit");
  require(std::min(scene.picture.width, scene.picture.height) >= 1 &&
              std::max(scene.picture.width, scene.picture.height) <= limits::pixels,
          "the size is within the limit");
  std::size_t balls = 0;
  for (const Run layer : scene.animation->layers) balls += scene.animation->ball_count(layer);
  require(balls <= limits::balls, "the balls are within the limit");

  constexpr std::size_t most_posed = 200;  // More would only slow the search.
  if (balls > most_posed) return;
  for (const double time : {0.0, 0.37, timeline.time_of(timeline.frames - 1), -1e-17, 1e300})
    check_pose(pose_at(scene, time));
}

void try_scene(const std::string& text, const Overrides& overrides) {
  try {
    if (!leaves_folder(text, overrides)) check_scene(load_scene({text, file}, overrides));
  } catch (const InputError& error) {
    check_message(error.what());
  }
}

}  // namespace

void fuzz_scene(std::string_view input) { try_scene(std::string(input), {}); }

void fuzz_set(std::string_view input) {
  std::istringstream lines{std::string(input)};
  std::string text;
  std::getline(lines, text);
  Overrides overrides;
  for (std::string line; std::getline(lines, line);) {
    const std::string value = line.substr(line.find(' ') + 1);
    if (line.starts_with("--size "))
      overrides.size = value;
    else if (line.starts_with("--fps "))
      overrides.fps = value;
    else if (line.starts_with("--duration "))
      overrides.duration = value;
    else
      overrides.set.push_back(line);
  }
  try_scene(text, overrides);
}

}  // namespace metaball::test
