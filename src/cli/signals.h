#pragma once

namespace metaball::cli {

/// Makes SIGINT, SIGTERM and SIGHUP stop the work cleanly, through interrupt(), and makes a closed pipe or a file
/// size limit fail the write that meets it. A further signal, a second or more later, exits at once.
void handle_signals();

/// If Ctrl-C was pressed, dies of SIGINT. A shell that sees its command exit instead, even with 130, takes the key as
/// dealt with and goes on with its script.
void pass_on_ctrl_c();

/// While one of these lives, those signals exit at once. For work that writes no file and may block or take long,
/// such as reading scenes.
class ExitOnSignal {
 public:
  ExitOnSignal();
  ExitOnSignal(const ExitOnSignal&) = delete;
  ExitOnSignal& operator=(const ExitOnSignal&) = delete;
  ~ExitOnSignal();
};

}  // namespace metaball::cli
