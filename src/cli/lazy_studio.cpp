#include "cli/lazy_studio.h"

#include "cli/values.h"

namespace metaball::cli {

LazyStudio::LazyStudio(const Options& options, const Console& console)
    : console_(console), device_(device_of(options)) {}

Studio& LazyStudio::open() {
  if (!studio_) {
    const StageTimes::Timer timer(times_, "open device");
    console_.device(studio_.emplace(device_, times_).context());
  }
  return *studio_;
}

void LazyStudio::check_shaders(const Scene& scene) {
  if (has_user_shader(scene)) open().check_shaders(scene);
}

}  // namespace metaball::cli
