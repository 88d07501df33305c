#include "cli/devices_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/exit_code.h"
#include "gl/connection.h"
#include "gl/diagnosis.h"

namespace metaball::cli {
namespace {

const char* kind_of(const gl::Device& device) {
  if (!device.problem.empty()) return "unusable";
  return device.software ? "software" : "GPU";
}

void show(const gl::Device& device, bool chosen, const Console& console) {
  if (console.json()) {
    console.event("device", {{"index", device.index},
                             {"name", device.name},
                             {"software", device.software},
                             {"usable", device.problem.empty()},
                             {"auto", chosen},
                             {"problem", device.problem},
                             {"node", device.node},
                             {"uuid", device.uuid}});
    return;
  }
  std::string text =
      fmt::format("{:<3}{:<10}{}{}\n", device.index, kind_of(device), device.name, chosen ? "  <- auto" : "");
  const bool blind = device.problem.empty() && !device.reports_resets;
  for (const std::string& detail : {device.uuid, device.problem, std::string(blind ? "it can't report a reset" : "")}) {
    if (!detail.empty()) text += fmt::format("{:13}{}\n", "", detail);
  }
  print(text);
}

}  // namespace

int run_devices(const Options& options) {
  const Console console(options);
  std::vector<gl::Device> devices = gl::list_devices();
  for (gl::Device& device : devices) gl::Connection::open(device);
  const bool any_usable = std::ranges::any_of(devices, [](const gl::Device& device) { return device.problem.empty(); });
  const int chosen = any_usable ? gl::Context("auto").index() : -1;

  std::ranges::sort(devices, {}, &gl::Device::index);
  for (const gl::Device& device : devices) show(device, device.index == chosen, console);
  if (devices.empty() && !console.json()) print("EGL lists no device.\n");
  for (const std::string& advice : gl::diagnose(devices, gl::inspect_host())) {
    console.json() ? console.event("advice", {{"message", advice}}) : print("\n" + advice + "\n");
  }
  return any_usable ? exit_done : exit_device;
}

}  // namespace metaball::cli
