#pragma once

#include <set>
#include <string>

#include "core/error.h"
#include "scene/style.h"

namespace metaball {

/// A `shader` look's GLSL, made fit to follow one of the renderer's shaders. Coming last, its macros can't touch the
/// renderer's code, and any name that the renderer has taken is changed, so the user is free to use it.
class UserShader {
 public:
  UserShader(const Look& look, const std::string& host_source);

  /// The look's code, after a declaration of each uniform that it doesn't declare itself.
  std::string text() const;

  std::string name_in_program(const std::string& name) const;

 private:
  const Look& look_;
  std::set<std::string> taken_;
};

/// Rewords a driver's log to name the user's file and lines.
std::string user_shader_mistakes(const Look& look, const std::string& log);

}  // namespace metaball
