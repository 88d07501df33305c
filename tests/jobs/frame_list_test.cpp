#include "jobs/frame_list.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "core/error.h"

namespace metaball {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<int> numbers(const FrameList& frames) {
  std::vector<int> list(frames.size());
  for (int index = 0; index < frames.size(); ++index) list[index] = frames[index];
  return list;
}

std::vector<int> parsed(std::string_view text) { return numbers(parse_frames(text, 100)); }

TEST(FrameList, ReadsEveryForm) {
  EXPECT_THAT(parsed("12"), ElementsAre(12));
  EXPECT_THAT(parsed("97-99"), ElementsAre(97, 98, 99));
  EXPECT_THAT(parsed("0-7x3"), ElementsAre(0, 3, 6));
  EXPECT_THAT(parsed("3, 5-7"), ElementsAre(3, 5, 6, 7));
  EXPECT_THAT(parsed(" 5 - 6\r\n"), ElementsAre(5, 6));
  EXPECT_THAT(parsed("0010,0008"), ElementsAre(8, 10));
  EXPECT_THAT(parsed("2,1-3,2"), ElementsAre(1, 2, 3));
  EXPECT_THAT(parsed("0-100x60"), ElementsAre(0, 60));
  EXPECT_THAT(parsed("5-99x2147483647"), ElementsAre(5));
}

TEST(FrameList, NamesEachMistake) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1-10:5", "1-10x5"}, {"10-5", "write 5-10"}, {"0-9x0", "at least 1"}, {"100", "0 to 99"}, {"0-100", "0 to 99"}};
  for (const auto& row : cases)
    EXPECT_THAT([&] { parsed(row.first); }, ThrowsMessage<InputError>(HasSubstr(row.second)));
  for (const char* text : {"", ",", "1,", "-1", "1-", "1--2", "1-2-3", "1.5", "0x10", "1-9x", "1 2", "99999999999"}) {
    EXPECT_THAT([&] { parsed(text); }, ThrowsMessage<InputError>(HasSubstr("not a frame or a range"))) << text;
  }
}

TEST(FrameList, HoldsExactlyTheFramesOfRandomRanges) {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  for (int trial = 0; trial < 300; ++trial) {
    std::set<int> expected;
    std::string text;
    for (int ranges = 1 + below(4); ranges > 0; --ranges) {
      const int first = below(100);
      const int last = first + below(100 - first);
      const int step = 1 + below(3);
      text += fmt::format("{:04}-{}x{}{}", first, last, step, ranges > 1 ? "," : "");
      for (int frame = first; frame <= last; frame += step) expected.insert(frame);
    }
    EXPECT_THAT(parsed(text), testing::ElementsAreArray(expected)) << text;
  }
}

TEST(FrameList, ShardsAreEvenAndCoverTheListInOrder) {
  const FrameList frames = parse_frames("0-40x3,50-70", 100);
  for (int count = 1; count < 50; ++count) {
    std::vector<int> joined;
    for (int number = 1; number <= count; ++number) {
      const std::vector<int> part = numbers(shard_of(frames, {number, count}));
      EXPECT_LT(std::abs(static_cast<double>(part.size()) - static_cast<double>(frames.size()) / count), 1);
      joined.insert(joined.end(), part.begin(), part.end());
    }
    EXPECT_EQ(joined, numbers(frames));
  }
}

TEST(FrameList, ShardsOfTheLongestClipDontOverflow) {
  const FrameList last = shard_of(FrameList::first(10'000'000), parse_shard("1000/1000"));
  EXPECT_EQ(last.size(), 10'000);
  EXPECT_EQ(last[0], 9'990'000);
}

TEST(FrameList, ShardNumbersAreDecimalAndStartAtOne) {
  EXPECT_EQ(parse_shard("008/010").number, 8);
  EXPECT_EQ(parse_shard("008/010").count, 10);
  for (const char* text : {"0/4", "5/4", "1/0", "1", "/4", "1/", "-1/4", "1/2/3"}) {
    EXPECT_THROW(parse_shard(text), InputError) << text;
  }
}

}  // namespace
}  // namespace metaball
