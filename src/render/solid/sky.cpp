#include "render/solid/sky.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "render/solid/space.h"

namespace metaball::solid {
namespace {

constexpr int level_count = 7;
constexpr int widest = 2048;

/// The standard deviation of level 1's blur, in radians. It doubles with each level.
constexpr float first_spread = 0.025F;

/// The floor takes the place of the lower half. The fourth channel holds its share.
void make_room_for_floor(Panorama& panorama) {
  for (int y = 0; y < panorama.size.y; ++y) {
    const float share = glm::smoothstep(0.0F, 0.15F, -std::cos(panorama.polar_angle(y)));
    for (int x = 0; x < panorama.size.x; ++x) panorama.at(x, y) = glm::mix(panorama.at(x, y), {0, 0, 0, 1}, share);
  }
}

/// The sharp picture, five that are more and more blurred, and the light that a matte surface gathers.
std::vector<Panorama> blur_levels(Panorama sharp) {
  Panorama source = sharp.resized(256);
  std::vector<Panorama> levels;
  levels.push_back(std::move(sharp));
  for (float spread = first_spread; levels.size() < level_count - 1; spread *= 2) {
    levels.push_back(source.blurred(std::sqrt(10.0F) * spread, true));
    source = source.resized(std::max(source.size.x / 2, 64));
  }
  levels.push_back(source.blurred(glm::half_pi<float>(), false));
  return levels;
}

struct Patch {
  glm::vec3 direction;
  float mass;        ///< How many samples it deserves, in proportion.
  float brightness;  ///< Its light, for each unit of mass.
};

std::vector<Patch> patches_of(const Panorama& panorama) {
  const std::vector<glm::vec3> directions = panorama.directions();
  const auto area = [&](std::size_t texel) { return glm::length(glm::vec2(directions[texel].x, directions[texel].z)); };
  float light = 0;
  float total_area = 0;
  for (std::size_t texel = 0; texel < directions.size(); ++texel) {
    light += glm::dot(glm::vec3(panorama.texels[texel]), luminance) * area(texel);
    total_area += area(texel);
  }
  const float mean = std::max(light / total_area, 1e-12F);

  // A floor returns some of the light. Dim parts get samples too, for surfaces that face away from the bright ones.
  std::vector<Patch> patches;
  for (std::size_t texel = 0; texel < directions.size(); ++texel) {
    const glm::vec4& value = panorama.texels[texel];
    const float relative = glm::dot(glm::vec3(value), luminance) / mean + 0.7F * value.a + 1e-3F;
    patches.push_back({directions[texel], (relative + 0.15F) * area(texel), relative / (relative + 0.15F)});
  }
  return patches;
}

/// Halves the patches' mass across their widest direction until there are `count` parts. After Debevec, "A median cut
/// algorithm for light probe sampling", 2005.
void cut_into_samples(std::vector<Patch> patches, int count, std::vector<glm::vec4>& samples) {
  float mass = 0;
  glm::vec4 light{0};
  for (const Patch& patch : patches) {
    mass += patch.mass;
    light += glm::vec4(patch.direction, 1) * (patch.mass * patch.brightness);
  }
  const glm::vec3 center = glm::vec3(light) / light.w;
  if (count == 1) {
    samples.emplace_back(glm::normalize(center), light.w);
    return;
  }

  // A few steps of power iteration find the axis of greatest variance.
  glm::mat3 scatter{1e-12F};
  for (const Patch& patch : patches)
    scatter += glm::outerProduct(patch.direction - center, patch.direction - center) * (patch.mass / mass);
  glm::vec3 axis{0.36, 0.8, 0.48};
  for (int step = 0; step < 6; ++step) axis = glm::normalize(scatter * axis);
  std::ranges::stable_sort(patches, {}, [&](const Patch& patch) { return glm::dot(patch.direction, axis); });

  auto middle = patches.begin();
  float wanted = mass / 2;
  for (; middle + 1 != patches.end() && middle->mass < wanted; ++middle) wanted -= middle->mass;
  std::vector<Patch> first(patches.begin(), middle + 1);
  std::vector<Patch> second(middle, patches.end());
  first.back().mass = wanted;
  second.front().mass -= wanted;
  cut_into_samples(std::move(first), count / 2, samples);
  cut_into_samples(std::move(second), count / 2, samples);
}

Panorama panorama_of(const Environment& environment) {
  if (environment.file.empty()) return environment.color ? Panorama({256, 128}, {1, 1, 1, 0}) : studio_panorama();
  const Panorama whole = read_panorama(environment.file);
  return whole.resized(std::clamp(whole.size.x / 2 * 2, 256, widest));
}

}  // namespace

double sky_turn(const Stage& stage, const Picture& picture) {
  const Environment& environment = stage.environment;
  const double own = glm::radians(environment.rotation);
  if (!environment.file.empty() || environment.color) return own;
  const glm::dmat3 rays = pixel_to_ray(stage.camera.value(), picture);
  const glm::dvec3 forward = rays * glm::dvec3(picture.width / 2.0, picture.height / 2.0, 1);
  // A camera that looks straight down faces the top of its picture.
  const glm::dvec3 heading = forward + std::pow(forward.y, 3) * glm::normalize(rays[1]);
  return own + std::atan2(-heading.x, -heading.z);
}

glm::dvec3 sky_tint(const Environment& environment) {
  return glm::dvec3(to_linear(environment.color.value_or(Color(1)))) * environment.intensity;
}

void Sky::load(const Environment& environment, bool above_floor, int samples) {
  const std::tuple wanted{environment.file, environment.color.has_value(), above_floor, samples};
  if (loaded_ == wanted) return;
  loaded_.reset();

  Panorama sharp = panorama_of(environment);
  if (above_floor) make_room_for_floor(sharp);
  sun_ = environment.file.empty() ? std::nullopt : sharp.take_sun();
  samples_.clear();
  cut_into_samples(patches_of(sharp.resized(128)), samples, samples_);

  std::vector<glm::vec4> texels(level_count);
  int index = 0;
  for (const Panorama& level : blur_levels(std::move(sharp))) {
    texels[index++] = {texels.size(), level.size, 0};
    texels.insert(texels.end(), level.texels.begin(), level.texels.end());
  }
  levels_.upload(texels);
  loaded_ = wanted;
}

void Sky::bind() const { levels_.bind_texels(5, gl::Texel::Float4); }

}  // namespace metaball::solid
