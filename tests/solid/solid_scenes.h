#pragma once

// Small 3D poses, and their pictures as floats.

#include <cstring>
#include <random>

#include "support/drawing.h"

namespace metaball::test {

inline Pose solid_pose(std::vector<Ball> balls, LookType look, Field field = {}) {
  Pose pose;
  pose.stage.camera.emplace();
  pose.stage.layers = {{field, {.type = look}}};
  pose.balls = {std::move(balls)};
  return pose;
}

inline Picture clear_picture(int width, int height, bool antialias = false) {
  return {width, height, {{Color(0)}}, antialias};
}

/// Linear, premultiplied and unclamped, as in an EXR file.
inline Image draw_floats(const Picture& picture, const Pose& pose, Quality quality = Quality::Default) {
  return draw({picture, [&](double /*time*/) { return pose; }, 1.0 / 60, {PixelLayout::Gbr, 32, true}, quality});
}

inline glm::dvec4 floats_at(const Image& image, int x, int y) {
  glm::vec4 gbra;
  for (int plane = 0; plane < 4; ++plane)
    std::memcpy(&gbra[plane], image.row(y, plane) + x * sizeof(float), sizeof(float));
  return {gbra[2], gbra[0], gbra[1], gbra[3]};
}

template <class Visit>
void for_each_pixel(const Image& image, const Visit& visit) {
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x) visit(x, y);
}

/// The largest difference in any channel of two float pictures. Infinite if either holds a NaN.
inline double largest_difference(const Image& first, const Image& second) {
  double largest = 0;
  for_each_pixel(first, [&](int x, int y) {
    const glm::dvec4 difference = glm::abs(floats_at(first, x, y) - floats_at(second, x, y));
    for (int channel = 0; channel < 4; ++channel)
      largest = std::isnan(difference[channel]) ? INFINITY : std::max(largest, difference[channel]);
  });
  return largest;
}

/// The ray through a point of the picture. Its component along the view axis is 1.
inline glm::dvec3 ray_through(const Camera& camera, const Picture& picture, double x, double y) {
  const glm::dvec3 forward = glm::normalize(camera.target - camera.position);
  const glm::dvec3 right = glm::normalize(glm::cross(forward, camera.up));
  const double pixel = 2 * std::tan(glm::radians(camera.fov / 2)) / picture.height;
  return forward +
         pixel * ((x - picture.width / 2.0) * right + (picture.height / 2.0 - y) * glm::cross(right, forward));
}

/// How near a ray from `origin` passes to a point.
inline double miss_distance(const glm::dvec3& origin, const glm::dvec3& ray, const glm::dvec3& point) {
  return glm::length(glm::cross(point - origin, glm::normalize(ray)));
}

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 0x1p32; }
  glm::dvec3 triple(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }

 private:
  std::mt19937 engine_;
};

/// Balls of about `radius` in a cube about the origin.
inline std::vector<Ball> scattered_balls(Dice& dice, int count, double radius, double half_side = 0.4) {
  std::vector<Ball> balls(count);
  for (Ball& ball : balls) {
    ball.position = dice.triple(-half_side, half_side);
    ball.radius = radius * dice.between(0.5, 1.5);
  }
  return balls;
}

}  // namespace metaball::test
