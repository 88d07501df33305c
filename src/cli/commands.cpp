#include "cli/commands.h"

#include "cli/check_commands.h"
#include "cli/devices_command.h"
#include "cli/manual.h"
#include "cli/render_commands.h"
#include "cli/scene_commands.h"
#include "output/format.h"

namespace metaball::cli {
namespace {

const Completion files{.files = true};

Completion words(std::vector<std::string> list) { return {.words = std::move(list)}; }

Completion format_names() {
  Completion names;
  for (const FormatTraits& format : all_formats()) names.words.emplace_back(format.name);
  return names;
}

std::vector<Command> describe_commands() {
  const Flag size{"size", "WxH", "Picture size. 720p, 1080p, 4k and 8k keep the scene's shape", &Options::size,
                  words({"720p", "1080p", "4k", "8k"})};
  const Flag fps{"fps", "R", "Frames per second, such as 24 or 30000/1001", &Options::fps};
  const Flag duration{"duration", "S", "Length in seconds, or loop", &Options::duration};
  const Flag set{"set", "PATH=VALUE", "Override a value, as in balls[0].radius=0.2. Repeatable", &Options::set};

  const Flag frames{"frames", "LIST", "Only these frames, as in 12, 0-99, 0-99x2 or 3,5-10", &Options::frames};
  const Flag time{"time", "T", "The moment to show, in seconds", &Options::time};
  const Flag shard{"shard", "I/N", "Only the I-th of N runs of the frames, I from 1", &Options::shard};
  const Flag resume{"resume", "", "Skip what is on disk, whole, and from these settings", &Options::resume};
  const Flag dry_run{"dry-run", "", "Check the request and count its frames, with no device", &Options::dry_run};

  const Flag output{"output", "OUTPUT", "The file to write, or - for standard output", &Options::output, files, "o"};
  const Flag format{"format", "FORMAT", "The format, whatever the extension", &Options::format, format_names()};
  const Flag quality{"quality", "LEVEL", "draft, default, high or lossless", &Options::quality,
                     words({"draft", "default", "high", "lossless"})};
  const Flag depth{"depth", "BITS", "Bits per channel: 8, 10 or 16", &Options::depth, words({"8", "10", "16"})};
  const Flag codec{"codec", "NAME", "h264, hevc, av1, or an FFmpeg encoder's name", &Options::codec,
                   words({"h264", "hevc", "av1"})};
  const Flag crf{"crf", "N", "The video encoder's rate factor; lower is better", &Options::crf};
  const Flag encoder_option{"encoder-option", "KEY=VALUE", "An option for the video encoder. Repeatable",
                            &Options::encoder_options};
  const Flag audio{"audio", "FILE", "A soundtrack for the video", &Options::audio, files};

  const Flag references{"references", "DIR", "The folder of reference images", &Options::references, files};
  const Flag update{"update", "", "Write the references that are missing or fail", &Options::update};
  const Flag tolerance{"tolerance", "LEVELS", "Levels in 255 that any pixel may differ by; 2 by default",
                       &Options::tolerance};
  const Flag exact{"exact", "", "Allow no difference at all", &Options::exact};
  const Flag report{"report", "DIR", "Write DIR/index.html, which shows each failure", &Options::report, files};
  const Flag junit{"junit", "FILE", "Write the results as JUnit XML", &Options::junit, files};

  const Flag device{"device", "DEVICE", "auto, gpu, software or an index. Also METABALL_DEVICE", &Options::device,
                    words({"auto", "gpu", "software"})};
  const Flag json{"json", "", "Progress and results as JSON Lines on standard output", &Options::json};
  const Flag quiet{"quiet", "", "Print only errors and warnings", &Options::quiet, {}, "q"};
  const Flag verbose{"verbose",         "", "Add the time in each stage, and comparisons that pass",
                     &Options::verbose, {}, "v"};

  const Operands scenes{"SCENE...", 1, Operands::many, files};
  return {
      {"render",
       scenes,
       "Render scenes to images or video",
       {output, size,  fps, duration,       set,   frames, time, shard, resume, dry_run, format, quality,
        depth,  codec, crf, encoder_option, audio, device, json, quiet, verbose},
       run_render},
      {"check",
       scenes,
       "Compare four frames of each scene with reference images",
       {references, update, tolerance, exact, report, junit, frames, size, fps, duration, set, quality, depth, device,
        json, quiet, verbose},
       run_check},
      {"compare",
       {"EXPECTED ACTUAL", 2, 2, files},
       "Compare two PNG files, or two folders of them",
       {tolerance, exact, report, junit, json, quiet, verbose},
       run_compare},
      {"join",
       {"PART...", 1, Operands::many, files},
       "Join video shards without encoding again",
       {output, format, audio, json, quiet, verbose},
       run_join},
      {"validate",
       scenes,
       "Report every mistake in the scenes",
       {size, fps, duration, set, device, json, quiet, verbose},
       run_validate},
      {"inspect",
       {"SCENE", 1, 1, files},
       "Print a scene's timeline and balls as JSON",
       {time, size, fps, duration, set, json, quiet},
       run_inspect},
      {"devices", {}, "List the devices, and why any of them can't be used", {json, quiet}, run_devices},
      {"examples",
       {"[NAME]", 0, 1},
       "List the built-in scenes, or copy one into this folder",
       {json, quiet},
       run_examples},
      {"schema", {}, "Print the scene's JSON Schema", {}, run_schema},
      {"generate", {"man|bash|zsh|fish", 1, 1}, "", {}, run_generate},
  };
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> table = describe_commands();
  return table;
}

}  // namespace metaball::cli
