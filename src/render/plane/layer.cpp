#include "render/plane/layer.h"

#include "render/plane/looks.h"

namespace metaball {
namespace {

ShaderInputs field_inputs(const Field& field, const BallKinds& kinds, double margin) {
  return {{{"KERNEL", static_cast<int>(field.kernel)},
           {"CUTOFF", field.cutoff > 0},
           {"BANDS", field.bands > 0},
           {"COLORED", kinds.colored},
           {"WEIGHTED", kinds.weighted},
           {"SHAPED", kinds.shaped},
           {"SIZED", kinds.sized}},
          {{"u_kernel_constants", KernelTraits(field).constants()},
           {"u_cutoff", field.cutoff},
           {"u_bands", field.bands},
           {"u_margin", margin}}};
}

}  // namespace

PlaneLayer prepare_layer(const Shot& shot, const Pose& pose, std::size_t layer) {
  const Style& style = pose.stage.layers[layer];
  PlacedBalls balls = place_balls(pose.balls[layer], pose.stage.view, shot.picture, shows_ball_colors(style.look));
  balls.kinds.sized = style.look.type == LookType::Liquid;
  PlaneLook look = plane_look(shot, pose, style, balls);

  // Against carving, errors are shares of a sum that can be far larger than the field. Deep files show more, too.
  constexpr double finest = 3e-5;
  if (balls.kinds.carving || shot.format.bits > 10) look.accuracy.relative = std::min(look.accuracy.relative, finest);

  const Separation separation(style.field, look.accuracy, balls);
  const ShaderInputs field = field_inputs(style.field, balls.kinds, look.accuracy.margin);
  Clusters clusters(balls, separation, shot.picture);
  return {std::move(balls), look.accuracy, separation, std::move(clusters), field, look.inputs};
}

}  // namespace metaball
