#include "cli/completion.h"

#include <fmt/ranges.h>

#include "cli/commands.h"
#include "core/error.h"
#include "scene/examples.h"

namespace metaball::cli {
namespace {

/// The commands that people use, with the examples' names, which are too slow to find at every start.
std::vector<Command> public_commands() {
  std::vector<Command> list = commands();
  std::erase_if(list, [](const Command& command) { return command.summary.empty(); });
  for (Command& command : list) {
    if (command.name != "examples") continue;
    for (const Example& example : examples()) command.operands.completion.words.push_back(example.name);
  }
  return list;
}

std::string spaced(const std::vector<std::string>& words) { return fmt::format("{}", fmt::join(words, " ")); }

std::string with_backslashes(std::string_view text, std::string_view before_these) {
  std::string escaped;
  for (const char letter : text) {
    if (before_these.find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::vector<std::string> spellings(const Flag& flag) {
  if (flag.letter.empty()) return {"--" + flag.name};
  return {"--" + flag.name, "-" + flag.letter};
}

std::string bash_offer(const Completion& completion) {
  return completion.files ? "compopt -o default" : fmt::format("words='{}'", spaced(completion.words));
}

std::string bash_script() {
  std::string names;
  std::string cases;
  for (const Command& command : public_commands()) {
    names += command.name + " ";
    std::string flags = "--help";
    for (const Flag& flag : command.flags) {
      flags += " --" + flag.name;
      if (flag.value.empty()) continue;
      for (const std::string& spelling : spellings(flag)) {
        cases += fmt::format("    *' {} {} '*) {} ;;\n", command.name, spelling, bash_offer(flag.completion));
      }
    }
    cases += fmt::format("    *' {} '*' -'*) words='{}' ;;\n", command.name, flags);
    cases += fmt::format("    *' {} '*) {} ;;\n", command.name, bash_offer(command.operands.completion));
  }
  return fmt::format(R"(_metaball() {{
  local words= previous=$3
  if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  case "$COMP_CWORD ${{COMP_WORDS[1]}} $previous ${{2:0:1}}" in
    '1 '*) words='{}--help --version' ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -F _metaball metaball
)",
                     names, cases);
}

std::string zsh_offer(const Completion& completion) {
  if (completion.files) return "_files";
  return completion.words.empty() ? " " : fmt::format("({})", spaced(completion.words));
}

std::string zsh_script() {
  std::string names;
  std::string cases;
  for (const Command& command : public_commands()) {
    names += fmt::format("  \"{}:{}\"\n", command.name, command.summary);
    cases += fmt::format("  {}) _arguments --help", command.name);
    for (const Flag& flag : command.flags) {
      const char* repeat = std::holds_alternative<Options::List Options::*>(flag.target) ? "*" : "";
      const std::string value = flag.value.empty() ? "" : fmt::format(":{}:{}", flag.value, zsh_offer(flag.completion));
      for (const std::string& spelling : spellings(flag)) {
        const char* equals = !value.empty() && spelling.starts_with("--") ? "=" : "";  // Allowed, and not required.
        cases += fmt::format(" \\\n    \"{}{}{}[{}]{}\"", repeat, spelling, equals, with_backslashes(flag.help, "[]"),
                             value);
      }
    }
    cases += fmt::format(" \\\n    \"*: :{}\" ;;\n", zsh_offer(command.operands.completion));
  }
  return fmt::format(R"(#compdef metaball
local -a names=(
{})
if ((CURRENT == 2)); then
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_offer(const Completion& completion) {
  return completion.files ? "-F" : fmt::format("-f -a '{}'", spaced(completion.words));
}

std::string fish_script() {
  std::string script = "complete -c metaball -f\n";
  for (const Command& command : public_commands()) {
    script +=
        fmt::format("complete -c metaball -n __fish_use_subcommand -a {} -d \"{}\"\n", command.name, command.summary);
    const std::string start = fmt::format("complete -c metaball -n '__fish_seen_subcommand_from {}'", command.name);
    script += fmt::format("{} {}\n", start, fish_offer(command.operands.completion));
    for (const Flag& flag : command.flags) {
      script += fmt::format("{} -l {} -d \"{}\"", start, flag.name, flag.help);
      if (!flag.letter.empty()) script += " -s " + flag.letter;
      if (!flag.value.empty()) script += " -r " + fish_offer(flag.completion);
      script += '\n';
    }
  }
  return script;
}

}  // namespace

std::string completion_script(std::string_view shell) {
  if (shell == "bash") return bash_script();
  if (shell == "zsh") return zsh_script();
  if (shell == "fish") return fish_script();
  throw InputError(R"(there is no completion for "{}", only for bash, zsh and fish)", shell);
}

}  // namespace metaball::cli
