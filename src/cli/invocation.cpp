#include "cli/invocation.h"

#include <algorithm>

#include "cli/console.h"
#include "cli/exit_code.h"
#include "cli/manual.h"
#include "cli/parser.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "core/words.h"
#include "output/staged_file.h"

namespace metaball::cli {
namespace {

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

const Command& find_command(const std::string& name) {
  const auto command = std::ranges::find(commands(), name, &Command::name);
  if (command != commands().end()) return *command;
  if (name.ends_with(".json")) throw InputError(R"(a command comes first; did you mean "metaball render {}"?)", name);
  Words names;
  for (const Command& other : commands()) {
    if (!other.summary.empty()) names.emplace_back(other.name);
  }
  throw InputError("{}: unknown command; {}", printable(name), suggestion(name, names));
}

[[noreturn]] void refuse_flag(const Command& command, std::string_view word) {
  word = word.substr(0, word.find('='));
  Words names;
  for (const Flag& flag : command.flags) names.emplace_back(flag.name);
  const std::string_view meant = closest(word.substr(word.starts_with("--") ? 2 : 1), names);
  if (!meant.empty()) throw InputError(R"({}: unknown flag; did you mean "--{}"?)", printable(word), meant);
  throw InputError(R"({}: unknown flag; see "metaball {} --help")", printable(word), command.name);
}

/// A value that is empty, or is the next flag, is most often an unset shell variable.
void check_value(const Flag& flag, const std::string& value, const Options& options) {
  if (value.empty()) throw InputError("--{}: the value is empty", flag.name);
  if (value.starts_with("--"))
    throw InputError("--{}: the value is missing; {} looks like a flag", flag.name, printable(value));
  const bool writes = flag.name == "output" || flag.name == "junit";
  if (writes && options.json && (value == "-" || value == "/dev/stdout"))
    throw InputError("--json and --{} {} can't share standard output", flag.name, value);
}

void check_arguments(const Command& command, const Options& options, const std::vector<std::string>& unknown) {
  if (!unknown.empty()) refuse_flag(command, unknown.front());
  for (const Flag& flag : command.flags) {
    const auto* const text = std::get_if<Options::Text Options::*>(&flag.target);
    if (text != nullptr && options.**text) check_value(flag, *(options.**text), options);
  }
  const auto count = std::ssize(options.operands);
  if (count < command.operands.least) throw InputError("{} needs {}", command.name, command.operands.usage);
  if (command.operands.most != Operands::many && count > command.operands.most) {
    throw InputError("{}: one argument too many for {}", options.operands[command.operands.most], command.name);
  }
}

int dispatch(const std::vector<std::string>& words, Options& options) {
  if (words.empty()) {
    Console::warn(program_help());
    return exit_bad_input;
  }
  if (words[0] == "--version") {
    print("metaball " METABALL_VERSION "\n");
    return exit_done;
  }
  if (words[0] == "help" || asks_for_help(words[0])) {
    print(words.size() == 1 ? program_help() : command_help(find_command(words[1])));
    return exit_done;
  }
  const Command& command = find_command(words[0]);
  const std::vector<std::string> unknown = parse_flags(command, {words.begin() + 1, words.end()}, options);
  if (std::ranges::any_of(unknown, asks_for_help)) {
    print(command_help(command));
    return exit_done;
  }
  check_arguments(command, options, unknown);
  return command.run(options);
}

}  // namespace

int invoke(const std::vector<std::string>& words) {
  Options options;
  try {
    return dispatch(words, options);
  } catch (const Interrupted& stop) {
    return Console(options).error(fmt::format("Stopped by signal {}", stop.signal), exit_signal + stop.signal);
  } catch (const ClosedPipe& error) {
    // As with any program, `| head` needs no comment, unless it cut an output short.
    return options.output ? Console(options).error(error) : exit_code_of(error);
  } catch (const std::exception& error) {
    return Console(options).error(error);
  }
}

}  // namespace metaball::cli
