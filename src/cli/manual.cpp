#include "cli/manual.h"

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
The manual, in share/doc/metaball under the installation's prefix.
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
  std::string page = ".TH METABALL 1 \"\" \"metaball " METABALL_VERSION
                     "\"\n"
                     ".SH NAME\nmetaball \\- render JSON scenes of metaballs to images and video\n"
                     ".SH SYNOPSIS\n.B metaball\n.I COMMAND\n.RI [ ARGUMENT ...]\n.SH COMMANDS\n";
  for (const Command& command : commands()) {
    if (command.summary.empty()) continue;
    page += fmt::format(".SS {}\n{}.\n", roff(usage(command)), roff(command.summary));
    for (const Flag& flag : command.flags) page += fmt::format(".TP\n.B {}\n{}.\n", roff(usage(flag)), roff(flag.help));
  }
  return page +
         fmt::format(".SH OUTPUTS\n{}.SH EXAMPLES\n.nf\n{}.fi\n{}", roff(outputs), roff(first_steps), man_page_end);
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
