#include "render/programs.h"

#include <algorithm>
#include <sstream>

#include "core/embedded.h"
#include "render/user_shader.h"

namespace metaball {

const EmbeddedFiles& shader_files();

namespace {

/// llvmpipe reads a uniform lane by lane wherever a loop or branch surrounds the read, at about 35 instructions a
/// number. This makes the code after a line such as `uniform vec2 name;` use a copy taken before main() instead.
/// The test always holds; it keeps the compiler from undoing the copy.
std::string hoist_uniform(const std::string& line) {
  std::string keyword;
  std::string type;
  std::string name;
  std::istringstream(line.substr(0, line.find(';'))) >> keyword >> type >> name;
  return fmt::format("uniform {0} {1};\n{0} {1}_copy = gl_NumWorkGroups.z > 0u ? {1} : {0}(0);\n#define {1} {1}_copy\n",
                     type, name);
}

/// Each file's lines are numbered as source string N, its place in `pasted`.
void paste(std::string_view path, std::vector<std::string>& pasted, std::string& text) {
  if (std::ranges::find(pasted, path) != pasted.end()) return;
  pasted.emplace_back(path);
  const std::size_t file_number = pasted.size();
  text += fmt::format("#line 1 {} // {}\n", file_number, path);

  constexpr std::string_view include = "#include \"";
  std::istringstream lines{std::string(shader_files().at(path))};
  int line_number = 1;
  for (std::string line; std::getline(lines, line); ++line_number) {
    const std::string resume = fmt::format("#line {} {}\n", line_number + 1, file_number);
    if (line.starts_with(include)) {
      paste(line.substr(include.size(), line.rfind('"') - include.size()), pasted, text);
      text += resume;
    } else if (line.starts_with("uniform ") && line.find('[') > line.find(';')) {
      text += hoist_uniform(line) + resume;
    } else {
      text += line + '\n';
    }
  }
}

std::string variant_key(std::string_view entry, const ShaderInputs& inputs) {
  std::string key(entry);
  for (const auto& [name, value] : inputs.defines) key += fmt::format(" {}={}", name, value);
  if (inputs.user_look) {
    for (const Uniform& uniform : inputs.user_look->uniforms)
      key += fmt::format(" {}:{}", uniform.name, uniform.components);
    key += '\n' + inputs.user_look->source;
  }
  return key;
}

}  // namespace

ShaderInputs& ShaderInputs::operator+=(const ShaderInputs& other) {
  defines.insert(other.defines.begin(), other.defines.end());
  uniforms.insert(other.uniforms.begin(), other.uniforms.end());
  if (!user_look) user_look = other.user_look;
  return *this;
}

std::string shader_source(std::string_view entry, const Defines& defines) {
  std::string text = "#version 430 core\n";
  for (const auto& [name, value] : defines) text += fmt::format("#define {} {}\n", name, value);
  std::vector<std::string> pasted;
  paste(entry, pasted, text);
  return text;
}

const gl::Program& Programs::get(std::string_view entry, const ShaderInputs& inputs) {
  const std::string key = variant_key(entry, inputs);
  auto found = variants_.find(key);
  if (found == variants_.end()) found = variants_.emplace(key, compile(entry, inputs)).first;

  const Variant& variant = found->second;
  variant.program->set(inputs.uniforms);
  if (inputs.user_look)
    for (const Uniform& uniform : inputs.user_look->uniforms)
      variant.program->set({{variant.user_names.at(uniform.name), uniform.value}});
  return *variant.program;
}

Programs::Variant Programs::compile(std::string_view entry, const ShaderInputs& inputs) {
  const StageTimes::Timer timer(times_, "compile");
  Variant variant;
  std::string source = shader_source(entry, inputs.defines);
  if (inputs.user_look) {
    const UserShader user(*inputs.user_look, source);
    source += user.text();
    for (const Uniform& uniform : inputs.user_look->uniforms)
      variant.user_names[uniform.name] = user.name_in_program(uniform.name);
  }
  try {
    variant.program = std::make_unique<gl::Program>(source);
  } catch (const gl::CompileError& error) {
    if (inputs.user_look) throw InputError("{}", user_shader_mistakes(*inputs.user_look, error.what()));
    throw DeviceError("this device's driver could not compile {}:\n{}", entry, error.what());
  }
  variant.program->set({{"u_guard_trips", 4}});  // See loop_guard.glsl.
  return variant;
}

}  // namespace metaball
