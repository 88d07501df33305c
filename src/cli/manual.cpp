#include "cli/manual.h"

#include <set>

#include "cli/completion.h"
#include "cli/console.h"
#include "cli/exit_code.h"
#include "core/error.h"

namespace metaball::cli {
namespace {

constexpr std::string_view outputs =
    R"(OUTPUT's extension picks the format: png, exr, mp4, mov, webm, mkv, gif, apng or webp.
In it, {scene} is the scene's name, {shard} the shard's number, and #### or %04d the frame's.
The default is {scene}.mp4. A SCENE of - is read from standard input.
)";

constexpr std::string_view first_steps = R"(  metaball examples glow
  metaball render glow.json
  metaball render glow.json --time 2.5 --size 4k -o still.png
  metaball render glow.json -o 'frames/####.png'
)";

constexpr std::string_view man_page_start = R"(.TH METABALL 1 "" "metaball )" METABALL_VERSION R"("
.nh
.ad l
.SH NAME
metaball \- render JSON scenes of metaballs to images and video
.SH SYNOPSIS
.B metaball
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
A scene is a JSON file that says where the balls are, how they move and how they look, in 2D or 3D.
.B metaball
draws it on a GPU, or on the processor where there is none, and needs no display.
A file appears under its name only when it is complete.
Messages and progress go to standard error.
)";

constexpr std::string_view man_page_end = R"(.SH ENVIRONMENT
.TP
.B METABALL_DEVICE
The default for \-\-device.
.TP
.B CUDA_VISIBLE_DEVICES
The NVIDIA cards that may be used.
.SH EXIT STATUS
.IP 0
Done.
.IP 1
Pictures differ, or a reference is missing.
.IP 2
Bad arguments or a bad scene.
.IP 3
No usable device, or the device failed.
.IP 4
A file could not be written.
.IP 128+n
Stopped by signal n.
.SH SEE ALSO
The manual, in share/doc/metaball/docs under the installation's prefix.
Start with tutorial.md; scene\-reference.md has every key of a scene.
)";

std::string usage(const Command& command) {
  std::string text = "metaball " + command.name;
  if (!command.operands.usage.empty()) text += " " + command.operands.usage;
  return command.flags.empty() ? text : text + " [FLAG...]";
}

std::string usage(const Flag& flag) {
  std::string text = (flag.letter.empty() ? "--" : "-" + flag.letter + ", --") + flag.name;
  return flag.value.empty() ? text : text + " " + flag.value;
}

/// In roff a bare - is a hyphen, which can't be pasted into a shell.
std::string roff(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '-') escaped += '\\';
    escaped += letter == '\'' ? "\\(aq" : std::string(1, letter);
  }
  return escaped;
}

std::string man_page() {
  std::string command_entries;
  std::string flag_entries;
  std::set<std::string> described;
  for (const Command& command : commands()) {
    if (command.summary.empty()) continue;
    command_entries += fmt::format(".TP\n.B {}\n{}.\n", usage(command), command.summary);
    std::string names;
    for (const Flag& flag : command.flags) {
      names += " --" + flag.name;
      if (described.insert(flag.name).second) flag_entries += fmt::format(".TP\n.B {}\n{}.\n", usage(flag), flag.help);
    }
    if (!names.empty()) command_entries += fmt::format(".br\nFlags:{}\n", names);
  }
  return fmt::format("{}.SH COMMANDS\n{}.SH FLAGS\n{}.SH OUTPUTS\n{}.SH EXAMPLES\n.nf\n{}.fi\n{}", man_page_start,
                     roff(command_entries), roff(flag_entries), roff(outputs), roff(first_steps), man_page_end);
}

}  // namespace

std::string program_help() {
  std::string text =
      "Renders JSON scenes of metaballs to images and video.\n\nUsage: metaball COMMAND [ARGUMENT...]\n\n";
  for (const Command& command : commands()) {
    if (!command.summary.empty()) text += fmt::format("  {:<10}{}\n", command.name, command.summary);
  }
  return text + fmt::format("\nTo start:\n{}\nSee also: metaball COMMAND --help, metaball --version\n", first_steps);
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n", command.summary, usage(command));
  if (!command.flags.empty()) text += '\n';
  for (const Flag& flag : command.flags) text += fmt::format("  {:<28}{}\n", usage(flag), flag.help);
  return command.name == "render" ? text + fmt::format("\n{}", outputs) : text;
}

int run_generate(const Options& options) {
  const std::string& kind = options.operands.front();
  print(kind == "man" ? man_page() : completion_script(kind));
  return exit_done;
}

}  // namespace metaball::cli
