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

/// The room, which is most of what metal shows: a tent that is bright behind the camera and dim behind the subject,
/// over a pale sweep. A dark horizon between them draws a mirror's shape.
glm::vec3 room(const glm::vec3& direction) {
  const float front = glm::smoothstep(-0.4F, 1.1F, direction.z - 0.35F * direction.x);
  const float tent = glm::mix(0.13F, 0.85F, front) * (1 - 0.6F * glm::smoothstep(0.1F, 0.8F, direction.y));
  const float sweep = glm::mix(0.06F, 0.1F + 0.34F * front, glm::smoothstep(0.05F, 0.55F, -direction.y));
  return glm::vec3(glm::mix(sweep, tent, glm::smoothstep(-0.12F, -0.02F, direction.y)));
}

}  // namespace

Panorama studio_panorama() {
  const std::array softboxes{
      Softbox(-38, 37, {21, 17}, {26.4, 26.0, 25.3}),  // Key
      Softbox(64, 14, {7, 40}, {3.8, 3.9, 4.2}),       // Fill
      Softbox(200, 66, {62, 62}, glm::vec3(0.66F)),    // Top
      Softbox(138, 20, {13, 56}, {6.0, 6.2, 6.6}),     // Right rim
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
