// Radiance .hdr files as the environment.

#include <gmock/gmock.h>

#include <numbers>

#include "core/error.h"
#include "solid/solid_scenes.h"
#include "support/sandbox.h"

namespace metaball::test {
namespace {

using testing::HasSubstr;

const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";

/// Red at 4 towards -z, green at 2 towards +x, blue at 1 towards +z and black towards -x, in rows of runs.
std::string four_walls(const std::string& start = header) {
  std::string bytes = start + "-Y 8 +X 16\n";
  for (int row = 0; row < 8; ++row) {
    bytes += std::string{2, 2, 0, 16};
    for (const std::array<int, 4>& walls :
         {std::array{0, 0, 128, 0}, {0, 0, 0, 64}, {32, 0, 0, 0}, {131, 131, 131, 131}})
      for (int eighth = 1; eighth <= 8; ++eighth)
        bytes += {static_cast<char>(128 + 2), static_cast<char>(walls[eighth / 2 % 4])};
  }
  return bytes;
}

class HdrFile : public testing::Test {
 protected:
  /// The middle of a mirror ball, which shows what is behind the camera.
  glm::dvec3 behind(const glm::dvec3& camera, const std::string& bytes, double rotation = 0) {
    const std::string name = fmt::format("{}.hdr", ++files_);
    box_.write(name, bytes);
    Pose pose = solid_pose({{.radius = 0.3}}, LookType::Surface);
    pose.stage.layers[0].look.metallic = 1;
    pose.stage.layers[0].look.roughness = 0;
    pose.stage.camera = {.position = camera, .fov = 2};
    pose.stage.environment = {.file = box_ / name, .intensity = 0.5, .rotation = rotation};
    return floats_at(draw_floats(clear_picture(9, 9), pose), 4, 4);
  }

  std::string refusal(const std::string& bytes) {
    try {
      behind({0, 0, 2}, bytes);
      return "";
    } catch (const InputError& error) {
      return error.what();
    }
  }

 private:
  Sandbox box_;
  int files_ = 0;
};

TEST_F(HdrFile, HasItsMiddleAlongMinusZAndKeepsValuesAboveOne) {
  EXPECT_LT(glm::distance(behind({0, 0, -2}, four_walls()), glm::dvec3(2, 0, 0)), 0.02);
  EXPECT_LT(glm::distance(behind({2, 0, 0}, four_walls()), glm::dvec3(0, 1, 0)), 0.02);
  EXPECT_LT(glm::distance(behind({0, 0, 2}, four_walls()), glm::dvec3(0, 0, 0.5)), 0.02);
}

TEST_F(HdrFile, TurnsCounterClockwiseAboutY) {
  EXPECT_LT(glm::distance(behind({2, 0, 0}, four_walls(), 90), glm::dvec3(0, 0, 0.5)), 0.02);
}

TEST_F(HdrFile, HasItsFirstRowOnTopAndNeedsNoRuns) {
  const std::string flat = header + "-Y 2 +X 1\n" + std::string{'\x80', 0, 0, '\x81', 0, '\x80', 0, '\x81'};
  EXPECT_LT(glm::distance(behind({0, 2, 1}, flat), glm::dvec3(0.5, 0, 0)), 0.02);
}

TEST(HdrSun, KeepsItsLightAndCastsASharpShadow) {
  // A sky of 1/4, and one texel of 2^14 that is 45 degrees up towards +z.
  std::string texels;
  for (int texel = 0; texel < 512 * 256; ++texel) texels += texel == 64 * 512 ? "\x80\x80\x80\x8f" : "\x80\x80\x80\x7f";
  const Sandbox box;
  box.write("sun.hdr", header + "-Y 256 +X 512\n" + texels);
  Pose pose = solid_pose({{.position = {2, 2, 0}, .radius = 0.2}}, LookType::Surface);
  pose.stage.environment = {.file = box / "sun.hdr", .rotation = 90};
  pose.stage.floor = {0, Color(1)};
  pose.stage.camera = {.position = {0, 1, 0}, .up = {1, 0, 0}, .fov = glm::degrees(2 * std::atan(0.005))};
  const Image image = draw_floats(clear_picture(101, 1), pose);  // From z = -0.5 to 0.5.

  const double sunlight = 0x1p14 * std::numbers::pi / (256 * 256) / 2;
  for (const int x : {0, 24, 79, 100}) EXPECT_NEAR(floats_at(image, x, 0).g, 0.25 + sunlight, 0.02) << x;
  for (const int x : {39, 50, 66}) EXPECT_NEAR(floats_at(image, x, 0).g, 0.25, 0.02) << x;
}

TEST_F(HdrFile, MayHaveCommentsAndTheOtherSignature) {
  const std::string start = "#?RGBE\n# Made by a camera\nGAMMA=1\nFORMAT=32-bit_rle_rgbe\n\n";
  EXPECT_LT(glm::distance(behind({0, 0, -2}, four_walls(start)), glm::dvec3(2, 0, 0)), 0.02);
}

TEST_F(HdrFile, CutShortAnywhereIsRefusedByName) {
  const std::string whole = four_walls();
  for (std::size_t size = 0; size < whole.size(); size += 7)
    EXPECT_THAT(refusal(whole.substr(0, size)), HasSubstr(".hdr: ")) << size;
  EXPECT_THAT(refusal(whole.substr(0, whole.size() - 1)), HasSubstr("cut short"));
}

TEST_F(HdrFile, ThatLiesAboutItsSizeIsRefused) {
  for (const char* size : {"-Y 8192 +X 16384\n", "-Y 8 +X 99999\n", "-Y 0 +X 0\n", "-Y -8 +X 16\n", "+X 16 -Y 8\n"})
    EXPECT_THAT(refusal(header + size + "abcd"), HasSubstr(".hdr: ")) << size;
}

TEST_F(HdrFile, WithDamagedBytesIsRefusedOrGivesFiniteLight) {
  Dice dice(1);
  for (int attempt = 0; attempt < 20; ++attempt) {
    std::string bytes = four_walls();
    bytes[static_cast<std::size_t>(dice.between(0, static_cast<double>(bytes.size())))] = attempt % 2 ? '\xff' : '\0';
    try {
      EXPECT_TRUE(std::isfinite(glm::length(behind({0, 0, 2}, bytes)))) << attempt;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr(".hdr: "));
    }
  }
}

}  // namespace
}  // namespace metaball::test
