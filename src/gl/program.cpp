#include "gl/program.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

namespace metaball::gl {
namespace {

constexpr std::size_t longest_name = 1025;
constexpr std::size_t longest_log = 4096;
constexpr std::size_t widest_type = 16;  // The numbers in a mat4.

}  // namespace

Program::Program(const std::string& source) {
  const char* text = source.c_str();
  name_ = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) {
    std::array<char, longest_log> log{};
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    glDeleteProgram(name_);
    throw CompileError("{}", log.data());
  }

  GLint count = 0;
  glGetProgramiv(name_, GL_ACTIVE_UNIFORMS, &count);
  for (GLint index = 0; index < count; ++index) {
    std::array<char, longest_name> spelling{};
    Slot slot{};
    glGetActiveUniform(name_, index, spelling.size(), nullptr, &slot.elements, &slot.type, spelling.data());
    slot.location = glGetUniformLocation(name_, spelling.data());
    std::string name = spelling.data();
    if (name.ends_with("[0]")) name.resize(name.size() - 3);
    slots_.emplace(name, slot);
  }
}

Program::~Program() { glDeleteProgram(name_); }

void Program::set(const Uniforms& uniforms) const {
  glUseProgram(name_);
  for (const auto& [name, value] : uniforms)
    if (const auto slot = slots_.find(name); slot != slots_.end()) assign(slot->second, value.numbers());
}

void Program::assign(const Slot& slot, const std::vector<double>& numbers) {
  std::vector<GLfloat> floats(std::max(numbers.size(), slot.elements * widest_type));
  std::vector<GLint> ints(floats.size());
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    floats[index] = static_cast<GLfloat>(std::clamp(numbers[index], -3e38, 3e38));
    ints[index] = static_cast<GLint>(std::clamp(numbers[index], -2147483647.0, 2147483647.0));
  }
  switch (slot.type) {
    case GL_FLOAT:
    case GL_BOOL: return glUniform1fv(slot.location, slot.elements, floats.data());
    case GL_FLOAT_VEC2: return glUniform2fv(slot.location, slot.elements, floats.data());
    case GL_FLOAT_VEC3: return glUniform3fv(slot.location, slot.elements, floats.data());
    case GL_FLOAT_VEC4: return glUniform4fv(slot.location, slot.elements, floats.data());
    case GL_FLOAT_MAT2: return glUniformMatrix2fv(slot.location, slot.elements, GL_FALSE, floats.data());
    case GL_FLOAT_MAT3: return glUniformMatrix3fv(slot.location, slot.elements, GL_FALSE, floats.data());
    case GL_FLOAT_MAT4: return glUniformMatrix4fv(slot.location, slot.elements, GL_FALSE, floats.data());
    case GL_INT: return glUniform1iv(slot.location, slot.elements, ints.data());
    case GL_INT_VEC2: return glUniform2iv(slot.location, slot.elements, ints.data());
    case GL_INT_VEC3: return glUniform3iv(slot.location, slot.elements, ints.data());
    case GL_INT_VEC4: return glUniform4iv(slot.location, slot.elements, ints.data());
    default: throw InputError("a shader's uniform must be a bool, or an int or float or a vector of those");
  }
}

void Program::run(int groups_x, int groups_y) const {
  glUseProgram(name_);
  glDispatchCompute(groups_x, groups_y, 1);
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                  GL_BUFFER_UPDATE_BARRIER_BIT);
}

}  // namespace metaball::gl
