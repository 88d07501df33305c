#include "render/solid/solid_painter.h"

#include <algorithm>

#include "core/arithmetic.h"

namespace metaball {
namespace {

constexpr int samples_binding = 4;
constexpr int edges_binding = 5;
constexpr int edges_at_once = 1 << 16;

/// A bit for each type of look in a stage.
int look_bits(const Stage& stage) {
  int bits = 0;
  for (const Style& style : stage.layers) bits |= 1 << static_cast<int>(style.look.type);
  return bits;
}

bool is_lit(const Stage& stage) { return (look_bits(stage) >> static_cast<int>(LookType::Surface)) & 1; }

}  // namespace

SolidPainter::SolidPainter(Programs& programs, StageTimes& times, int submission)
    : programs_(programs), times_(times), jobs_(programs, submission), lighting_(programs, jobs_) {}

int SolidPainter::submission_for(const gl::Context& context) { return context.software() ? 1 << 16 : 1 << 19; }

void SolidPainter::load(const Pose& pose, const Shot& shot) {
  const Stage& stage = pose.stage;
  pose_ = &pose;
  picture_ = shot.picture;
  effort_ = solid::effort_for(shot.quality);
  backdrop_ = picture_.antialias ? solid::Backdrop::Rim : solid::Backdrop::Nowhere;
  if (is_lit(stage) && stage.floor) backdrop_ = solid::Backdrop::Everywhere;
  {
    const StageTimes::Timer timer(times_, "cells");
    geometry_.load(pose, picture_, backdrop_);
  }
  geometry_.bind();

  const solid::Space space(stage.camera.value());
  const glm::dmat3 pixel_to_ray = solid::pixel_to_ray(*stage.camera, picture_);
  const bool user_alpha = (look_bits(stage) >> static_cast<int>(LookType::Shader)) & 1;
  inputs_ = {{{"LOOKS", look_bits(stage)},
              {"LIT", is_lit(stage)},
              {"TRANSLUCENT", geometry_.translucent() || user_alpha},
              {"EDGE_SAMPLES", picture_.antialias ? effort_.edge_samples : 0},
              {"LINEAR_OUTPUT", shot.format.bits == 32 && !holds_data(stage)}},
             {{"u_pixel_to_ray", pixel_to_ray},
              {"u_ray_to_pixel", glm::inverse(pixel_to_ray)},
              {"u_world", glm::dvec4(space.origin(), space.unit())},
              {"u_clock", glm::dvec2(pose.time, pose.progress)},
              {"u_exposure", std::exp2(stage.exposure)},
              {"u_edge_step", effort_.edge_step},
              {"u_mirror_bounces", effort_.mirror_bounces},
              {"u_crossings", effort_.glass_crossings}}};
  inputs_ += geometry_.inputs();
  if (!is_lit(stage)) return;
  const StageTimes::Timer timer(times_, "shadows");
  lighting_.load(stage, geometry_, effort_, picture_);
  inputs_ += lighting_.inputs();
}

BlockList SolidPainter::paint(Strip strip) {
  const StageTimes::Timer timer(times_, "trace");
  // Finding edges takes a row on either side.
  const int margin = picture_.antialias ? 1 : 0;
  const glm::ivec2 rows{std::max(strip.top - margin, 0), std::min(strip.top + strip.rows + margin, picture_.height)};
  ShaderInputs inputs = canvas_inputs(picture_, strip) + inputs_;
  inputs += {{}, {{"u_strip_rows", strip.rows}, {"u_traced_rows", rows}, {"u_first_edge", -1}}};

  samples_.reserve(sizeof(glm::vec4) * std::max(2 * picture_.width, margin * edges_at_once * effort_.edge_samples));
  const solid::Blocks empty = geometry_.blocks(false, rows);
  const solid::Blocks occupied = geometry_.blocks(true, rows);
  const ShaderInputs backdrop{{{"LOOKS", 1 << static_cast<int>(LookType::Surface)}, {"TRANSLUCENT", 0}, {"GLASS", 0}},
                              {{"u_first_block", empty.first_word}, {"u_only_layer", -1}}};
  bind();
  jobs_.run("solid/view.comp", backdrop + solid::Geometry::nothing() + inputs, 64 * empty.count());
  trace(ShaderInputs{{}, {{"u_first_block", occupied.first_word}}} + inputs, 64 * occupied.count());
  if (picture_.antialias) smooth_edges(inputs, strip);
  return list_blocks(strip);
}

BlockList SolidPainter::list_blocks(Strip strip) {
  const int columns = divide_up(picture_.width, 8);
  std::vector<int> entries;
  for (int row = 0; 8 * row < strip.rows; ++row)
    for (int column = 0; column < columns; ++column) entries.push_back(row * BlockList::row + column);
  for (const bool occupied : {false, true})
    for (const int corner : geometry_.blocks(occupied, {strip.top, strip.top + strip.rows}).corners)
      entries[((corner >> 16) - strip.top) / 8 * columns + (corner & 0xffff) / 8] |= BlockList::on_canvas;
  block_list_.upload(entries);
  block_list_.bind_texels(0, gl::Texel::Int4);
  return {0, static_cast<int>(entries.size())};
}

void SolidPainter::bind() const {
  geometry_.bind();
  lighting_.bind();
  samples_.bind_storage(samples_binding);
  edges_.bind_storage(edges_binding);
}

/// A program holds one user's shader, so each such layer has a run of its own. Later runs redraw only their layer.
void SolidPainter::trace(const ShaderInputs& inputs, int jobs) {
  bind();
  const std::vector<Style>& layers = pose_->stage.layers;
  bool drawn = false;
  for (int layer = 0; layer < std::ssize(layers); ++layer) {
    if (layers[layer].look.type != LookType::Shader) continue;
    const ShaderInputs user{{}, {{"u_user_layer", layer}, {"u_only_layer", drawn ? layer : -1}}, &layers[layer].look};
    jobs_.run("solid/view.comp", user + inputs, jobs);
    drawn = true;
  }
  if (!drawn) jobs_.run("solid/view.comp", ShaderInputs{{}, {{"u_only_layer", -1}}} + inputs, jobs);
}

void SolidPainter::smooth_edges(const ShaderInputs& strip_inputs, Strip strip) {
  ShaderInputs inputs = strip_inputs;
  ShaderInputs plain{{{"EDGE_SAMPLES", effort_.edge_samples},
                      {"LIT", inputs.defines.at("LIT")},
                      {"LINEAR_OUTPUT", inputs.defines.at("LINEAR_OUTPUT")}},
                     inputs.uniforms};
  solid::start_list(edges_, picture_.width * strip.rows, edges_binding);
  samples_.bind_texels(0, gl::Texel::Float4);
  for (const bool occupied : {false, true}) {
    const solid::Blocks blocks = geometry_.blocks(occupied, {strip.top, strip.top + strip.rows});
    if (blocks.count() == 0 || (!occupied && backdrop_ == solid::Backdrop::Rim)) continue;
    plain.uniforms["u_blocks"] = glm::ivec2(blocks.first_word, blocks.count());
    programs_.get("solid/find_edges.comp", plain).run(8, divide_up(blocks.count(), 8));
  }

  const int edges = solid::list_length(edges_);
  for (int first = 0; first < edges; first += edges_at_once) {
    const int count = std::min(edges_at_once, edges - first);
    inputs.uniforms["u_first_edge"] = plain.uniforms["u_first_edge"] = first;
    trace(inputs, count * effort_.edge_samples);
    samples_.bind_texels(0, gl::Texel::Float4);
    plain.uniforms["u_edge_count"] = count;
    programs_.get("solid/blend_edges.comp", plain).run(divide_up(count, 64));
  }
}

void SolidPainter::check_shaders(const Stage& stage) {
  for (const Style& style : stage.layers)
    if (style.look.type == LookType::Shader) programs_.get("solid/check_shader.comp", {{}, {}, &style.look});
}

}  // namespace metaball
