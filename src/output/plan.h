#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/image.h"
#include "core/quality.h"
#include "core/rate.h"
#include "output/format.h"
#include "output/pattern.h"

namespace metaball {

/// The output flags, as typed. Empty means not given.
struct OutputOptions {
  std::string format;
  Quality quality = Quality::Default;
  std::optional<int> depth;
  std::string codec;
  std::optional<double> crf;
  std::vector<std::string> encoder_options;  ///< Each KEY=VALUE.
  std::filesystem::path audio;
};

/// What there is to write.
struct Clip {
  int width = 0;
  int height = 0;
  Rate rate;             ///< As playable_rate() gave it.
  bool alpha = false;    ///< Whether the background lets anything through.
  int frames = 1;        ///< How many this run writes.
  bool sharded = false;  ///< Whether --shard was given.
  bool smooth = false;   ///< Whether the pictures are all gradients, without edges.
};

/// An FFmpeg encoder's options, in order: a later value replaces an earlier one.
using EncoderSettings = std::vector<std::pair<std::string, std::string>>;

/// A request that is known to be possible.
struct OutputPlan {
  OutputPattern output;
  Format format;
  Clip clip;
  PixelFormat pixels;   ///< What the renderer must produce.
  std::string encoder;  ///< FFmpeg's name for it; empty where FFmpeg does no encoding.
  EncoderSettings settings;
  std::filesystem::path audio;

  /// Throws InputError, about this output.
  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> reason, Args&&... args) const {
    throw InputError("{}: {}", output.is_standard_output() ? "standard output" : output.text(),
                     fmt::format(reason, std::forward<Args>(args)...));
  }
};

/// Checks a request without touching any output. Throws InputError, saying what to type instead, if the format can't
/// hold it or this build can't write it. `output` has its {scene} and {shard} filled in.
OutputPlan plan_output(const OutputPattern& output, const OutputOptions& options, const Clip& clip);

/// Refuses a size that the plan's chroma subsampling can't hold.
void check_even_size(const OutputPlan& plan);

/// Everything about a plan that changes the file's bytes, apart from its name, its frames and the content of its audio
/// file. It belongs in Provenance::source.
std::string describe_encoding(const OutputPlan& plan);

}  // namespace metaball
