#include "core/error.h"
#include "output/encoded.h"
#include "output/join.h"

namespace metaball {
namespace {

[[noreturn]] void refuse(const OutputPlan& plan) {
  plan.refuse(
      "this build has no FFmpeg, so it can't write {}; use -o frames/####.png, pipe -o - --format y4m into an "
      "encoder, or build with -DMETABALL_VIDEO=ON",
      traits(plan.format).name);
}

}  // namespace

void plan_encoder(OutputPlan& plan, const OutputOptions& /*options*/) { refuse(plan); }

std::vector<std::uint8_t> encode_still(const OutputPlan& plan, const Image& /*image*/) { refuse(plan); }

std::unique_ptr<Sink> open_movie_sink(const OutputPlan& plan, const Provenance& /*record*/) { refuse(plan); }

std::optional<Provenance> read_video_provenance(const std::filesystem::path& /*file*/) { return std::nullopt; }

std::optional<Provenance> claimed_provenance(const std::filesystem::path& /*file*/) { return std::nullopt; }

bool holds_video(const std::filesystem::path& /*file*/) { return false; }

int join_shards(const JoinRequest& /*request*/) {
  throw InputError("this build has no FFmpeg, so it can't join videos; build with -DMETABALL_VIDEO=ON");
}

}  // namespace metaball
