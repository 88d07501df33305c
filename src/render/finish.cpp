#include "render/finish.h"

#include <algorithm>

#include "core/arithmetic.h"
#include "core/interrupt.h"

namespace metaball {
namespace {

/// What every pass takes, unless it says otherwise.
ShaderInputs common_inputs(const Shot& shot, Strip strip) {
  const Defines defines{{"LAYOUT", static_cast<int>(shot.format.layout)},
                        {"BITS", shot.format.bits},
                        {"ALPHA", shot.format.alpha},
                        {"DITHER", shot.picture.dither},
                        {"DATA_VALUES", 0},
                        {"MOTION_BLUR", 0},
                        {"MANY_MOMENTS", 0},
                        {"OUTLINE", 0},
                        {"TO_CANVAS", 0},
                        {"TO_EDGE", 0},
                        {"TO_EXPOSURE", 0}};
  return ShaderInputs{defines} + canvas_inputs(shot.picture, strip);
}

}  // namespace

bool holds_data(const Stage& stage) {
  return !stage.layers.empty() && std::ranges::all_of(stage.layers, [](const Style& style) {
    return style.look.type == LookType::Normal || style.look.type == LookType::Depth;
  });
}

std::vector<Plane> strip_planes(const Shot& shot, Strip strip) {
  return plane_layout(shot.format, shot.picture.width, round_up(strip.rows, 8));
}

ShaderInputs to_canvas(const Shot& shot, Strip strip) {
  return ShaderInputs{{{"TO_CANVAS", 1}}} + common_inputs(shot, strip);
}

ShaderInputs to_frame(const Shot& shot, Strip strip, Moments moments, const Stage& stage) {
  std::vector<double> offsets;
  std::vector<double> strides;
  for (const Plane& plane : strip_planes(shot, strip)) {
    offsets.push_back(static_cast<double>(plane.offset));
    strides.push_back(static_cast<double>(plane.stride));
  }
  const int total = moment_count(shot.picture);
  const ShaderInputs inputs{{{"DATA_VALUES", holds_data(stage)},
                             {"MOTION_BLUR", total > 1},
                             {"MANY_MOMENTS", moments.count > 1},
                             {"TO_EXPOSURE", moments.first + moments.count < total}},
                            {{"u_plane_offsets", offsets},
                             {"u_plane_strides", strides},
                             {"u_moments", moments.count},
                             {"u_exposed_before", moments.first > 0 ? 1 : 0},
                             {"u_moment_share", 1.0 / total}}};
  return inputs + common_inputs(shot, strip);
}

void run_frame_pass(Programs& programs, const ShaderInputs& inputs, Area area, BlockList blocks) {
  stop_if_interrupted();
  if (blocks.begin == blocks.end) return;
  const ShaderInputs all = inputs + ShaderInputs{{{"LAYER", 0}, {"FROM_CANVAS", 1}, {"BLOCK_ROWS", 8}},
                                                 {{"u_area", glm::ivec4(area.left, area.top, area.width, area.height)},
                                                  {"u_blocks", glm::ivec2(blocks.begin, blocks.end)}}};
  programs.get("frame.comp", all).run(divide_up(blocks.end - blocks.begin, 32), 8 / all.defines.at("BLOCK_ROWS"));
}

}  // namespace metaball
