// The only file that includes CLI11, which is slow to compile. Values stay text here, because CLI11 would read 0010
// as octal and accept nan.

#include "cli/parser.h"

#include <CLI/CLI.hpp>
#include <utility>

#include "core/error.h"

namespace metaball::cli {
namespace {

void add_flag(CLI::App& app, const std::string& names, bool& target) { app.add_flag(names, target); }

void add_flag(CLI::App& app, const std::string& names, Options::Text& target) {
  CLI::Option* const option = app.add_option(names)->expected(1)->take_all();
  option->each([option, &target](const std::string& value) {
    if (target) throw InputError("{} is given twice", option->get_name());
    target = value;
  });
}

void add_flag(CLI::App& app, const std::string& names, Options::List& target) {
  // Left to itself, a list swallows the operands that follow it.
  app.add_option(names, target)->allow_extra_args(false);
}

}  // namespace

std::vector<std::string> parse_flags(const Command& command, const std::vector<std::string>& words, Options& options) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Flag& flag : command.flags) {
    const std::string names = (flag.letter.empty() ? "--" : "-" + flag.letter + ",--") + flag.name;
    std::visit([&](auto member) { add_flag(app, names, options.*member); }, flag.target);
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ArgumentMismatch&) {
    throw InputError("{}: the value is missing", words.back());
  } catch (const CLI::ParseError& error) {
    throw InputError("{}", error.what());
  }
  // Operands are not declared, since CLI11 would take the brackets off a name such as [old].
  std::vector<std::string> unknown;
  bool flags_ended = false;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(flags_ended, true)) continue;
    (flags_ended || word == "-" || !word.starts_with('-') ? options.operands : unknown).push_back(word);
  }
  return unknown;
}

}  // namespace metaball::cli
