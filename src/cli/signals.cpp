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
std::atomic<bool> ctrl_c_pressed{false};

long now_ms() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

void on_signal(int signal, siginfo_t* origin, void* /*context*/) {
  if (signal == SIGINT && origin->si_code == SI_KERNEL) ctrl_c_pressed = true;
  // `timeout` and job schedulers send a signal twice in a row, and that must not skip the cleaning up.
  long first = 0;
  const bool insisting = !first_signal_ms.compare_exchange_strong(first, now_ms()) && now_ms() - first >= 1000;
  if (exit_guards > 0 || insisting) {
    pass_on_ctrl_c();
    _exit(exit_signal + signal);
  }
  interrupt(signal);
}

}  // namespace

void handle_signals() {
  struct sigaction stop {};
  stop.sa_sigaction = on_signal;
  stop.sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER;
  sigaction(SIGINT, &stop, nullptr);
  sigaction(SIGTERM, &stop, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &stop, nullptr);  // nohup has it ignored.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void pass_on_ctrl_c() {
  if (!ctrl_c_pressed) return;
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

ExitOnSignal::ExitOnSignal() {
  stop_if_interrupted();
  ++exit_guards;
}

ExitOnSignal::~ExitOnSignal() { --exit_guards; }

}  // namespace metaball::cli
