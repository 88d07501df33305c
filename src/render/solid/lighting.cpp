#include "render/solid/lighting.h"

#include <algorithm>

#include "core/arithmetic.h"
#include "core/interrupt.h"

namespace metaball::solid {
namespace {

constexpr int output_binding = 4;
constexpr int coarse_floor_side = 32;

bool has_glass(const Stage& stage) {
  return std::ranges::any_of(stage.layers, [](const Style& style) {
    return style.look.type == LookType::Surface && style.look.transmission > 0;
  });
}

/// As load_source() in shadows.glsl reads them.
std::vector<glm::vec4> source_table(const std::vector<Source>& sources) {
  std::vector<glm::vec4> table;
  std::vector<glm::vec4> samples;
  int map_blocks = 0;  // Of 64 texels, so that a float holds the number exactly.
  for (const Source& source : sources) {
    table.emplace_back(source.color, static_cast<int>(source.kind));
    table.emplace_back(4 * sources.size() + samples.size(), source.samples.size(), source.map_side, map_blocks);
    table.emplace_back(source.place, source.size);
    table.push_back(source.aim);
    samples.insert(samples.end(), source.samples.begin(), source.samples.end());
    map_blocks += source.map_texels() / 64;
  }
  table.insert(table.end(), samples.begin(), samples.end());
  return table;
}

/// A floor without a colour shows the background, so it reflects like the background's mean, over grey.
glm::dvec3 floor_albedo(const Floor& floor, const Background& background) {
  if (floor.color) return to_linear(*floor.color);
  glm::dvec3 sum{0};
  for (const Color& color : background.colors) sum += glm::mix(glm::dvec3(0.5), glm::dvec3(to_linear(color)), color.a);
  return sum / static_cast<double>(background.colors.size());
}

}  // namespace

void Lighting::load(const Stage& stage, const Geometry& geometry, const Effort& effort, const Picture& picture) {
  const Environment& environment = stage.environment;
  sky_.load(environment, stage.floor.has_value(), effort.sky_maps);
  const Casters casters(geometry, stage.camera.value(), picture);
  const std::vector<Source> sources = light_sources(stage, sky_, casters, effort, picture);
  sources_.upload(source_table(sources));

  const auto is_point = [](const Light& light) { return light.type == LightType::Point; };
  const auto soft = static_cast<int>(std::ranges::find_if(sources, &Source::sharp) - sources.begin());
  const double turn = sky_turn(stage, picture);
  inputs_ = {{{"GLASS", has_glass(stage)},
              {"TINTED_SHADOWS", has_glass(stage) || geometry.translucent()},
              {"LIGHTS", !stage.lights.empty() || sky_.sun()},
              {"POINT_LIGHTS", std::ranges::any_of(stage.lights, is_point)},
              {"SHARP_LIGHTS", stage.floor && soft < std::ssize(sources)},
              {"FLOOR", stage.floor.has_value()}},
             {{"u_sources", static_cast<int>(sources.size())},
              {"u_first_sharp", soft},
              {"u_casters", glm::vec4(casters.center, casters.radius)},
              {"u_casters_zoom", casters.radius / casters.focus},
              {"u_sky_tint", sky_tint(environment)},
              {"u_sky_turn", glm::dvec2(std::cos(turn), std::sin(turn))}}};
  cast_shadows(sources, geometry);

  const bool fine =
      std::ranges::any_of(sources, [](const Source& each) { return !each.sharp() && each.map_side > 256; });
  if (stage.floor) light_floor(stage, casters, scaled_side(effort.floor_side * (fine ? 2 : 1), picture), picture);
}

void Lighting::cast_shadows(const std::vector<Source>& sources, const Geometry& geometry) {
  std::size_t texels = 0;
  for (const Source& source : sources) texels += source.map_texels();
  shadow_maps_.reserve(texels * sizeof(float) * (1 + inputs_.defines.at("TINTED_SHADOWS")));
  shadow_maps_.bind_storage(output_binding);
  bind();
  ShaderInputs inputs = inputs_ + geometry.inputs();
  for (std::size_t index = 0; index < sources.size(); ++index) {
    inputs.uniforms["u_source"] = static_cast<double>(index);
    jobs_.run("solid/shadow_map.comp", inputs, sources[index].map_texels());
  }
}

void Lighting::light_floor(const Stage& stage, const Casters& casters, int side, const Picture& picture) {
  const Floor& floor = stage.floor.value();
  const Space space(stage.camera.value());
  const double height = space.from_world({0, floor.height, 0}).y;
  side = round_up(side, coarse_floor_side);
  inputs_ += {{{"FLOOR_COLOR", floor.color.has_value()}},
              {{"u_floor_center", glm::dvec3(casters.center.x, height, casters.center.z)},
               {"u_floor_focus", casters.focus + 0.5 * std::abs(casters.center.y - height)},
               {"u_floor_side", side},
               {"u_floor_albedo", floor_albedo(floor, picture.background)},
               {"u_floor_opacity", floor.color.value_or(Color(1)).a},
               {"u_subject", casters.subject}}};

  floor_maps_.reserve(sizeof(glm::vec4) * (3 * side * side + coarse_floor_side * coarse_floor_side));
  floor_maps_.bind_storage(output_binding);
  bind();
  const gl::Program& fine = programs_.get("solid/floor_map.comp", inputs_);
  for (int row = 0; row < side; row += coarse_floor_side) {
    stop_if_interrupted();
    fine.set({{"u_first_row", row}});
    fine.run(side / 32, coarse_floor_side / 2);
    gl::flush();
  }
  for (const int axis : {0, 1})
    programs_.get("solid/floor_blur.comp", {{}, {{"u_floor_side", side}, {"u_axis", axis}}}).run(side / 32, side / 2);
  programs_.get("solid/floor_shrink.comp", {{}, {{"u_floor_side", side}}}).run(1, coarse_floor_side);
}

void Lighting::bind() const {
  sources_.bind_texels(0, gl::Texel::Float4);
  sky_.bind();
  shadow_maps_.bind_texels(6, gl::Texel::Int);
  floor_maps_.bind_texels(7, gl::Texel::Float4);
}

}  // namespace metaball::solid
