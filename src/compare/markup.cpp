#include "compare/markup.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <string_view>

namespace metaball {
namespace {

std::string valid_utf8(const std::string& text) {
  using Json = nlohmann::json;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

std::string escape_markup(const std::string& text) {
  std::string escaped;
  for (const char byte : valid_utf8(text)) {
    if (std::string_view("<>&\"'\t\n\r").find(byte) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(byte));
    } else if (static_cast<unsigned char>(byte) < ' ') {
      escaped += "\uFFFD";
    } else {
      escaped += byte;
      if (escaped.ends_with("\uFFFE") || escaped.ends_with("\uFFFF")) escaped.replace(escaped.size() - 3, 3, "\uFFFD");
    }
  }
  return escaped;
}

}  // namespace metaball
