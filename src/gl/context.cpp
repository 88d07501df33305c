#include "gl/context.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "core/error.h"
#include "core/parse_number.h"
#include "core/words.h"
#include "gl/connection.h"
#include "gl/diagnosis.h"

namespace metaball::gl {
namespace {

/// The devices that will do.
struct Wish {
  bool gpu = true;
  bool software = true;
  std::optional<int> index;
};

Wish parse_wish(std::string_view request) {
  if (request == "auto") return {};
  if (request == "gpu") return {.software = false};
  if (request == "software") return {.gpu = false};
  const std::optional<int> index = parse_number<int>(request);
  if (index >= 0) return {.index = index};
  throw InputError("unknown device {}; use auto, gpu, software or an index that `metaball devices` lists",
                   in_quotes(request));
}

struct Choice {
  Device device;
  std::unique_ptr<Connection> connection;
};

/// Opens devices in turn, and stops at the first that is as good as any can be.
Choice choose(std::vector<Device>& devices, const Wish& wish) {
  if (!wish.gpu) std::stable_partition(devices.begin(), devices.end(), [](const Device& d) { return d.software; });
  Choice fallback;
  for (Device& device : devices) {
    if (wish.index && device.index != wish.index) continue;
    auto connection = Connection::open(device);
    if (!connection) continue;
    if (device.software != wish.gpu) return {device, std::move(connection)};
    if (device.software && wish.software && !fallback.connection) fallback = {device, std::move(connection)};
  }
  if (fallback.connection) fallback.connection->make_current();
  return fallback;
}

std::string refusal(const std::vector<Device>& devices, const Wish& wish) {
  std::string text = "no device can be used";
  if (wish.index) text = fmt::format("device {} can't be used", *wish.index);
  if (wish.index >= std::ssize(devices)) text = fmt::format("there is no device {}", *wish.index);
  if (!wish.gpu) text = "no software device can be used";
  if (!wish.software) text = "no GPU can be used";

  for (const Device& device : devices) {
    const bool only_software = !wish.software && device.problem.empty();
    text += fmt::format("\n  {}{}", describe(device), only_software ? ": software, not a GPU" : "");
  }
  const std::vector<std::string> faults = diagnose(devices, inspect_host());
  for (const std::string& fault : faults) text += "\n" + fault;
  if (!wish.software && faults.empty() && std::ranges::all_of(devices, &Device::software)) {
    text +=
        "\nThe system shows no GPU. A container needs `--gpus all` (NVIDIA) or `--device /dev/dri` (others). "
        "To render without one, use `--device auto`.";
  }
  return text;
}

bool gpu_is_out_of_reach(const std::vector<Device>& devices) {
  return std::ranges::any_of(devices, [](const Device& d) { return !d.problem.empty() || !d.node.empty(); }) ||
         !diagnose(devices, inspect_host()).empty();
}

}  // namespace

void check_device_request(std::string_view request) { parse_wish(request); }

struct Context::State : Choice {
  bool missed_gpu = false;
  bool lost = false;  ///< Kept, since the driver reports a reset only until it is over.
};

Context::Context(std::string_view request) {
  const Wish wish = parse_wish(request);
  std::vector<Device> devices = list_devices();
  state_ = std::make_unique<State>(State{choose(devices, wish)});
  if (!state_->connection) throw DeviceError("{}", refusal(devices, wish));
  state_->missed_gpu = request == "auto" && software() && gpu_is_out_of_reach(devices);
}

Context::~Context() = default;

int Context::index() const { return state_->device.index; }

const std::string& Context::name() const { return state_->device.name; }

bool Context::software() const { return state_->device.software; }

bool Context::missed_gpu() const { return state_->missed_gpu; }

void Context::check() const {
  const GLenum error = glGetError();
  if (error == GL_CONTEXT_LOST || (state_->device.reports_resets && glGetGraphicsResetStatus() != GL_NO_ERROR))
    state_->lost = true;
  if (state_->lost)
    throw DeviceError("{}: the device was reset and its work is lost; the kernel's log (dmesg) may say why", name());
  if (error == GL_OUT_OF_MEMORY) throw DeviceError("{}: the device is out of memory", name());
  if (error != GL_NO_ERROR) throw DeviceError("{}: OpenGL error {:#x}", name(), error);
}

}  // namespace metaball::gl
