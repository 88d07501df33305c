#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace metaball {

/// What a file was made from. All formats but raw frames carry one. Each image of a sequence records its own frame
/// and shard 1 of 1, so that its bytes don't depend on how the work was divided.
struct Provenance {
  /// A digest of the scene, its files, the overrides, the encoding and the program's version: one word of printable
  /// ASCII, equal for all shards of a render.
  std::string source;
  int first_frame = 0;
  int frames = 1;
  int shard = 1;
  int shards = 1;

  bool operator==(const Provenance&) const = default;
};

/// The record that the image of one frame carries.
inline Provenance frame_provenance(const std::string& source, int frame) { return {source, frame}; }

/// The record in a file. Nothing if the file is missing, not a regular file, cut short or has no record, or is
/// an image that fails its checksums. Thread-safe.
std::optional<Provenance> read_provenance(const std::filesystem::path& file);

/// The record in a video's header, whether or not the rest of the file is there.
std::optional<Provenance> claimed_provenance(const std::filesystem::path& file);

/// Whether a file starts as a playable video does, whatever program wrote it.
bool holds_video(const std::filesystem::path& file);

/// The form that is stored in files, and its inverse.
std::string to_text(const Provenance& record);
std::optional<Provenance> parse_provenance(const std::string& text);

/// The name that the record is stored under.
inline constexpr const char* provenance_key = "metaball";

}  // namespace metaball
