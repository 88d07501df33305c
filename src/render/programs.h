#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "core/stage_times.h"
#include "gl/program.h"
#include "scene/style.h"

namespace metaball {

/// Macros that specialise a shader to a scene.
using Defines = std::map<std::string, int>;

/// What a program is specialised with, and the values that it then runs with.
struct ShaderInputs {
  Defines defines;
  gl::Uniforms uniforms;
  const Look* user_look = nullptr;  ///< A `shader` look, whose `shade` function and uniforms join the program.

  /// Adds the other's inputs; those already here win.
  ShaderInputs& operator+=(const ShaderInputs& other);
  friend ShaderInputs operator+(ShaderInputs left, const ShaderInputs& right) { return left += right; }
  bool operator==(const ShaderInputs&) const = default;
};

/// The whole GLSL text of an entry point in shaders/. `#include "path"` pastes a file, the first time only.
std::string shader_source(std::string_view entry, const Defines& defines);

/// Compiles each variant of a shader once.
class Programs {
 public:
  explicit Programs(StageTimes& times) : times_(times) {}

  /// The program for an entry point in shaders/, with its uniforms set.
  /// Throws InputError, with the user's file and line, if a user's shader doesn't compile.
  const gl::Program& get(std::string_view entry, const ShaderInputs& inputs);

 private:
  struct Variant {
    std::unique_ptr<gl::Program> program;
    std::map<std::string, std::string> user_names;  ///< The name in the program of each of the user's uniforms.
  };

  Variant compile(std::string_view entry, const ShaderInputs& inputs);

  StageTimes& times_;
  std::map<std::string, Variant> variants_;
};

}  // namespace metaball
