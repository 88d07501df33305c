#include "compare/difference.h"

#include <gmock/gmock.h>

#include <random>

#include "canvas.h"

namespace metaball {
namespace {

using Verdict = Difference::Verdict;

Difference between(const Painter& expected, const Painter& actual, Tolerance tolerance = {}, int side = 48) {
  const Image first = paint(side, side, expected);
  const Image second = paint(side, side, actual);
  EXPECT_EQ(find_difference(second, first, tolerance).verdict, find_difference(first, second, tolerance).verdict);
  return find_difference(first, second, tolerance);
}

Levels stripes(int x, int /*y*/) { return x % 16 < 8 ? Levels{250, 250, 250} : Levels{10, 10, 10}; }

/// The stripes, with the pixels that `flips` picks taking their right neighbours' colours.
Painter flipped(const std::function<bool(int, int)>& flips) {
  return [=](int x, int y) { return stripes(flips(x, y) ? x + 1 : x, y); };
}

TEST(Difference, TwoLevelsPassInEveryChannelOfEveryPixel) {
  std::mt19937 random(1);
  const Painter base = [](int x, int y) { return Levels{5.0 * x + 2, 5.0 * y + 2, 100, 253 - 2.0 * (x + y)}; };
  const auto noise = [&] { return random() % 2 ? 2 : -2; };
  const Difference difference = between(base, [&](int x, int y) {
    const Levels colour = base(x, y);
    return Levels{colour.r + noise(), colour.g + noise(), colour.b + noise(), colour.a + noise()};
  });
  EXPECT_EQ(difference.verdict, Verdict::Match);
  EXPECT_EQ(describe(difference, {}), "2304 pixels differ by up to 2 levels");
}

TEST(Difference, ThreeLevelsFailInAnyOneChannelUntilTheToleranceIsRaised) {
  const Painter base = plain({100, 100, 100, 255});
  for (const Levels other : {Levels{103, 100, 100}, {100, 97, 100}, {100, 100, 103}, {100, 100, 100, 252}}) {
    EXPECT_EQ(between(base, plain(other)).verdict, Verdict::Changed);
    EXPECT_EQ(between(base, plain(other), {.levels = 3}).verdict, Verdict::Match);
  }
}

TEST(Difference, AFewLonePixelsOnEdgesPass) {
  const Difference difference = between(stripes, flipped([](int x, int y) { return x == 7 && y % 8 < 2; }));
  EXPECT_EQ(difference.verdict, Verdict::Match);
  EXPECT_EQ(describe(difference, {}),
            "12 pixels differ by more than 2 levels, by up to 240 levels, alone and on edges");
}

TEST(Difference, ThreePixelsAlongAnEdgeFail) {
  const Difference difference = between(stripes, flipped([](int x, int y) { return x == 7 && y >= 20 && y < 23; }));
  EXPECT_EQ(difference.verdict, Verdict::Changed);
  EXPECT_EQ(describe(difference, {}), "3 pixels differ by more than 2 levels, by up to 240 levels; worst at 7,20");
}

TEST(Difference, ManyLonePixelsFailUnlessThePictureIsLarge) {
  const Painter speckled = flipped([](int x, int y) { return x % 8 == 7 && y % 8 == 0 && x < 40 && y < 32; });
  EXPECT_EQ(between(stripes, speckled).verdict, Verdict::Scattered);
  EXPECT_EQ(between(stripes, speckled, {}, 500).verdict, Verdict::Match);
}

TEST(Difference, ALonePixelAwayFromEdgesFailsEvenInACorner) {
  for (const double place : {0.5, 20.5, 47.5})
    EXPECT_EQ(between(plain({}), disc(place, place, 0.6, 0, {3, 0, 0})).verdict, Verdict::Changed);
}

TEST(Difference, ALoneHighlightMayChangeInBrightness) {
  EXPECT_EQ(between(disc(9.5, 9.5, 0.6, 0, {200}), disc(9.5, 9.5, 0.6, 0, {230})).verdict, Verdict::Match);
}

TEST(Difference, AnySmallBallThatGoesMovesOrChangesColourFails) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> place(20, 28);
  std::uniform_real_distribution<double> angle(0, 2 * M_PI);
  for (int trial = 0; trial < 300; ++trial) {
    const double x = place(random);
    const double y = place(random);
    const double radius = 2 + trial % 3;
    const double softness = std::array{0.0, 1.0, 2 * radius}[trial / 3 % 3];
    const double direction = angle(random);
    const Painter ball = disc(x, y, radius, softness);
    for (const Painter& changed : {plain({}), disc(x + std::cos(direction), y + std::sin(direction), radius, softness),
                                   disc(x, y, radius, softness, {200, 120, 76})})
      ASSERT_EQ(between(ball, changed).verdict, Verdict::Changed) << "trial " << trial;
  }
}

TEST(Difference, ColourCountsAsMuchAsItShows) {
  EXPECT_EQ(between(plain({255, 0, 0, 0}), plain({0, 255, 0, 0})).differing, 0);
  EXPECT_EQ(between(plain({255, 0, 0, 1}), plain({0, 0, 0, 0})).verdict, Verdict::Match);
  EXPECT_EQ(between(plain({100, 0, 0, 64}), plain({116, 0, 0, 64})).verdict, Verdict::Changed);
  EXPECT_EQ(between(plain({0, 0, 0, 0}), plain({0, 0, 0, 3})).verdict, Verdict::Changed);
}

TEST(Difference, TheFiguresAreTheSameInEveryPixelFormat) {
  std::mt19937 random(2);
  for (int round = 0; round < 50; ++round) {
    const auto seed = random();
    const auto figures = [&](PixelFormat format) {
      std::mt19937 noise(seed);
      const auto nudge = [&](double level) {
        return noise() % 600 == 0 ? level + 5 - static_cast<int>(noise() % 11) : level;
      };
      const Painter noisy = [&](int x, int y) {
        const Levels colour = stripes(x, y);
        return Levels{nudge(colour.r), nudge(colour.g), nudge(colour.b)};
      };
      const Difference found = find_difference(paint(37, 9, stripes, format), paint(37, 9, noisy, format), {});
      return std::tuple(found.verdict, found.differing, found.outliers, found.largest, found.x, found.y);
    };
    EXPECT_EQ(figures({}), figures({.alpha = true}));
    EXPECT_EQ(figures({}), figures({.bits = 16}));
  }
}

TEST(Difference, ExactAllowsNothing) {
  const Tolerance exact{.exact = true};
  EXPECT_EQ(between(stripes, stripes, exact).verdict, Verdict::Match);
  EXPECT_EQ(between(stripes, flipped([](int x, int y) { return x == 7 && y == 7; }), exact).verdict, Verdict::Changed);
  EXPECT_EQ(between(plain({1, 0, 0, 0}), plain({0, 0, 0, 0}), exact).verdict, Verdict::Changed);
}

TEST(Difference, LevelsMeanTheSameAtSixteenBits) {
  const auto deep = [](double red) { return paint(4, 4, plain({red, 7, 255}), {.bits = 16}); };
  const Image shallow = paint(4, 4, plain({100, 7, 255}));
  const double step = 1.0 / one_level;
  EXPECT_EQ(find_difference(shallow, deep(100), {.exact = true}).verdict, Verdict::Match);
  EXPECT_EQ(find_difference(deep(100), deep(100 + step), {.exact = true}).verdict, Verdict::Changed);
  EXPECT_EQ(find_difference(deep(100), deep(100 + step), {.levels = 0.01}).verdict, Verdict::Match);
  EXPECT_EQ(find_difference(shallow, deep(102), {}).verdict, Verdict::Match);
  EXPECT_EQ(find_difference(shallow, deep(102 + step), {}).verdict, Verdict::Changed);
}

TEST(Difference, PointsAtTheChangeRatherThanAtALargerLonePixel) {
  const Painter lone = flipped([](int x, int y) { return x == 7 && y == 0; });
  const Difference difference = between(stripes, [&](int x, int y) {
    return x == 43 && y == 30 ? Levels{10, 20, 10} : lone(x, y);
  });
  EXPECT_EQ(std::pair(difference.x, difference.y), std::pair(43, 30));
  EXPECT_EQ(difference.largest, 240);
}

}  // namespace
}  // namespace metaball
