#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "core/image.h"

namespace metaball {

using FrameConsumer = std::function<void(int frame, const Image& image)>;

/// Hands frames to a consumer on other threads, and holds only so many. With one thread they arrive in order.
class FrameQueue {
 public:
  /// `capacity` counts the frames that wait and those being consumed.
  FrameQueue(FrameConsumer consume, int threads, int capacity);
  FrameQueue(const FrameQueue&) = delete;
  FrameQueue& operator=(const FrameQueue&) = delete;

  /// Drops the frames that are waiting, and lets those being consumed finish.
  ~FrameQueue();

  /// Waits for room. Rethrows the consumer's first failure, after which it is given no more frames.
  void push(int frame, Image image);

  /// Waits until every frame has been consumed. Rethrows as push() does.
  void drain();

 private:
  void work(const std::stop_token& stop);
  void wait_until_holding(int frames, std::unique_lock<std::mutex>& lock);

  FrameConsumer consume_;
  int capacity_;

  std::mutex mutex_;
  std::condition_variable_any frame_added_;
  std::condition_variable frame_consumed_;
  std::deque<std::pair<int, Image>> waiting_;
  int held_ = 0;
  std::exception_ptr failure_;

  std::vector<std::jthread> threads_;  ///< Last, so that they end before the rest does.
};

}  // namespace metaball
