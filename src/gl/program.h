#pragma once

#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <string>
#include <vector>

#include "core/error.h"

namespace metaball::gl {

/// The numbers of one uniform, whatever its type in the shader: a scalar, a vector, a matrix or an array of those.
class UniformValue {
 public:
  UniformValue() = default;
  UniformValue(double value) { append(value); }

  template <int N, class T>
  UniformValue(const glm::vec<N, T>& value) {
    append(value);
  }

  template <int C, int R, class T>
  UniformValue(const glm::mat<C, R, T>& value) {
    append(value);
  }

  template <class T>
  UniformValue(const std::vector<T>& values) {
    for (const T& value : values) append(value);
  }

  const std::vector<double>& numbers() const { return numbers_; }
  bool operator==(const UniformValue&) const = default;

 private:
  void append(double value) { numbers_.push_back(value); }

  template <class Compound>
  requires requires { Compound::length(); }
  void append(const Compound& value) {
    for (int index = 0; index < Compound::length(); ++index) append(value[index]);
  }

  std::vector<double> numbers_;
};

using Uniforms = std::map<std::string, UniformValue>;

/// A shader did not compile or link. The message is the driver's log.
class CompileError : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// A compute shader.
class Program {
 public:
  explicit Program(const std::string& source);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// Values last until they are set again. Names that the shader doesn't use are ignored, and so are spare numbers.
  void set(const Uniforms& uniforms) const;

  /// Starts a grid of work groups. Later commands see all that they write.
  void run(int groups_x, int groups_y = 1) const;

 private:
  struct Slot {
    int location;
    unsigned type;
    int elements;
  };

  static void assign(const Slot& slot, const std::vector<double>& numbers);

  unsigned name_;
  std::map<std::string, Slot> slots_;
};

}  // namespace metaball::gl
