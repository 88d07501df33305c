#include "gl/fence.h"

#include <epoxy/gl.h>

#include "core/interrupt.h"

namespace metaball::gl {

Fence::Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) { glFlush(); }

Fence::~Fence() { glDeleteSync(static_cast<GLsync>(sync_)); }

void Fence::wait() const {
  constexpr GLuint64 nanoseconds = 100'000'000;
  while (glClientWaitSync(static_cast<GLsync>(sync_), 0, nanoseconds) == GL_TIMEOUT_EXPIRED) stop_if_interrupted();
}

}  // namespace metaball::gl
