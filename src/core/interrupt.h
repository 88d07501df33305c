#pragma once

namespace metaball {

/// Unwinds the program after a signal, so that destructors remove unfinished files. Deliberately no std::exception:
/// code that carries on after a failure must not catch it.
struct Interrupted {
  int signal;
};

/// Asks all work to stop. Safe to call from a signal handler.
void interrupt(int signal);

/// Throws Interrupted once interrupt() has been called. Long work calls this several times a second.
void stop_if_interrupted();

}  // namespace metaball
