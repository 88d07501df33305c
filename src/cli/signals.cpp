#include "cli/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "cli/exit_code.h"
#include "core/interrupt.h"

namespace metaball::cli {
namespace {

std::atomic<int> exit_guards{0};
std::atomic<long> first_signal_ms{0};

long now_ms() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

void on_signal(int signal) {
  // `timeout` and job schedulers send a signal twice in a row, and that must not skip the cleaning up.
  long first = 0;
  const bool insisting = !first_signal_ms.compare_exchange_strong(first, now_ms()) && now_ms() - first >= 1000;
  if (exit_guards > 0 || insisting) _exit(exit_signal + signal);
  interrupt(signal);
}

}  // namespace

void handle_signals() {
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Started by nohup.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

ExitOnSignal::ExitOnSignal() {
  stop_if_interrupted();
  ++exit_guards;
}

ExitOnSignal::~ExitOnSignal() { --exit_guards; }

}  // namespace metaball::cli
