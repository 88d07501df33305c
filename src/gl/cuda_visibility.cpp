#include "gl/cuda_visibility.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <string>

namespace metaball::gl {
namespace {

std::vector<std::string> split_entries(std::string_view visible) {
  std::vector<std::string> entries;
  std::istringstream list{std::string(visible)};
  for (std::string entry; std::getline(list, entry, ',');) {
    std::erase(entry, ' ');
    entries.push_back(entry);
  }
  return entries;
}

/// The indices of the listed cards. As in CUDA, an entry that doesn't name exactly one card ends the list.
std::vector<int> listed_cards(const std::vector<Device>& devices, std::string_view visible) {
  const std::vector<std::string> entries = split_entries(visible);
  // A driver that asks CUDA numbers only the listed cards, from 0 in the list's order. If more cards than that have
  // numbers, they are the machine's own.
  const auto numbered = std::ranges::count_if(devices, [](const Device& d) { return d.cuda_number.has_value(); });
  const bool renumbered = numbered <= std::ssize(entries);

  std::vector<int> cards;
  for (const std::string& entry : entries) {
    const auto is_named = [&](const Device& device) {
      if (entry.starts_with("GPU-") && !device.uuid.empty()) return device.uuid.starts_with(entry);
      if (!device.cuda_number) return false;
      return renumbered ? *device.cuda_number == std::ssize(cards) : std::to_string(*device.cuda_number) == entry;
    };
    if (std::ranges::count_if(devices, is_named) != 1) break;
    cards.push_back(std::ranges::find_if(devices, is_named)->index);
  }
  return cards;
}

}  // namespace

void apply_cuda_visibility(std::vector<Device>& devices, std::string_view visible) {
  const std::vector<int> listed = listed_cards(devices, visible);
  const auto rank = [&](const Device& device) { return std::ranges::find(listed, device.index) - listed.begin(); };
  std::ranges::stable_sort(devices, {}, rank);

  for (const Device& card : devices) {
    if (!card.nvidia || rank(card) < std::ssize(listed)) continue;
    // Mesa lists the card again under the same node, and may be able to drive it through Vulkan.
    for (Device& device : devices) {
      if (&device == &card || (!card.node.empty() && device.node == card.node))
        device.problem = fmt::format("left out by CUDA_VISIBLE_DEVICES=\"{}\"", visible);
    }
  }
}

}  // namespace metaball::gl
