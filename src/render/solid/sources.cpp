#include "render/solid/sources.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "core/arithmetic.h"

namespace metaball::solid {
namespace {

/// Rounds up to one of six steps an octave.
double stepped(double length) { return std::exp2(std::ceil(6 * std::log2(length)) / 6); }

/// `count` even points of a disc of radius 1 that faces `axis`. Vogel, "A better way to construct the sunflower head".
std::vector<glm::vec3> disc_points(const glm::vec3& axis, int count) {
  if (count == 1) return {glm::vec3(0)};
  const glm::vec3 u =
      glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
  const glm::vec3 v = glm::cross(axis, u);
  std::vector<glm::vec3> points;
  for (int index = 0; index < count; ++index) {
    const auto number = static_cast<float>(index);
    const float angle = number * glm::two_pi<float>() / (1 + glm::golden_ratio<float>());
    points.push_back(std::sqrt((number + 0.5F) / static_cast<float>(count)) *
                     (u * std::cos(angle) + v * std::sin(angle)));
  }
  return points;
}

Source directional_source(const Light& light) {
  return {.kind = Source::Kind::Directional,
          .color = glm::dvec3(to_linear(light.color)) * light.intensity,
          .place = light.direction == glm::dvec3(0) ? glm::dvec3(0, 1, 0) : -glm::normalize(light.direction),
          .size = static_cast<float>(std::sin(glm::radians(std::min(light.angle, 180.0)) / 2))};
}

Source point_source(const Light& light, const Space& space, const Casters& casters) {
  Source source{.kind = Source::Kind::Point,
                .color = glm::dvec3(to_linear(light.color)) * (light.intensity / (space.unit() * space.unit())),
                .place = space.from_world(light.position),
                .size = static_cast<float>(light.radius / space.unit())};
  const float distance = glm::distance(casters.center, source.place);
  const float sine = (casters.radius + source.size) / distance;
  source.aim = {distance > 0 ? (casters.center - source.place) / distance : glm::vec3(0, -1, 0),
                sine < 1 ? 2 * std::sin(std::asin(sine) / 2) : 2};
  return source;
}

/// A wider source needs more maps, and their blur hides coarser texels.
void sample_light(Source& source, const Casters& casters, int most) {
  const bool point = source.kind == Source::Kind::Point;
  const float sine =
      point ? source.size / std::max(glm::distance(casters.center, source.place), casters.focus) : source.size;
  const int count = std::clamp(static_cast<int>(std::min(sine * 12, 1.0F) * static_cast<float>(most)), 1, most);
  for (const glm::vec3& offset : disc_points(point ? glm::vec3(source.aim) : source.place, count)) {
    const glm::vec3 aside = offset * source.size;
    const float ahead = point ? 1 : std::sqrt(1 - glm::dot(aside, aside));
    source.samples.emplace_back(source.place * ahead + aside, 1);
  }
}

}  // namespace

Casters::Casters(const Geometry& geometry, const Camera& camera, const Picture& picture) {
  const Space space(camera);
  const Box all = geometry.bounds();
  center = subject = space.from_world(camera.target);
  if (all.empty()) return;
  const float distance = std::max(0.75F * glm::length(glm::clamp(glm::vec3(0), all.low, all.high)), 1.0F);
  subject *= distance;
  const double half_view = std::tan(glm::radians(camera.fov) / 2) * std::max(1.0 * picture.width / picture.height, 1.0);
  const float in_view = distance * static_cast<float>(std::clamp(1.5 * half_view, 0.6, 2.0));
  const Box near = {glm::clamp(subject - in_view, all.low, all.high), glm::clamp(subject + in_view, all.low, all.high)};

  // Snapped to steps, so that the maps' texels mostly stay where they are from frame to frame.
  const double grid = space.unit() * std::exp2(std::floor(std::log2(std::max(largest(near.half()), 1e-6F)))) / 8;
  center = space.from_world(glm::round(space.to_world(near.center()) / grid) * grid);
  radius = static_cast<float>(stepped(geometry.radius_about(center) * 1.03));
  focus = std::min(radius, in_view);
}

int scaled_side(double side, const Picture& picture) {
  const double scale = std::sqrt(static_cast<double>(picture.width) * picture.height / (1920 * 1080));
  return round_up(static_cast<int>(side * std::clamp(std::sqrt(scale), 0.4, 1.0)), 8);
}

std::vector<Source> light_sources(const Stage& stage, const Sky& sky, const Casters& casters, const Effort& effort,
                                  const Picture& picture) {
  const Space space(stage.camera.value());
  const bool sky_is_on = stage.environment.intensity > 0;
  const glm::quat turn = glm::angleAxis(static_cast<float>(sky_turn(stage, picture)), glm::vec3(0, 1, 0));
  std::vector<Source> sources{{.map_side = sky_is_on ? scaled_side(effort.sky_map_side, picture) : 0}};
  for (const glm::vec4& sample : sky.samples()) sources[0].samples.emplace_back(turn * glm::vec3(sample), sample.w);
  if (!sky_is_on) sources[0].samples.resize(1);

  const int sharing = std::max(static_cast<int>(stage.lights.size()) + sky.sun().has_value(), 2);
  const auto add = [&](Source source, bool shadow) {
    sample_light(source, casters, std::max(effort.light_maps * 4 / std::max(sharing, 4), 1));
    const double texels = 2.0 * effort.light_texels / sharing / static_cast<double>(source.samples.size());
    if (shadow) source.map_side = scaled_side(std::sqrt(texels), picture);
    sources.push_back(std::move(source));
  };
  if (const std::optional<Sun>& sun = sky.sun(); sun && sky_is_on)
    add({Source::Kind::Directional, sun->light * glm::vec3(sky_tint(stage.environment)), turn * sun->direction,
         sun->size},
        true);
  for (const Light& light : stage.lights) {
    const bool point = light.type == LightType::Point;
    const bool below_floor = stage.floor && (point ? light.position.y < stage.floor->height : light.direction.y > 0);
    if (light.intensity == 0 || (below_floor && light.shadow)) continue;
    add(point ? point_source(light, space, casters) : directional_source(light), light.shadow);
  }
  std::ranges::stable_sort(sources, {}, &Source::sharp);
  return sources;
}

}  // namespace metaball::solid
