// What happens to every frame's pixels: backgrounds, layers, motion blur, dither, strips and packing.

#include <cstring>

#include "render/plane_scenes.h"

namespace metaball::test {
namespace {

bool same_pixels(const Image& left, const Image& right) {
  for (int y = 0; y < left.height(); ++y)
    if (std::memcmp(left.row(y), right.row(y), left.planes()[0].row_bytes) != 0) return false;
  return true;
}

TEST(Frame, ACentredBallIsSymmetricAtAnyWidth) {
  for (const int width : {1, 3, 1366}) {
    const Image image = draw(picture_of(width, 37), pose_of({}, {}, {ball_at(0, 0, 0.4)}));
    EXPECT_EQ(levels_at(image, width / 2, 18).r, 255);
    for_pixels(picture_of(width, 37), 1, [&](int x, int y) {
      ASSERT_NEAR(levels_at(image, x, y).r, levels_at(image, width - 1 - x, 36 - y).r, 1);
    });
  }
}

TEST(Frame, HasTheSameBytesWhateverWasDrawnBefore) {
  const Picture picture = picture_of(640, 360);
  const Pose pose = pose_of({.kernel = Kernel::Inverse}, glow_look(), random_balls(1, 20'000, Kernel::Inverse));
  const Image first = draw(picture, pose);
  draw(picture_of(700, 500), pose_of({}, glow_look(), random_balls(2, 300, Kernel::Sextic)));
  EXPECT_TRUE(same_pixels(first, draw(picture, pose)));
}

TEST(Frame, SeveralInFlightComeBackInOrder) {
  const Shot shot{picture_of(40, 40), [](double time) { return pose_of({}, {}, {ball_at(0, 0, time)}); }};
  for (const double time : {0.1, 0.2, 0.3}) renderer().submit(shot, time);
  for (const double pixels : {4, 8, 12})
    EXPECT_NEAR(std::sqrt(covered_area(renderer().collect()) / std::numbers::pi), pixels, 0.05);
}

TEST(Frame, StripsJoinWithoutATrace) {
  const Picture picture = picture_of(16384, 1100);
  Pose pose = pose_of({.kernel = Kernel::Inverse}, glow_look(), random_balls(4, 9, Kernel::Inverse));
  pose.stage.layers.push_back({{}, {.type = LookType::Glow, .core = {0, 0, 1, 1}}});
  pose.balls.push_back({ball_at(-3, 0, 0.3)});
  EXPECT_LE(largest_error(draw(picture, pose), picture, pose, 499), 1);
}

TEST(Frame, BlocksThatAreSkippedAsClearHoldNothing) {
  const Picture picture = transparent(picture_of(400, 240));
  for (const LookType type : {LookType::Flat, LookType::Liquid}) {
    for (const Kernel kernel : {Kernel::InverseSquare, Kernel::Sextic}) {
      Pose pose = pose_of({.kernel = kernel}, {.type = type}, random_balls(5, 14, kernel));
      const Image skipping = draw(picture, pose, rgba8);
      // No tile is tested for being clear when so many balls reach it.
      pose.balls[0].resize(200, {.position = {5, 0, 0}, .radius = 10, .strength = 1e-9});
      const Image whole = draw(picture, pose, rgba8);
      double largest = 0;
      for_pixels(picture, 1, [&](int x, int y) {
        const glm::dvec4 difference = premultiplied_levels(skipping, x, y) - premultiplied_levels(whole, x, y);
        largest = std::max(largest, largest_of(glm::abs(difference)));
      });
      EXPECT_LE(largest, 2) << "look " << static_cast<int>(type) << ", kernel " << static_cast<int>(kernel);
    }
  }
}

TEST(Background, GradientsRunAsInCss) {
  Picture picture = picture_of(200, 100);
  picture.background = {{{1, 0, 0, 1}, {0, 1, 0, 0}, {0, 0, 1, 1}}, 45};
  const Image image = draw(picture, pose_of({}, {}, {}), rgba8);
  for_pixels(picture, 1, [&](int x, int y) {
    const double along = (x + 100 - y) / 300.0;  // From the bottom left corner to the top right.
    const Color exact = along < 0.5 ? Color(1, 0, 0, 1) * (1 - 2 * along) : Color(0, 0, 1, 1) * (2 * along - 1);
    ASSERT_LE(largest_of(glm::abs(premultiplied_levels(image, x, y) - exact * 255.0)), 1);
  });
}

TEST(Dither, BreaksUpBandsRepeatably) {
  Picture picture = picture_of(1920, 16);
  picture.background = {{Color(0x16, 0x17, 0x1a, 255) / 255.0, Color(0x26, 0x28, 0x2b, 255) / 255.0}, 90};
  picture.dither = true;
  const Image image = draw(picture, pose_of({}, {}, {}));
  EXPECT_TRUE(same_pixels(image, draw(picture, pose_of({}, {}, {}))));

  int run = 0;
  double bias = 0;
  for (int x = 1; x < 1920; ++x) {
    run = levels_at(image, x, 5) == levels_at(image, x - 1, 5) ? run + 1 : 0;
    ASSERT_LT(run, 40) << "undithered, a level lasts 120 pixels";
    bias += (levels_at(image, x, 5).r - (0x16 + 16 * (x + 0.5) / 1920)) / 1920;
  }
  EXPECT_NEAR(bias, 0, 0.02);
}

TEST(Dither, LeavesWholeLevelsAlone) {
  Picture picture = picture_of(300, 300);
  picture.background.colors = {Color(250, 0, 255, 255) / 255.0};
  picture.dither = true;
  const Image image = draw(picture, pose_of({}, {}, {}));
  for_pixels(picture, 1, [&](int x, int y) { ASSERT_EQ(levels_at(image, x, y), glm::dvec4(250, 0, 255, 255)); });
}

/// A turning, carved capsule in a translucent glow, alone or over a second layer.
Pose moving_pose(double time, int layers, bool look_varies) {
  Ball capsule{.position = {time - 1, 0, 0}, .radius = 0.1, .color = {0.2, 0.6, 1, 0.8}, .extent = {0.25, 0, 0}};
  capsule.rotation = turned(120 * time);
  const Ball carver{.position = {0.1, 1 - time, 0}, .radius = 0.06, .strength = -1};
  Pose pose = pose_of({}, {.type = LookType::Glow, .core = {look_varies ? time / 2 : 0.2, 0, 0, 1}}, {capsule, carver});
  if (layers == 2) {
    pose.stage.layers.insert(pose.stage.layers.begin(), {{}, glow_look()});
    pose.balls.insert(pose.balls.begin(), {ball_at(2 - 2 * time, 0.2, 0.15)});
  }
  return pose;
}

double blur_error(int samples, int layers, bool look_varies) {
  Picture picture = transparent(picture_of(120, 80));
  picture.motion_blur = {270, samples};
  const auto pose_at = [&](double time) { return moving_pose(time, layers, look_varies); };
  const Image image = draw({picture, pose_at, 0.4, {PixelLayout::Rgb, 16, true}}, 1);

  std::vector<Pose> poses(samples);
  for (int sample = 0; sample < samples; ++sample) poses[sample] = pose_at(0.85 + 0.3 * (sample + 0.5) / samples);
  double largest = 0;
  for_pixels(picture, 7, [&](int x, int y) {
    Color light(0);
    for (const Pose& pose : poses)
      if (const Color value = exact_point(picture, pose, x + 0.5, y + 0.5); value.a > 0)
        light += premultiplied(to_linear(Color(glm::dvec3(value) / value.a, value.a))) / static_cast<double>(samples);
    for (int channel = 0; channel < 3 && light.a > 0; ++channel)
      light[channel] = reference::to_srgb(light[channel] / light.a);
    largest = std::max(largest, largest_of(glm::abs(premultiplied_levels(image, x, y) - premultiplied(light) * 255.0)));
  });
  return largest;
}

TEST(MotionBlur, AveragesItsMomentsInLinearLight) {
  EXPECT_LE(blur_error(1, 2, false), 0.2);
  EXPECT_LE(blur_error(5, 1, false), 0.2);
  EXPECT_LE(blur_error(37, 1, false), 0.2) << "several passes of several moments";
  EXPECT_LE(blur_error(4, 1, true), 0.2) << "a pass for each moment";
  EXPECT_LE(blur_error(4, 2, false), 0.2);
}

double sample_at(const Image& image, std::size_t plane, std::size_t x, int y) {
  const std::uint8_t* row = image.row(y, plane);
  if (image.format().bits == 8) return row[x];
  if (image.format().bits < 32) return row[2 * x] + 256 * row[2 * x + 1];
  float value = 0;
  std::memcpy(&value, row + 4 * x, sizeof value);
  return value;
}

/// What each plane of a format holds for a straight sRGB colour.
glm::dvec4 exact_samples(PixelFormat format, const Color& color) {
  const double top = std::pow(2, format.bits) - 1;
  if (format.layout == PixelLayout::Gbr) {
    const Color value = format.bits == 32 ? premultiplied(to_linear(color)) : color * top;
    return {value.g, value.b, value.r, value.a};
  }
  const double luma = 0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b;
  const glm::dvec3 yuv(16 + 219 * luma, 128 + 224 * (color.b - luma) / 1.8556, 128 + 224 * (color.r - luma) / 1.5748);
  return {yuv * (top + 1) / 256.0, color.a * top};
}

TEST(Packing, EveryPlanarFormatHoldsThePicture) {
  const Picture picture = transparent(picture_of(70, 22));
  const auto color_at = [](double x, double y) { return Color(x / 70, y / 22, 0.25, 0.6); };
  const Pose pose = pose_of(
      {}, shader_look("vec4 shade(Sample s) { return vec4(s.pixel.x / 70.0, 1.0 - s.pixel.y / 22.0, 0.25, 0.6); }"),
      {});
  using enum PixelLayout;
  for (const auto& [layout, bits] :
       {std::pair{Gbr, 10}, {Gbr, 16}, {Gbr, 32}, {Yuv420, 8}, {Yuv420, 10}, {Yuv422, 10}, {Yuv444, 8}}) {
    const PixelFormat format{layout, bits, true};
    const Image image = draw(picture, pose, format);
    for (int plane = 0; plane < 4; ++plane) {
      const Plane& place = image.planes()[plane];
      const int columns = static_cast<int>(place.row_bytes) / ((bits + 7) / 8);
      for_pixels(picture_of(columns, place.rows), 1, [&](int x, int y) {
        const Color color = color_at((x + 0.5) * 70 / columns, (y + 0.5) * 22 / place.rows);
        ASSERT_NEAR(sample_at(image, plane, x, y), exact_samples(format, color)[plane], format.bits == 32 ? 1e-4 : 0.52)
            << "layout " << static_cast<int>(format.layout) << ", " << format.bits << " bits, plane " << plane;
      });
    }
  }
}

TEST(Packing, BgraIsOpaqueWithoutAlpha) {
  Picture picture = picture_of(9, 3);
  picture.background.colors = {{0.2, 0.4, 0.6, 1}};
  const Image image = draw(picture, pose_of({}, {}, {}), {PixelLayout::Bgra, 8, false});
  EXPECT_EQ(std::vector(image.row(2) + 32, image.row(2) + 36), (std::vector<std::uint8_t>{153, 102, 51, 255}));
}

}  // namespace
}  // namespace metaball::test
