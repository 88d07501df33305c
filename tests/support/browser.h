#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "support/sandbox.h"

namespace metaball {

/// One page in headless Chromium: `chromium` on PATH, or the program that $CHROMIUM names. Failures throw.
class Browser {
 public:
  /// Returns when `page` has loaded, in a viewport of this many pixels.
  Browser(const std::filesystem::path& page, int width, int height);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// The value of a JavaScript expression, as String() gives it. A promise is awaited.
  std::string evaluate(const std::string& expression);

  /// Presses the mouse at one point of the viewport and lets go at another, or at the same to click.
  void drag(double from_x, double from_y, double to_x, double to_y);

  /// The bytes of a PNG file of the viewport.
  std::string screenshot();

 private:
  /// A command of the DevTools protocol, and its result.
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters);
  nlohmann::json receive();

  Sandbox home_;
  std::optional<Process> process_;
  int socket_ = -1;
  int last_id_ = 0;
  std::string session_;
  std::string received_;
};

}  // namespace metaball
