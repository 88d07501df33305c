#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace metaball {

/// Seconds spent in each named stage of the work, summed over all threads. Thread-safe.
class StageTimes {
 public:
  /// Adds its own lifetime to a stage.
  class Timer {
   public:
    Timer(StageTimes& times, const char* stage) : times_(times), stage_(stage) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() {
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
      const std::scoped_lock lock(times_.mutex_);
      times_.seconds_[stage_] += elapsed.count();
    }

   private:
    StageTimes& times_;
    const char* stage_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  };

  std::map<std::string, double> seconds() const {
    const std::scoped_lock lock(mutex_);
    return seconds_;
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::string, double> seconds_;
};

}  // namespace metaball
