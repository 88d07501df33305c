#pragma once

namespace metaball::gl {

/// Marks the work given to the device so far, and submits it.
class Fence {
 public:
  Fence();
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence();

  /// Returns when that work is done, or the context is lost. Heeds interrupt().
  void wait() const;

 private:
  void* sync_;
};

}  // namespace metaball::gl
