#pragma once

// An ease is a value like any other, so that it can vary over copies: the handles of CSS's cubic-bezier().

#include <array>
#include <glm/vec4.hpp>
#include <limits>
#include <string_view>

namespace metaball::eases {

constexpr glm::dvec4 linear{0};

// No handles give these two, so they are values that no scene can spell.
constexpr glm::dvec4 step{-std::numeric_limits<double>::infinity(), 0, 0, 0};
constexpr glm::dvec4 spline{std::numeric_limits<double>::infinity(), 0, 0, 0};

struct Named {
  std::string_view name;
  glm::dvec4 value;
};

constexpr auto named = std::to_array<Named>({
    {"linear", linear},
    {"step", step},
    {"in", {0.42, 0, 1, 1}},
    {"out", {0, 0, 0.58, 1}},
    {"in_out", {0.42, 0, 0.58, 1}},
    {"spline", spline},
});

}  // namespace metaball::eases
