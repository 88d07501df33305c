#include "jobs/frame_list.h"

#include <algorithm>
#include <cstdint>

#include "core/error.h"
#include "core/parse_number.h"

namespace metaball {
namespace {

struct Range {
  int first;
  int last;
  int step;
};

/// Removes the text up to the first `separator`, and that too, and returns what came before it.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

std::optional<int> parse_count(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  return text.starts_with('-') ? std::nullopt : parse_number<int>(text);
}

Range parse_range(const std::string_view text) {
  if (text.find(':') != std::string_view::npos) {
    throw InputError(R"(--frames: ":" means different things on different farms; for a step write "x", as in 1-10x5)");
  }
  std::string_view step_text = text;
  std::string_view last_text = take_until(step_text, 'x');
  const bool has_step = last_text.size() < text.size();
  const bool has_last = last_text.find('-') != std::string_view::npos;
  const auto first = parse_count(take_until(last_text, '-'));
  const auto last = has_last ? parse_count(last_text) : first;
  const auto step = has_step ? parse_count(step_text) : 1;
  if (!first || !last || !step || (has_step && !has_last)) {
    throw InputError(R"(--frames: "{}" is not a frame or a range; write them like 12, 0-99, 0-99x2 or 3,5-10)", text);
  }
  if (*last < *first) throw InputError("--frames: {0}-{1} runs backwards; write {1}-{0}", *first, *last);
  if (*step == 0) throw InputError(R"(--frames: the step in "{}" must be at least 1)", text);
  return {*first, *last, *step};
}

}  // namespace

FrameList FrameList::first(int count) {
  FrameList frames;
  if (count > 0) frames.push_back(0);
  frames.size_ = count;
  return frames;
}

void FrameList::push_back(int frame) {
  const bool continues = !runs_.empty() && frame - runs_.back().frame == size_ - runs_.back().index;
  if (!continues) runs_.push_back({size_, frame});
  ++size_;
}

int FrameList::operator[](int index) const {
  const Run& run = *std::prev(std::ranges::upper_bound(runs_, index, {}, &Run::index));
  return run.frame + (index - run.index);
}

FrameList parse_frames(std::string_view text, int clip_frames) {
  std::vector<bool> chosen(clip_frames);
  for (auto ranges = std::ranges::count(text, ',') + 1; ranges > 0; --ranges) {
    const Range range = parse_range(take_until(text, ','));
    const int last = range.last - (range.last - range.first) % range.step;
    if (last >= clip_frames) {
      throw InputError("--frames: there is no frame {}; the frames are 0 to {}", last, clip_frames - 1);
    }
    for (std::int64_t frame = range.first; frame <= last; frame += range.step) chosen[frame] = true;
  }
  FrameList frames;
  for (int frame = 0; frame < clip_frames; ++frame) {
    if (chosen[frame]) frames.push_back(frame);
  }
  return frames;
}

Shard parse_shard(const std::string_view text) {
  std::string_view rest = text;
  const auto number = parse_count(take_until(rest, '/'));
  const auto count = parse_count(rest);
  if (!number || !count) throw InputError(R"(--shard: "{}" is not of the form I/N, as in 3/8)", text);
  if (*number < 1 || *number > *count) throw InputError("--shard {}: in I/N, I goes from 1 to N", text);
  return {*number, *count};
}

FrameList shard_of(const FrameList& frames, Shard shard) {
  const auto end_of = [&](std::int64_t number) { return number * frames.size() / shard.count; };
  FrameList part;
  for (auto index = static_cast<int>(end_of(shard.number - 1)); index < end_of(shard.number); ++index) {
    part.push_back(frames[index]);
  }
  return part;
}

}  // namespace metaball
