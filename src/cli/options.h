#pragma once

#include <optional>
#include <string>
#include <vector>

namespace metaball::cli {

/// A command's arguments, as typed. commands.cpp says what each means and which commands take it.
struct Options {
  using Text = std::optional<std::string>;
  using List = std::vector<std::string>;

  List operands;

  Text size, fps, duration;
  List set;

  Text frames, time, shard;
  bool resume = false, dry_run = false;

  Text output, format, quality, depth, codec, crf, audio;
  List encoder_options;

  Text device;
  bool json = false, quiet = false, verbose = false;

  Text references, tolerance, report, junit;
  bool update = false, exact = false;
};

}  // namespace metaball::cli
