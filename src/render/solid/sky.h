#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "gl/buffer.h"
#include "render/solid/panorama.h"
#include "scene/picture.h"
#include "scene/stage.h"

namespace metaball::solid {

/// How far the environment is turned about the y axis, in radians. The studio stays behind the camera, as its lamps
/// would around a turntable.
double sky_turn(const Stage& stage, const Picture& picture);

/// A factor on the environment's light.
glm::dvec3 sky_tint(const Environment& environment);

/// The environment on the device, blurred for each roughness, as sky.glsl reads it. Its colour, intensity and rotation
/// are left to the shader, so that it is prepared only once.
class Sky {
 public:
  /// `samples` is a power of two. Throws InputError if the environment's file can't be read.
  void load(const Environment& environment, bool above_floor, int samples);

  void bind() const;

  /// Directions that stand for all of the light, each with its share. Every 2nd, 4th or 8th is an even choice too.
  const std::vector<glm::vec4>& samples() const { return samples_; }

  /// A file's sun, which is a light of its own so that its shadows are sharp. The rest leaves it out.
  const std::optional<Sun>& sun() const { return sun_; }

 private:
  std::optional<std::tuple<std::filesystem::path, bool, bool, int>> loaded_;
  std::vector<glm::vec4> samples_;
  std::optional<Sun> sun_;
  gl::Buffer levels_;
};

}  // namespace metaball::solid
