#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "output/sink.h"

// What the rest of this folder needs from FFmpeg. ffmpeg/ defines these, claimed_provenance() and join_shards();
// a build without FFmpeg has no_ffmpeg.cpp instead.

namespace metaball {

/// Fills in a plan's pixels, encoder and settings, and proves that they work. Throws InputError.
void plan_encoder(OutputPlan& plan, const OutputOptions& options);

/// One image as a file of its own, encoded on the calling thread. Thread-safe.
std::vector<std::uint8_t> encode_still(const OutputPlan& plan, const Image& image);

/// The sink for a video or an animation.
std::unique_ptr<Sink> open_movie_sink(const OutputPlan& plan, const Provenance& record);

/// Nothing unless `file` is a video with a record and all of its frames.
std::optional<Provenance> read_video_provenance(const std::filesystem::path& file);

}  // namespace metaball
