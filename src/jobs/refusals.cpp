#include "jobs/refusals.h"

#include <sys/stat.h>

#include <algorithm>
#include <map>

#include "core/error.h"
#include "output/staged_file.h"

namespace metaball {
namespace {

namespace fs = std::filesystem;

using FileIdentity = std::pair<dev_t, ino_t>;

/// What a regular file is, whichever link leads to it.
std::optional<FileIdentity> identify(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

[[noreturn]] void refuse_sharing(const Job& first, const Job& second) {
  if (first.file == second.file) throw InputError("{} is given twice", first.file.string());
  const OutputPattern& output = second.plan.output;
  const bool names_help = first.scene.name != second.scene.name && !output.is_standard_output();
  throw InputError("{} and {} would both write {}; {}", first.file.string(), second.file.string(),
                   output.is_standard_output() ? "to standard output" : output.text(),
                   names_help ? "put {scene} in the output's name" : "render them in separate calls");
}

/// With {scene}#.png, frame 10 of the scene "a" and frame 0 of the scene "a1" have the same name.
void refuse_overlapping_sequences(const std::vector<Job>& jobs) {
  using HashedName = std::pair<std::size_t, const Job*>;
  std::vector<HashedName> names;
  for (const Job& job : jobs) {
    for (int index = 0; index < job.take.frames.size(); ++index) {
      names.emplace_back(std::hash<std::string>()(job.plan.output.path(job.take.frames[index])), &job);
    }
  }
  std::ranges::sort(names);
  const auto twin = std::ranges::adjacent_find(names, {}, &HashedName::first);
  if (twin == names.end()) return;
  throw InputError("{} and {} would write frames of the same name; put a _ between {{scene}} and the frame number",
                   twin[0].second->file.string(), twin[1].second->file.string());
}

/// What the file that a shard is about to replace holds, unless that is the same shard or wreckage.
std::optional<std::string> other_work_in(const fs::path& file, const Job& job) {
  if (const auto record = claimed_provenance(file)) {
    if (record->shard == job.record.shard && record->shards == job.record.shards) return std::nullopt;
    return record->shards == 1 ? "a whole video" : fmt::format("shard {}/{}", record->shard, record->shards);
  }
  // Raw frames carry no record, so only their name can say which shard they are.
  const bool raw = traits(job.plan.format).kind == FormatKind::Raw;
  if (raw ? job.named_after_shard : !holds_video(file)) return std::nullopt;
  return "what may be a whole video";
}

}  // namespace

void refuse_shared_outputs(const std::vector<Job>& jobs) {
  if (jobs.size() < 2) return;
  std::map<fs::path, const Job*> writers;
  for (const Job& job : jobs) {
    std::error_code unreachable;  // Such a file fails its own job.
    const fs::path file = fs::weakly_canonical(fs::absolute(follow_links(job.plan.output.path())), unreachable);
    if (unreachable || fs::is_character_file(file, unreachable)) continue;
    if (const auto [writer, added] = writers.emplace(file, &job); !added) refuse_sharing(*writer->second, job);
  }
  if (jobs.front().plan.output.is_sequence()) refuse_overlapping_sequences(jobs);
}

void refuse_replacing_inputs(const std::vector<Job>& jobs) {
  std::map<FileIdentity, fs::path> inputs;
  for (const Job& job : jobs) {
    std::vector<fs::path> files = job.scene.files;
    files.push_back(job.plan.audio);
    if (job.file == "-") files.emplace_back("/dev/stdin");
    for (const fs::path& file : files) {
      if (const auto identity = identify(file)) inputs.emplace(*identity, file);
    }
  }
  for (const Job& job : jobs) {
    const OutputPattern& output = job.plan.output;
    for (const int frame : output.is_sequence() ? job.frames_on_disk : std::vector{0}) {
      const auto identity = identify(output.is_standard_output() ? "/dev/stdout" : output.path(frame));
      if (!identity || !inputs.contains(*identity)) continue;
      throw InputError("{}: the output would replace the input {}; choose another name", output.path(frame).string(),
                       inputs[*identity].string());
    }
  }
}

void refuse_replacing_other_shard(const Job& job) {
  const OutputPattern& output = job.plan.output;
  if (!job.plan.clip.sharded || output.is_sequence() || output.is_standard_output()) return;
  if (!identify(output.path()) || fs::is_empty(output.path())) return;
  if (const auto occupant = other_work_in(output.path(), job)) {
    throw InputError(
        "{}: shard {}/{} would replace {}; give each shard its own name with {{shard}}, or delete the file",
        output.text(), job.record.shard, job.record.shards, *occupant);
  }
}

}  // namespace metaball
