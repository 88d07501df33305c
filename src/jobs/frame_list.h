#pragma once

#include <string_view>
#include <vector>

namespace metaball {

/// Frame numbers in rising order. An unbroken run takes the same memory however long it is.
class FrameList {
 public:
  FrameList() = default;

  /// Frames 0 to `count` - 1.
  static FrameList first(int count);

  /// `frame` must be above all that are in the list.
  void push_back(int frame);

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  int operator[](int index) const;

  bool operator==(const FrameList&) const = default;

 private:
  struct Run {
    int index;  ///< Of its first frame in the list.
    int frame;

    bool operator==(const Run&) const = default;
  };

  std::vector<Run> runs_;
  int size_ = 0;
};

/// The frames that --frames names, each once, of a clip that has `clip_frames`. Throws InputError.
FrameList parse_frames(std::string_view text, int clip_frames);

/// One of `count` parts of a job, numbered from 1.
struct Shard {
  int number = 1;
  int count = 1;
};

/// Reads --shard's I/N. Throws InputError.
Shard parse_shard(std::string_view text);

/// The shard's contiguous part of a list. The parts' sizes differ by at most one.
FrameList shard_of(const FrameList& frames, Shard shard);

}  // namespace metaball
