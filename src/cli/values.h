#pragma once

// Flags' text as the values that the other modules take. Each throws InputError if the text is bad.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options.h"
#include "core/error.h"
#include "core/parse_number.h"
#include "core/quality.h"
#include "scene/scene.h"

namespace metaball::cli {

template <class Number>
std::optional<Number> number_of(std::string_view flag, const Options::Text& text) {
  if (!text) return std::nullopt;
  if (const auto number = parse_number<Number>(*text)) return number;
  throw InputError(R"({}: "{}" is not a {}number)", flag, *text, std::is_integral_v<Number> ? "whole " : "");
}

std::vector<std::filesystem::path> scenes_of(const Options& options);
Overrides overrides_of(const Options& options);
Quality quality_of(const Options& options);

/// --device, or else METABALL_DEVICE, or else auto.
std::string device_of(const Options& options);

}  // namespace metaball::cli
