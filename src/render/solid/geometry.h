#pragma once

#include "gl/buffer.h"
#include "motion/pose.h"
#include "render/programs.h"
#include "render/solid/cell_tree.h"

namespace metaball::solid {

/// A pose's surfaces on the device, as geometry.glsl reads them.
class Geometry {
 public:
  /// Throws InputError if the scene is more than the device can address.
  void load(const Pose& pose, const Picture& picture);

  void bind() const;

  /// What tracing needs.
  const ShaderInputs& inputs() const { return inputs_; }

  /// Whether rays can pass through some surface's alpha.
  bool translucent() const { return translucent_; }

  /// The box around all surfaces.
  Box bounds() const;

  /// The distance from a point to the farthest part of any surface.
  float radius_about(const glm::vec3& point) const;

 private:
  /// Returns the layer's root, or -1 if it has no surface.
  int add_tree(const Bodies& bodies, int first_body);

  void upload_cells(const Camera& camera, const Picture& picture);

  CellTree forest_;
  std::vector<int> roots_;
  ShaderInputs inputs_;
  bool translucent_ = false;
  gl::Buffer cells_;
  gl::Buffer tables_;
};

}  // namespace metaball::solid
