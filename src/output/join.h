#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace metaball {

struct JoinRequest {
  std::vector<std::filesystem::path> parts;  ///< In any order.
  std::filesystem::path output;
  std::string format;           ///< --format, or empty.
  std::filesystem::path audio;  ///< --audio, or empty.
};

/// Joins the shards of one video without encoding again, and returns the number of frames. The result carries the
/// record that an unsharded render would. Throws InputError, before writing anything, if a shard is missing, repeated,
/// cut short or from another render, or if the output is one of the inputs.
int join_shards(const JoinRequest& request);

}  // namespace metaball
