#include <gmock/gmock.h>

#include "core/error.h"
#include "render/plane_scenes.h"

namespace metaball::test {
namespace {

glm::dvec4 first_pixel(const Look& look) { return levels_at(draw(picture_of(8, 8), pose_of({}, look, {})), 0, 0); }

std::string error_of(const std::string& source) {
  try {
    renderer().check_shaders(pose_of({}, shader_look(source), {}).stage);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(UserShader, IsToldAllAboutItsPoint) {
  const Picture picture = picture_of(120, 80);
  Look look = shader_look(R"(vec4 shade(Sample s) {
    if (part == 0.0) return vec4(s.field / 5.0, s.gradient / 40.0 + 0.5, 1.0);
    if (part == 1.0) return vec4(s.pixel / s.resolution, s.threshold, 1.0);
    if (part == 2.0) return vec4(s.position / 8.0 + 0.5, s.time * s.progress, 1.0);
    return s.color;
  })");
  Pose pose = pose_of({.threshold = 0.7}, look, {ball_at(1, 0, 0.5), ball_at(1.5, 0.6, 0.3)});
  pose.balls[0][1].color = {1, 0.5, 0, 0.5};
  pose.stage.view = {{1, 0.5}, 2};
  pose.time = 3;
  pose.progress = 0.25;
  for (int part = 0; part < 4; ++part) {
    pose.stage.layers[0].look.uniforms = {{"part", 1, glm::dvec4(part)}};
    const Image image = draw(picture, pose, rgb16);
    for_pixels(picture, 7, [&](int x, int y) {
      const Field& field = pose.stage.layers[0].field;
      const glm::dvec3 place = place_of(picture, pose, x + 0.5, y + 0.5);
      const glm::dvec2 gradient = reference::gradient_at(field, pose.balls[0], place, 1e-6);
      const std::array<glm::dvec3, 4> exact{
          {{reference::field_at(field, pose.balls[0], place) / 5, gradient / 40.0 + 0.5},
           {(x + 0.5) / 120, 1 - (y + 0.5) / 80, 0.7},
           {glm::dvec2(place) / 8.0 + 0.5, 0.75},
           premultiplied(reference::color_at(field, pose.balls[0], place))}};
      ASSERT_LE(largest_of(glm::abs(glm::dvec3(levels_at(image, x, y)) - exact.at(part) * 255.0)), 0.1)
          << "part " << part;
    });
  }
}

TEST(UserShader, MayDeclareItsUniformsOrNot) {
  Look look = shader_look(R"(#version 330 core
    uniform vec3 tint; uniform int count;  // uniform float gain;
    vec4 shade(Sample s) { return vec4(tint * gain * float(count), 1.0); })");
  look.uniforms = {{"tint", 4, {0.1, 0.2, 0.4, 1}}, {"gain", 1, glm::dvec4(0.5)}, {"count", 1, glm::dvec4(4)}};
  EXPECT_EQ(first_pixel(look), glm::dvec4(51, 102, 204, 255));
}

TEST(UserShader, MayUseAnyOfTheRenderersNames) {
  Look look = shader_look(R"(#define PIXELS 0.2
    #define field_of(x) x
    struct Ball { float kernel; };
    const float top_level = 0.4;
    float kernel(float over) { return over; }
    vec4 over(vec4 a, vec4 b) { return a; } /* größe */
    vec4 shade(Sample s) { return over(vec4(PIXELS, kernel(Ball(top_level).kernel), u_threshold, 1.0), vec4(0.0)); })");
  look.uniforms = {{"u_threshold", 1, glm::dvec4(0.6)}};
  EXPECT_EQ(first_pixel(look), glm::dvec4(51, 102, 153, 255));
}

TEST(UserShader, EachPixelStartsWithFreshGlobals) {
  const Look look = shader_look(R"(struct Tally { float sum; } spare = Tally(0.0);
    #define FIXED const float
    #define STEP \
      0.05 // float commented = 1.0;
    FIXED fixed_part = 0.1; uniform float given = 0.1;
    float twice(float x); float twice(float x) { float local = x; return local + x; }
    highp float first = max(STEP, 0.0), /* ; */ unset, list[2] = {0.0, STEP};
    #ifdef NEVER
    vec2 absent = vec2(1.0);
    #endif
    Tally tally =
      Tally(fixed_part + given);
    vec4 shade(Sample s) {
      first += 0.15; unset += 0.4; list[1] += 0.15; tally.sum += spare.sum += 0.2;
      return vec4(twice(first), unset, list[1] + tally.sum, 1.0);
    })");
  const Picture picture = picture_of(16, 8);
  const Image image = draw(picture, pose_of({}, look, {}));
  for_pixels(picture, 1, [&](int x, int y) { ASSERT_EQ(levels_at(image, x, y), glm::dvec4(102, 102, 153, 255)); });
  EXPECT_THAT(error_of("float a = 1.0,\n b;\nvec4 shade(Sample s) { return c; }"),
              testing::StartsWith("look.glsl:3: "));
}

TEST(UserShader, ErrorsNameTheFileAndLine) {
  EXPECT_THAT(error_of("// One.\r\nvec4 shade(Sample s) {\r\n  float x = kernel; return vec4(1.0);\r\n}"),
              testing::AllOf(testing::StartsWith("look.glsl:3: "), testing::HasSubstr("kernel"),
                             testing::Not(testing::HasSubstr("0xkernel"))));
  EXPECT_THAT(error_of("vec4 shader(Sample s) { return vec4(1.0); }"),
              testing::StartsWith("look.glsl: the shader must define `vec4 shade(Sample s)`"));
  EXPECT_THAT(error_of("void mainImage(out vec4 color, vec2 pixel) { color = vec4(iTime); }"),
              testing::AllOf(testing::HasSubstr("must define"), testing::HasSubstr("look.glsl:1: ")));
}

TEST(UserShader, ValuesOutOfRangeAreClamped) {
  EXPECT_EQ(first_pixel(shader_look("vec4 shade(Sample s) { return vec4(7.0, -1.0, s.field / s.field, 3.0); }")),
            glm::dvec4(255, 0, 0, 255));
}

TEST(UserShader, ALoopPastTheDriversCapIsRefusedRatherThanDrawnWrong) {
  Look look = shader_look(R"(vec4 shade(Sample s) {
    float sum = 0.0;
    for (float trip = 0.0; trip < trips; ++trip) sum += fract(trip + s.pixel.x);
    return vec4(vec3(2.0 * sum / trips), 1.0);
  })");
  const auto area_after = [&](double trips) {
    look.uniforms = {{"trips", 1, glm::dvec4(trips)}};
    return covered_area(draw(picture_of(8, 8), pose_of({}, look, {})));
  };
  EXPECT_EQ(area_after(3500), 64);
  try {
    EXPECT_EQ(area_after(20'000), 64) << "a driver without the cap draws it";
  } catch (const DeviceError& error) {
    EXPECT_THAT(error.what(), testing::HasSubstr("loops short"));
  }
  EXPECT_EQ(area_after(10), 64);
}

}  // namespace
}  // namespace metaball::test
