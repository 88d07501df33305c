#pragma once

#include "render/solid/ray_jobs.h"
#include "render/solid/sky.h"
#include "render/solid/sources.h"

namespace metaball::solid {

/// All that the `surface` look needs to know of a pose's light. Each source is a fixed set of samples, and each sample
/// has a traced shadow map, so shadows soften with distance as real ones do, and have no noise.
class Lighting {
 public:
  Lighting(Programs& programs, RayJobs& jobs) : programs_(programs), jobs_(jobs) {}

  /// Traces the shadow maps, and gathers the light on the floor.
  void load(const Stage& stage, const Geometry& geometry, const Effort& effort, const Picture& picture);

  void bind() const;

  const ShaderInputs& inputs() const { return inputs_; }

 private:
  void cast_shadows(const std::vector<Source>& sources, const Geometry& geometry);
  void light_floor(const Stage& stage, const Casters& casters, int side, const Picture& picture);

  Programs& programs_;
  RayJobs& jobs_;
  ShaderInputs inputs_;
  Sky sky_;
  gl::Buffer sources_;
  gl::Buffer shadow_maps_;
  gl::Buffer floor_maps_;
};

}  // namespace metaball::solid
