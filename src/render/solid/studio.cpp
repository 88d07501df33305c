#include <array>

#include "core/parallel.h"
#include "render/solid/panorama.h"

namespace metaball::solid {
namespace {

/// A glowing rounded rectangle that faces the centre, and is brightest in its middle. Angles are in degrees.
class Softbox {
 public:
  /// `azimuth` runs from +z, where the default camera is, towards +x.
  Softbox(float azimuth, float elevation, glm::vec2 angles, glm::vec3 radiance)
      : half_(glm::tan(glm::radians(angles / 2.0F))), radiance_(radiance) {
    const glm::vec2 sine = glm::sin(glm::radians(glm::vec2(azimuth, elevation)));
    const glm::vec2 cosine = glm::cos(glm::radians(glm::vec2(azimuth, elevation)));
    const glm::vec3 outward{sine.x * cosine.y, sine.y, cosine.x * cosine.y};
    const glm::vec3 across{cosine.x, 0, -sine.x};
    axes_ = {across, glm::cross(outward, across), outward};
  }

  glm::vec3 light_along(const glm::vec3& direction) const {
    const glm::vec3 own = direction * axes_;
    if (own.z < 0.3F) return glm::vec3(0);
    const glm::vec2 at = glm::abs(glm::vec2(own)) / own.z;
    const float corner = 0.4F * glm::min(half_.x, half_.y);
    const float beyond = glm::length(glm::max(at - half_ + corner, 0.0F)) - corner;
    const float falloff = 1 - 0.3F * glm::min(glm::dot(at / half_, at / half_), 2.0F);
    return radiance_ * (falloff * (1 - glm::smoothstep(-0.02F, 0.02F, beyond)));
  }

 private:
  glm::mat3 axes_{1};
  glm::vec2 half_;
  glm::vec3 radiance_;
};

/// The room: a ceiling that fades away from the key light, so that flat metal has a sheen, walls that darken towards
/// the horizon, and a grey ground.
glm::vec3 room(const glm::vec3& direction) {
  const float ceiling = glm::mix(0.55F, 0.06F, glm::smoothstep(-0.6F, 0.6F, direction.x - 0.3F * direction.z));
  const float above = 0.13F + ceiling * glm::smoothstep(0.0F, 0.9F, direction.y) + 0.2F * glm::max(direction.z, 0.0F);
  const float below = 0.13F + 0.17F * glm::smoothstep(0.0F, 0.8F, -direction.y);
  return glm::vec3(glm::mix(below, above, glm::smoothstep(-0.15F, 0.05F, direction.y)));
}

}  // namespace

Panorama studio_panorama() {
  const std::array softboxes{
      Softbox(-40, 42, {36, 27}, {12.2, 11.9, 11.5}),  // Key
      Softbox(62, 14, {20, 44}, {3.0, 3.1, 3.3}),      // Fill
      Softbox(138, 24, {13, 56}, {6.0, 6.2, 6.6}),     // Right rim
      Softbox(-128, 18, {10, 50}, {3.6, 3.5, 3.4}),    // Left rim
  };
  Panorama panorama({1024, 512});
  const std::vector<glm::vec3> directions = panorama.directions();
  parallel_for(directions.size(), 32768, [&](std::size_t begin, std::size_t end) {
    for (std::size_t texel = begin; texel < end; ++texel) {
      glm::vec3 light = room(directions[texel]);
      for (const Softbox& softbox : softboxes) light += softbox.light_along(directions[texel]);
      panorama.texels[texel] = glm::vec4(light, 0);
    }
  });
  return panorama;
}

}  // namespace metaball::solid
