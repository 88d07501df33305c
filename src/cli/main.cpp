#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "cli/invocation.h"
#include "cli/signals.h"
#include "core/parallel.h"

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

/// llvmpipe cuts each dispatch into one equal part for each of its threads, and waits for the slowest. With more
/// threads than cores, a core that is done early takes another part.
void share_out_software_work() {
  const int cores = metaball::core_count();
  if (cores > 1) setenv("LP_NUM_THREADS", std::to_string(2 * cores).c_str(), 0);
}

}  // namespace

int main(int argc, char** argv) {
  occupy_closed_streams();
  keep_freed_memory();
  share_out_software_work();
  metaball::cli::handle_signals();
  const int code = metaball::cli::invoke({argv + 1, argv + argc});
  metaball::cli::pass_on_ctrl_c();
  return code;
}
