#include "output/ffmpeg/library.h"

#include <dlfcn.h>

#include <string_view>

#include "core/error.h"

namespace metaball::av {
namespace {

void* loaded(void* handle) {
  if (handle == nullptr) throw InputError("can't load FFmpeg: {}; install its libraries, or use ####.png", dlerror());
  return handle;
}

}  // namespace

void* find_function(const char* name) {
  // A search of libavformat goes on into libavcodec and libavutil.
  const char* library = std::string_view(name).starts_with("swr_")
                            ? "libswresample.so." AV_STRINGIFY(LIBSWRESAMPLE_VERSION_MAJOR)
                            : "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR);
  return loaded(dlsym(loaded(dlopen(library, RTLD_LAZY)), name));
}

}  // namespace metaball::av
