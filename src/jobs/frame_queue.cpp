#include "jobs/frame_queue.h"

#include <sys/resource.h>

#include "core/interrupt.h"

namespace metaball {
namespace {

/// Each of the renderer's passes waits for its slowest thread, so consumers that hold one up leave other cores
/// idle. With a lower priority they fill the gaps instead. On Linux that belongs to the calling thread alone.
void give_way_to_the_renderer() { setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5); }

}  // namespace

FrameQueue::FrameQueue(FrameConsumer consume, int threads, int capacity)
    : consume_(std::move(consume)), capacity_(capacity) {
  for (int thread = 0; thread < threads; ++thread) {
    threads_.emplace_back([this, threads](const std::stop_token& stop) {
      if (threads > 1) give_way_to_the_renderer();
      work(stop);
    });
  }
}

FrameQueue::~FrameQueue() {
  const std::scoped_lock lock(mutex_);
  waiting_.clear();
}

void FrameQueue::push(int frame, Image image) {
  std::unique_lock lock(mutex_);
  wait_until_holding(capacity_ - 1, lock);
  waiting_.emplace_back(frame, std::move(image));
  ++held_;
  frame_added_.notify_one();
}

void FrameQueue::drain() {
  std::unique_lock lock(mutex_);
  wait_until_holding(0, lock);
}

void FrameQueue::wait_until_holding(int frames, std::unique_lock<std::mutex>& lock) {
  frame_consumed_.wait(lock, [&] { return held_ <= frames || failure_; });
  if (failure_) std::rethrow_exception(failure_);
}

void FrameQueue::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (frame_added_.wait(lock, stop, [&] { return !waiting_.empty() && !failure_; })) {
    try {
      const auto [frame, image] = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      stop_if_interrupted();
      consume_(frame, image);
    } catch (...) {
      const std::scoped_lock failure_lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
    lock.lock();
    --held_;
    frame_consumed_.notify_one();
  }
}

}  // namespace metaball
