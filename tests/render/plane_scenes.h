#pragma once

// Makes 2D poses, and says what their pictures should hold.

#include <gtest/gtest.h>

#include <array>
#include <functional>

#include <numbers>
#include <random>

#include "support/drawing.h"
#include "support/reference_field.h"

namespace metaball::test {

inline constexpr std::array all_kernels{Kernel::Inverse, Kernel::InverseSquare, Kernel::Gaussian,
                                        Kernel::Quartic, Kernel::Sextic,        Kernel::Wyvill};
inline constexpr PixelFormat rgba8{PixelLayout::Rgb, 8, true};
inline constexpr PixelFormat rgb16{PixelLayout::Rgb, 16, false};

inline Picture picture_of(int width, int height, bool antialias = true) {
  return {.width = width, .height = height, .antialias = antialias};
}

inline Picture transparent(Picture picture) {
  picture.background.colors = {Color(0)};
  return picture;
}

inline Look glow_look() { return {.type = LookType::Glow, .color = Color(1, 0, 0, 1)}; }

inline Look shader_look(const std::string& source) {
  return {.type = LookType::Shader, .file = "look.glsl", .source = source};
}

inline Pose pose_of(const Field& field, const Look& look, const std::vector<Ball>& balls) {
  return {.stage = {.layers = {{field, look}}}, .balls = {balls}};
}

inline Ball ball_at(double x, double y, double radius) { return {.position = {x, y, 0}, .radius = radius}; }

inline glm::quat turned(double degrees) {
  return glm::angleAxis(static_cast<float>(glm::radians(degrees)), glm::vec3(0, 0, 1));
}

/// The place in the scene that a point of the picture shows; a pixel's centre is at its number plus a half.
inline glm::dvec3 place_of(const Picture& picture, const Pose& pose, double x, double y) {
  const glm::dvec2 offset(x - picture.width / 2.0, picture.height / 2.0 - y);
  return {pose.stage.view.center + offset * pose.stage.view.height / static_cast<double>(picture.height), 0};
}

template <int N>
double largest_of(const glm::vec<N, double>& values) {
  return *std::max_element(&values.x, &values.x + N);
}

inline Color over(const Color& top, const Color& bottom) { return top + bottom * (1 - top.a); }

/// A `flat` or `glow` layer at a point: premultiplied, without antialiasing.
inline Color exact_layer(const Pose& pose, std::size_t layer, const glm::dvec3& place) {
  const Style& style = pose.stage.layers[layer];
  const double f = std::max(reference::field_at(style.field, pose.balls[layer], place), 0.0);
  const Color tint =
      premultiplied(style.look.color ? *style.look.color : reference::color_at(style.field, pose.balls[layer], place));
  if (style.look.type == LookType::Flat) return f >= style.field.threshold * (1 - 1e-12) ? tint : Color(0);
  const glm::dvec3 light = glm::min(glm::dvec3(tint * f + premultiplied(style.look.core) * f * f / 3.0), 1.0);
  return {light, largest_of(light)};
}

/// Every layer over a plain background, premultiplied.
inline Color exact_point(const Picture& picture, const Pose& pose, double x, double y) {
  Color value = premultiplied(picture.background.colors.front());
  for (std::size_t layer = 0; layer < pose.balls.size(); ++layer)
    value = over(exact_layer(pose, layer, place_of(picture, pose, x, y)), value);
  return value;
}

inline glm::dvec4 premultiplied_levels(const Image& image, int x, int y) {
  return premultiplied(levels_at(image, x, y) / 255.0) * 255.0;
}

/// Calls `visit` for one pixel in every `stride`, spread over all places within a block.
inline void for_pixels(const Picture& picture, int stride, const std::function<void(int x, int y)>& visit) {
  for (int index = 0; index < picture.width * picture.height; index += stride)
    visit(index % picture.width, index / picture.width);
}

/// The largest difference in levels from the exact picture. A pixel may match any point within `slack` pixels of its
/// centre, for pictures with hard edges.
inline double largest_error(const Image& image, const Picture& picture, const Pose& pose, int stride = 1,
                            double slack = 0) {
  double largest = 0;
  for_pixels(picture, stride, [&](int x, int y) {
    const auto error_at = [&](double dx, double dy) {
      const Color exact = exact_point(picture, pose, x + 0.5 + dx, y + 0.5 + dy);
      return largest_of(glm::abs(premultiplied_levels(image, x, y) - exact * 255.0));
    };
    double error = error_at(0, 0);
    for (int turn = 0; turn < 16 && slack > 0 && error > 1; ++turn)
      error = std::min(error, error_at(slack * std::cos(turn * std::numbers::pi / 8),
                                       slack * std::sin(turn * std::numbers::pi / 8)));
    largest = std::max(largest, error);
  });
  return largest;
}

/// The area that a white shape on black covers, in pixels.
inline double covered_area(const Image& image) {
  double area = 0;
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x) area += levels_at(image, x, y).r / 255;
  return area;
}

struct Variety {
  bool colors = false;
  bool shapes = false;
  bool carving = false;
};

/// Balls of very mixed sizes: scattered, clustered and off screen, and together about as bright as a picture can show.
inline std::vector<Ball> random_balls(unsigned seed, int count, Kernel kernel, Variety variety = {}) {
  std::mt19937 engine(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(engine()) / 4294967296.0;
  };
  const double typical = kernel == Kernel::Inverse ? 0.15 / count : 0.1 / std::sqrt(count);
  const glm::dvec3 cluster(between(-0.5, 0.5), between(-0.3, 0.3), 0);
  std::vector<Ball> balls(count);
  for (int index = 0; index < count; ++index) {
    Ball& ball = balls[index];
    ball.position = {between(-1.3, 1.3), between(-0.8, 0.8), 0};
    if (index % 4 == 0) ball.position = cluster + ball.position * 0.03;
    ball.radius = typical * std::exp(between(-2, 1.3));
    ball.strength = between(0.3, 1.5) * (variety.carving && index % 3 == 1 ? -1 : 1);
    if (kernel >= Kernel::Gaussian && index % 7 == 2) {
      ball.radius = between(0.1, 0.6);
      ball.strength *= 1.0 / count;
    }
    if (variety.colors)
      ball.color = {between(0, 1), between(0, 1), between(0, 1), variety.carving ? between(0.2, 1) : 1};
    if (variety.shapes && index % 5 > 0) {
      ball.extent = {index % 5 > 1 ? between(0, 0.15) : 0, index % 5 > 3 ? between(0, 0.05) : 0, 0};
      ball.scale = {between(0.4, 2), between(0.4, 2), 1};
      ball.rotation = turned(between(0, 360));
    }
  }
  return balls;
}

}  // namespace metaball::test
