#include "motion/inspect.h"

#include <fmt/core.h>

#include <utility>

#include "core/interrupt.h"
#include "motion/pose_at.h"

namespace metaball {

void inspect(const Scene& scene, double time, std::ostream& out) {
  const Timeline& timeline = scene.timeline;
  const Pose pose = pose_at(scene, time);
  out << fmt::format("{{\n  \"size\": [{}, {}],\n  \"frames\": {},\n  \"fps\": {},\n  \"duration\": {},\n",
                     scene.picture.width, scene.picture.height, timeline.frames, timeline.fps.value(),
                     timeline.duration)
      << fmt::format("  \"loop\": {},\n  \"time\": {},\n  \"balls\": [", timeline.loops, time);
  const char* separator = "\n";
  for (std::size_t layer = 0; layer < pose.balls.size(); ++layer) {
    for (const Ball& ball : pose.balls[layer]) {
      stop_if_interrupted();
      const glm::dvec3& at = ball.position;
      out << std::exchange(separator, ",\n")
          << fmt::format(
                 R"(    {{"position": [{}, {}{}], "radius": {}, "strength": {}, "color": [{}, {}, {}, {}], "layer": {}}})",
                 at.x, at.y, pose.stage.camera ? fmt::format(", {}", at.z) : "", ball.radius, ball.strength,
                 ball.color.r, ball.color.g, ball.color.b, ball.color.a, layer);
    }
  }
  out << "\n  ]\n}\n";
}

}  // namespace metaball
