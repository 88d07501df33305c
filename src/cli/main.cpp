#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include "cli/invocation.h"
#include "cli/signals.h"

namespace {

/// A stream that the caller closed would otherwise become the next file opened, and messages would land in a picture.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

/// glibc returns large blocks to the kernel when they are freed, so every frame would fault its pages in again.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that it allows: a 4K frame with alpha.
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  occupy_closed_streams();
  keep_freed_memory();
  metaball::cli::handle_signals();
  return metaball::cli::invoke({argv + 1, argv + argc});
}
