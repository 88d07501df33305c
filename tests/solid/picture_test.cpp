// What 3D shares with 2D: edges, alpha, layers, motion blur and shaders. And the splitting of heavy frames.

#include <gmock/gmock.h>

#include "render/solid/solid_painter.h"
#include "solid/solid_scenes.h"

namespace metaball::test {
namespace {

const glm::vec4 red{1, 0, 0, 1};
const glm::vec4 blue{0, 0, 1, 1};

TEST(Picture, ABallAtTheTopLeftIsDrawnThere) {
  const Image image = draw_floats(clear_picture(40, 30), solid_pose({{.position = {-0.7, 0.5, 0}}}, LookType::Flat));
  EXPECT_EQ(floats_at(image, 3, 3), glm::dvec4(1));
  EXPECT_EQ(floats_at(image, 3, 26).a + floats_at(image, 36, 3).a, 0);
}

TEST(Picture, ACentredBallIsSymmetricAtAnyWidth) {
  for (const int width : {1, 3, 1366}) {
    const Image image = draw_floats(clear_picture(width, 21), solid_pose({{.radius = 0.4}}, LookType::Flat));
    EXPECT_EQ(floats_at(image, width / 2, 10).a, 1);
    for_each_pixel(image, [&](int x, int y) { ASSERT_EQ(floats_at(image, x, y), floats_at(image, width - 1 - x, y)); });
  }
}

TEST(Picture, WithoutBallsIsTheBackground) {
  const Picture picture{20, 20, {{Color(1, 0, 0, 1), Color(0, 0, 1, 0.5)}}, false};
  Pose flat = solid_pose({}, LookType::Flat);
  flat.stage.camera.reset();
  for (const LookType look : {LookType::Flat, LookType::Surface})
    EXPECT_LT(largest_difference(draw_floats(picture, solid_pose({}, look)), draw_floats(picture, flat)), 1e-4);
}

TEST(Edges, AreAsSmoothAsSupersamplingAndHaveNoDarkFringe) {
  const Picture picture = clear_picture(48, 48, true);
  const Pose pose = solid_pose({{.position = {0.01, 0.02, 0}, .radius = 0.4}}, LookType::Flat);
  const Image image = draw(picture, pose, {.alpha = true});
  double error = 0;
  int edges = 0;
  for_each_pixel(image, [&](int x, int y) {
    double cover = 0;
    for (int row = 0; row < 16; ++row)
      for (int column = 0; column < 16; ++column) {
        const glm::dvec3 ray = ray_through(*pose.stage.camera, picture, x + (column + 0.5) / 16, y + (row + 0.5) / 16);
        cover += (miss_distance(pose.stage.camera->position, ray, pose.balls[0][0].position) < 0.4) / 256.0;
      }
    const glm::dvec4 levels = levels_at(image, x, y);
    EXPECT_NEAR(levels.a / 255, cover, 0.2);
    EXPECT_EQ(glm::dvec3(levels), glm::dvec3(levels.a > 0 ? 255 : 0));
    error += std::abs(levels.a / 255 - cover);
    edges += cover > 0 && cover < 1;
  });
  EXPECT_LT(error / edges, 0.06);
}

TEST(Edges, OfALitBallKeepItsColourOnATransparentBackground) {
  Pose pose = solid_pose({{.radius = 0.4}}, LookType::Surface);
  pose.stage.environment.color = Color(1);
  const Image image = draw(clear_picture(48, 48, true), pose, {.alpha = true});
  int partial = 0;
  for_each_pixel(image, [&](int x, int y) {
    const glm::dvec4 levels = levels_at(image, x, y);
    EXPECT_TRUE(levels.a == 0 || levels.g > 230) << x << ", " << y;
    partial += levels.a > 0 && levels.a < 255;
  });
  EXPECT_GT(partial, 50);
}

TEST(Layers, DoNotMergeAndDepthDecides) {
  Pose pose = solid_pose({{.position = {-0.15, 0, 0}, .radius = 0.3, .color = red}}, LookType::Flat);
  pose.stage.layers.push_back({{Kernel::InverseSquare}, {.type = LookType::Flat}});
  pose.balls.push_back({{.position = {0.15, 0, 0}, .radius = 0.3, .color = blue}});
  const Picture picture = clear_picture(40, 40);
  const Image image = draw(picture, pose, {.alpha = true});
  for_each_pixel(image, [&](int x, int y) {
    const Ball& ball = pose.balls[x >= 20][0];
    const glm::dvec3 ray = ray_through(*pose.stage.camera, picture, x + 0.5, y + 0.5);
    const double gap = miss_distance(pose.stage.camera->position, ray, ball.position) - ball.radius;
    if (std::abs(gap) < 0.001) return;
    EXPECT_EQ(levels_at(image, x, y), glm::dvec4(ball.color) * (gap < 0 ? 255.0 : 0.0)) << x << ", " << y;
  });
}

TEST(Layers, ShowThroughABallsAlphaOnce) {
  const Pose pose = solid_pose({{.position = {0, 0, 0.5}, .color = {1, 0, 0, 0.6}}, {.color = blue}}, LookType::Flat);
  const Image image = draw(clear_picture(9, 9), pose, {.alpha = true});
  EXPECT_LT(glm::distance(levels_at(image, 4, 4), glm::dvec4(153, 0, 102, 255)), 1);
}

TEST(MotionBlur, AveragesBallsAndCameraOverTheShutter) {
  const auto pose_at = [](double time) {
    Pose pose = solid_pose({{.position = {time, 0, 0}, .radius = 0.2}}, LookType::Flat);
    pose.stage.camera->target.y = time / 2;
    return pose;
  };
  Picture picture = clear_picture(40, 30);
  std::vector<Image> moments;
  for (const double time : {-0.375, -0.125, 0.125, 0.375}) moments.push_back(draw_floats(picture, pose_at(time)));
  picture.motion_blur = {360, 4};
  const Image blurred = draw({picture, pose_at, 1, {PixelLayout::Gbr, 32, true}});
  for_each_pixel(blurred, [&](int x, int y) {
    glm::dvec4 mean{0};
    for (const Image& moment : moments) mean += floats_at(moment, x, y) / 4.0;
    ASSERT_LT(glm::distance(floats_at(blurred, x, y), mean), 1e-4);
  });
}

Look shader_look(const std::string& source) { return {.type = LookType::Shader, .file = "a.glsl", .source = source}; }

TEST(SolidShader, IsToldAllAboutItsPoint) {
  Pose pose = solid_pose({{.position = {1, 2, 0}, .radius = 0.3, .color = {0.2, 0.4, 0.6, 1}}}, LookType::Shader);
  pose.stage.layers[0].field = {Kernel::InverseSquare, 2.25};
  pose.stage.camera = {{1, 2, 3}, {1, 2, 0}};
  pose.time = 0.7;
  pose.progress = 0.1;
  Look& look = pose.stage.layers[0].look;
  look = shader_look(R"(vec4 shade(Sample s) {
    vec3 answers[7] = vec3[](s.position / 4.0, s.normal, s.view, -s.gradient / 45.0, s.color.rgb,
                             vec3(s.field / 9.0, s.threshold / 9.0, s.coverage), vec3(s.pixel.y / s.resolution.x, s.time, s.progress));
    return vec4(answers[int(question)], 1.0);
  })");
  const std::vector<glm::dvec3> answers{{0.25, 0.5, 0.05}, {0, 0, 1},       {0, 0, 1},      {0, 0, 0.5},
                                        {0.2, 0.4, 0.6},   {0.25, 0.25, 1}, {0.3, 0.7, 0.1}};
  for (std::size_t question = 0; question < answers.size(); ++question) {
    look.uniforms = {{"question", 1, glm::dvec4(static_cast<double>(question))}};
    const glm::dvec3 levels = levels_at(draw(clear_picture(15, 9), pose, {.alpha = true}), 7, 4);
    EXPECT_LT(glm::distance(levels, 255.0 * answers[question]), 1.5) << question;
  }
}

TEST(SolidShader, EachLayerHasItsOwn) {
  Pose pose = solid_pose({{.position = {-0.3, 0, 0}, .radius = 0.2}}, LookType::Shader);
  pose.balls.push_back({{.position = {0.3, 0, 0}, .radius = 0.2}});
  pose.stage.layers = {{{}, shader_look("vec4 shade(Sample s) { return vec4(1, 0, 0, 1); }")},
                       {{}, shader_look("vec4 shade(Sample s) { return vec4(0, 0, 1, 0.4); }")}};
  const Image image = draw(clear_picture(40, 40), pose, {.alpha = true});
  EXPECT_EQ(levels_at(image, 10, 20), glm::dvec4(255, 0, 0, 255));
  EXPECT_EQ(levels_at(image, 30, 20), glm::dvec4(0, 0, 255, 102));
}

TEST(SolidShader, ErrorsNameTheFileAndLine) {
  Pose pose = solid_pose({{}}, LookType::Shader);
  pose.stage.layers[0].look = shader_look("vec4 shade(Sample s) {\n  return vec4(s.normals, 1.0);\n}");
  const auto names_the_line = testing::ThrowsMessage<InputError>(testing::HasSubstr("a.glsl:2"));
  EXPECT_THAT([&] { renderer().check_shaders(pose.stage); }, names_the_line);
  EXPECT_THAT([&] { draw(clear_picture(8, 8), pose); }, names_the_line);
}

/// The canvas of a picture 64 pixels wide, drawn `rows` at a time in submissions of `rays`.
std::vector<glm::vec4> painted(const Pose& pose, int rows, int rays) {
  renderer();  // Makes the context.
  const Shot shot{{64, 96, {{Color(0.5, 0.5, 0.5, 1)}}}};
  StageTimes times;
  Programs programs(times);
  gl::Buffer loop_guard;
  loop_guard.bind_storage(0);
  SolidPainter painter(programs, times, rays);
  painter.load(pose, shot);

  std::vector<glm::vec4> pixels(std::size_t{64} * 96);
  gl::Buffer canvas;
  for (int top = 0; top < 96; top += rows) {
    canvas.upload(std::vector(pixels.size(), glm::vec4(0)));
    canvas.bind_storage(1);
    canvas.bind_texels(1, gl::Texel::Float4);
    painter.paint({top, rows});
    canvas.read(0, sizeof(glm::vec4) * 64 * rows, &pixels[std::size_t{64} * top]);
  }
  return pixels;
}

TEST(HeavyFrames, HaveTheSameBytesHoweverTheyAreSplit) {
  Dice dice(1);
  Pose lit = solid_pose(scattered_balls(dice, 30, 0.08), LookType::Surface);
  lit.stage.floor.emplace();
  Pose heap = solid_pose(scattered_balls(dice, 6000, 0.1, 0.02), LookType::Normal);  // Its rays need teams.
  for (Ball& ball : heap.balls[0]) ball.strength = 1.0 / 6000;
  for (const Pose& pose : {lit, heap}) {
    const std::vector<glm::vec4> whole = painted(pose, 96, 1 << 20);
    EXPECT_NE(whole[48 * 64 + 32], whole[0]);
    EXPECT_TRUE(painted(pose, 32, 192) == whole);
  }
}

}  // namespace
}  // namespace metaball::test
