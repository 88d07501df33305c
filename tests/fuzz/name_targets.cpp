#include <algorithm>

#include "core/error.h"
#include "fuzz/targets.h"
#include "jobs/frame_list.h"
#include "output/pattern.h"

namespace metaball::test {
namespace {

constexpr int clip_frames = 120;

void check_frames(const FrameList& frames) {
  require(!frames.empty(), "a list names a frame");
  std::string spelt_out;
  for (int index = 0; index < frames.size(); ++index) {
    require(frames[index] > (index > 0 ? frames[index - 1] : -1), "frames rise from 0");
    require(frames[index] < clip_frames, "frames lie in the clip");
    spelt_out += (index > 0 ? "," : "") + std::to_string(frames[index]);
  }
  require(parse_frames(spelt_out, clip_frames) == frames, "the frames one by one make the same list");
}

void check_shard(Shard shard) {
  require(shard.number >= 1 && shard.number <= shard.count, "I is from 1 to N");
  const FrameList part = shard_of(FrameList::first(clip_frames), shard);
  const int share = clip_frames / shard.count;
  require(part.size() == share || part.size() == share + 1, "shards are even");
  require(shard.number < shard.count || part[part.size() - 1] == clip_frames - 1, "the last shard ends the clip");
}

void check_pattern(const OutputPattern& pattern, std::string_view scene) {
  const OutputPattern filled = pattern.with_scene(scene).with_shard(7);
  require(!filled.has_scene() && !filled.has_shard(), "every placeholder is filled");
  require(filled.is_sequence() == pattern.is_sequence(), "a scene's name makes no sequence");
  require(!pattern.has_scene() || filled.path().native().find(scene) != std::string::npos, "a scene's name stays text");
  require((filled.path(1) != filled.path(9'999'999)) == filled.is_sequence(),
          "only a sequence's frames have own files");
  require(filled.path(1).parent_path() == filled.path(10).parent_path(), "a sequence stays in one folder");
}

template <class Attempt>
void unless_refused(const Attempt& attempt) {
  try {
    attempt();
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal says why");
  }
}

}  // namespace

void fuzz_frames(std::string_view input) {
  unless_refused([&] { check_frames(parse_frames(input, clip_frames)); });
  unless_refused([&] { check_shard(parse_shard(input)); });
}

void fuzz_pattern(std::string_view input) {
  input = input.substr(0, input.find('\0'));  // As on a command line.
  const std::size_t line_end = input.find('\n');
  std::string scene(line_end == std::string_view::npos ? "scene" : input.substr(line_end + 1));
  std::erase(scene, '/');  // It is a file's name.
  unless_refused([&] { check_pattern(OutputPattern(input.substr(0, line_end)), scene); });
}

}  // namespace metaball::test
