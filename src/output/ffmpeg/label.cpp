#include "output/ffmpeg/label.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace metaball {

std::string to_text(const Label& label) {
  return fmt::format("metaball format={} rate={}/{} {}", traits(label.format).name, label.rate.numerator,
                     label.rate.denominator, to_text(label.record));
}

std::optional<Label> parse_label(const std::string& text) {
  std::array<char, 8> name{};
  Rate rate;
  int rest = 0;
  if (std::sscanf(text.c_str(), "metaball format=%7s rate=%10d/%10d %n", name.data(), &rate.numerator,
                  &rate.denominator, &rest) != 3)
    return std::nullopt;
  const auto format = std::ranges::find(all_formats(), std::string_view(name.data()), &FormatTraits::name);
  const std::optional<Provenance> record = parse_provenance(text.substr(rest));
  if (format == all_formats().end() || !record || rate.numerator < 1 || rate.denominator < 1) return std::nullopt;
  return Label{format->format, rate, *record};
}

}  // namespace metaball
