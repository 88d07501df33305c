#include "core/interrupt.h"

#include <atomic>

namespace metaball {
namespace {

std::atomic<int> pending_signal{0};

}  // namespace

void interrupt(int signal) { pending_signal = signal; }

void stop_if_interrupted() {
  if (const int signal = pending_signal) throw Interrupted{signal};
}

}  // namespace metaball
