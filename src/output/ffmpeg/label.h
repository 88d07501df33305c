#pragma once

#include <optional>
#include <string>

#include "output/format.h"
#include "output/provenance.h"

namespace metaball {

/// What a video says about itself in its comment. The rate is here because Matroska rounds its own.
struct Label {
  Format format;
  Rate rate;
  Provenance record;
};

std::string to_text(const Label& label);
std::optional<Label> parse_label(const std::string& text);

}  // namespace metaball
