#include "cli/lazy_studio.h"

#include "cli/exit_code.h"
#include "cli/values.h"
#include "output/staged_file.h"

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

std::optional<Failure> LazyStudio::attempt(const Scene& scene, const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const ClosedPipe&) {
    throw;
  } catch (const std::exception& error) {
    const int code = console_.error(error, scene.name);
    if (code == exit_device) studio_.reset();
    return Failure{code, error.what()};
  }
}

}  // namespace metaball::cli
