#include "jobs/frame_queue.h"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <numeric>

#include "core/error.h"

namespace metaball {
namespace {

void push_all(FrameQueue& queue, int count) {
  for (int frame = 0; frame < count; ++frame) queue.push(frame, Image({}, 1, 1));
  queue.drain();
}

TEST(Pipeline, OneThreadKeepsTheOrder) {
  std::vector<int> seen;
  FrameQueue queue([&](int frame, const Image&) { seen.push_back(frame); }, 1, 3);
  push_all(queue, 500);
  std::vector<int> expected(500);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(seen, expected);
}

TEST(Pipeline, AllThreadsConsumeAtOnce) {
  std::latch together(4);
  FrameQueue queue([&](int, const Image&) { together.arrive_and_wait(); }, 4, 4);
  push_all(queue, 4);
  EXPECT_TRUE(together.try_wait());
}

TEST(Pipeline, ASlowConsumerHoldsTheProducerBack) {
  std::atomic<int> consumed = 0;
  FrameQueue queue(
      [&](int, const Image&) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        ++consumed;
      },
      2, 3);
  for (int pushed = 1; pushed <= 100; ++pushed) {
    queue.push(pushed, Image({}, 1, 1));
    EXPECT_LE(pushed - consumed, 3);
  }
  queue.drain();
  EXPECT_EQ(consumed, 100);
}

TEST(Pipeline, TheFirstFailureStopsTheWorkAndIsTheOneReported) {
  int last = -1;
  FrameQueue queue(
      [&](int frame, const Image&) {
        last = frame;
        if (frame >= 5) throw WriteError("frame {}", frame);
      },
      1, 3);
  EXPECT_THAT([&] { push_all(queue, 100); }, testing::ThrowsMessage<WriteError>(testing::StrEq("frame 5")));
  EXPECT_EQ(last, 5);
}

TEST(Pipeline, AFailureOnTheLastFrameIsNotLost) {
  FrameQueue queue([](int, const Image&) { throw WriteError("full"); }, 2, 4);
  EXPECT_THROW(push_all(queue, 1), WriteError);
}

TEST(Pipeline, LeavingEarlyWaitsForTheFrameBeingConsumed) {
  std::latch started(1);
  bool finished = false;
  {
    FrameQueue queue(
        [&](int, const Image&) {
          started.count_down();
          std::this_thread::sleep_for(std::chrono::milliseconds(20));
          finished = true;
        },
        1, 3);
    queue.push(0, Image({}, 1, 1));
    started.wait();
  }
  EXPECT_TRUE(finished);
}

}  // namespace
}  // namespace metaball
