#include "render/plane/looks.h"

#include <algorithm>
#include <numbers>
#include <regex>

namespace metaball {
namespace {

// Relative accuracies. A glow's level changes by at most twice the field's error, and an edge may be 0.05% off. Looks
// that show the field's slope magnify the small jumps between tiles.
constexpr double for_glow = 8e-4;
constexpr double for_edges = 4e-4;
constexpr double for_slopes = 2e-5;

constexpr double negligible_share = 1e-5;  // Of the smallest value that matters to a look.
constexpr double widest_margin = 1e5;      // Pixels.
constexpr double least_wide_blur = 24;     // Pixels. A shadow this soft can be interpolated over 8 of them.

PlaneLook flat(const Field& field) {
  return {{for_edges, negligible_share * field.threshold, 0, 0.99 * field.threshold}};
}

PlaneLook glow(const Look& look) {
  return {{for_glow, negligible_share, 0, 0}, {{}, {{"u_core", premultiplied(look.core)}}}};
}

PlaneLook ramp(const Look& look, const View& view, double zoom) {
  std::vector<double> middles;
  std::vector<double> rates;
  std::vector<Color> changes;
  double finest = 1e30;
  Stop before{look.stops.front().value, Color(0)};
  for (const Stop& stop : look.stops) {
    const double length = stop.value - before.value;
    if (length > 0) finest = std::min(finest, length);
    if (stop.value != 0) finest = std::min(finest, std::abs(stop.value));
    // At a hard stop, a field of just that value has the later colour.
    middles.push_back(length > 0 ? before.value + length / 2 : stop.value - 1e-6 * std::abs(stop.value) - 1e-17);
    rates.push_back(1 / std::max(length, 1e-20));
    changes.push_back(premultiplied(stop.color) - premultiplied(before.color));
    before = stop;
  }
  const Contours contours = look.contours.value_or(Contours{});
  const int parts = contours.count ? contours.count : (look.steps ? look.steps : 10);
  return {{for_slopes, negligible_share * std::min(finest, 1e15)},
          {{{"STOPS", static_cast<int>(look.stops.size())},
            {"STEPS", look.steps > 1},
            {"CONTOURS", look.contours && parts > 1}},
           {{"u_stop_middles", middles},
            {"u_stop_rates", rates},
            {"u_stop_changes", changes},
            {"u_ramp_ends", glm::dvec2(look.stops.front().value, look.stops.back().value)},
            {"u_steps", look.steps},
            {"u_contour_count", parts},
            {"u_contour_half_width", contours.width.value_or(Contours::usual_width * view.height) / 2 * zoom},
            {"u_contour_color", premultiplied(contours.color)}}}};
}

/// The share of the threshold at which read_probe() in liquid.glsl comes to nothing, even for the smallest ball.
double faintest_shadow(const Field& field, const PlacedBalls& balls, double blur) {
  const KernelTraits traits(field);
  const double edge_steepness = (traits.height_at(0.999) - traits.height_at(1.001)) / 0.002;
  float most = 0;
  for (const Footprint& ball : balls.footprints) most = std::max(most, ball.inverse_radius);
  const bool sizes_are_plain = traits.family() != KernelFamily::Power && !balls.kinds.carving;
  return std::exp(-edge_steepness * std::min(sizes_are_plain ? blur * most : 2, std::numbers::sqrt2));
}

PlaneLook liquid(const Style& style, const PlacedBalls& balls, const View& view, double zoom) {
  const Look& look = style.look;
  const bool casts_shadow = look.shadow.color.a > 0;
  const glm::dvec2 shift = look.shadow.offset.value_or(Shadow::usual_offset * view.height);
  const glm::dvec2 offset = glm::clamp(shift * glm::dvec2(zoom, -zoom), -widest_margin, widest_margin);
  const double blur =
      std::clamp(look.shadow.blur.value_or(Shadow::usual_blur * view.height) * zoom, 0.75, widest_margin);
  const glm::dvec3 light = glm::normalize(look.light * glm::dvec3(1, -1, 1) + glm::dvec3(0, 0, 1e-30));
  return {{for_slopes, 1e-3 * negligible_share * style.field.threshold,
           casts_shadow ? std::max(std::abs(offset.x), std::abs(offset.y)) : 0,
           0.99 * style.field.threshold * (casts_shadow ? faintest_shadow(style.field, balls, blur) : 1)},
          {{{"SHADOW", casts_shadow}, {"WIDE_SHADOW", casts_shadow && blur >= least_wide_blur}},
           {{"u_thickness", look.thickness},
            {"u_light", glm::dvec2(glm::length(glm::dvec2(light)), light.z)},
            {"u_light_side", glm::normalize(glm::dvec2(light) + glm::dvec2(0, -1e-9))},
            {"u_roughness", look.roughness},
            {"u_specular", look.specular},
            {"u_rim", look.rim},
            {"u_shadow_offset", offset},
            {"u_shadow_blur", blur},
            {"u_shadow_color", premultiplied(look.shadow.color)}}}};
}

PlaneLook shader(const Pose& pose, const Style& style, double zoom) {
  // llvmpipe's loop budget is for a whole invocation, so a shader that may loop gets fewer pixels in each.
  static const std::regex loop(R"(\b(for|while)\b(?! \w))");  // Not in "uniform", nor in a comment's prose.
  const bool may_loop = std::regex_search(style.look.source, loop);
  return {{for_slopes, 1e-15 * style.field.threshold},
          {{{"BLOCK_ROWS", may_loop ? 2 : 8}},
           {{"u_view_center", pose.stage.view.center},
            {"u_pixel_size", 1 / zoom},
            {"u_clip_time", pose.time},
            {"u_clip_progress", pose.progress}},
           &style.look}};
}

PlaneLook look_of_type(const Pose& pose, const Style& style, const PlacedBalls& balls, double zoom) {
  switch (style.look.type) {
    case LookType::Glow: return glow(style.look);
    case LookType::Ramp: return ramp(style.look, pose.stage.view, zoom);
    case LookType::Liquid: return liquid(style, balls, pose.stage.view, zoom);
    case LookType::Shader: return shader(pose, style, zoom);
    default: return flat(style.field);
  }
}

}  // namespace

bool shows_ball_colors(const Look& look) { return look.type != LookType::Ramp && !look.color; }

PlaneLook plane_look(const Shot& shot, const Pose& pose, const Style& style, const PlacedBalls& balls) {
  PlaneLook look = look_of_type(pose, style, balls, shot.picture.height / pose.stage.view.height);
  look.inputs += {{{"LAYER", 1}, {"LOOK", static_cast<int>(style.look.type)}, {"ANTIALIAS", shot.picture.antialias}},
                  {{"u_threshold", style.field.threshold},
                   {"u_ball_color", premultiplied(style.look.color.value_or(balls.color))}}};
  return look;
}

}  // namespace metaball
