#pragma once

#include <array>
#include <span>

#include "gl/buffer.h"
#include "motion/pose.h"
#include "render/programs.h"
#include "render/solid/tile_lists.h"

namespace metaball::solid {

/// Blocks of 8 by 8 pixels.
struct Blocks {
  std::span<const std::int32_t> corners;  ///< y << 16 | x
  int first_word = 0;                     ///< Where the device has them.

  int count() const { return static_cast<int>(corners.size()); }
};

/// A pose's surfaces on the device, as geometry.glsl reads them.
class Geometry {
 public:
  /// Throws InputError if the scene is more than the device can address.
  void load(const Pose& pose, const Picture& picture, Backdrop backdrop);

  void bind() const;

  /// What tracing needs.
  const ShaderInputs& inputs() const { return inputs_; }

  /// Takes the place of inputs() for rays that are known to miss, which then need no tracer.
  static ShaderInputs nothing();

  /// Whether rays can pass through some surface's alpha.
  bool translucent() const { return translucent_; }

  /// The blocks in rows x to y - 1 where camera rays may meet a surface, or else those of the backdrop.
  Blocks blocks(bool occupied, glm::ivec2 rows) const;

  /// The box around all surfaces.
  Box bounds() const;

  /// The distance from a point to the farthest part of any surface.
  float radius_about(const glm::vec3& point) const;

 private:
  /// Returns the layer's root, or -1 if it has no surface.
  int add_tree(const Bodies& bodies, int first_body);

  void upload_cells(const Camera& camera, const Picture& picture, Backdrop backdrop);

  CellTree forest_;
  std::vector<int> roots_;
  std::array<std::vector<std::int32_t>, 2> corners_;  ///< Of the backdrop's blocks, and of occupied ones.
  std::array<int, 2> corner_words_{};
  std::vector<std::int32_t> words_;  ///< What `cells_` holds, kept for its memory.
  ShaderInputs inputs_;
  bool translucent_ = false;
  gl::Buffer cells_;
  gl::Buffer tables_;
};

}  // namespace metaball::solid
