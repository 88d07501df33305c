#include <algorithm>
#include <fstream>
#include <memory>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_FAILURE_USERMSG
#define STBI_MAX_DIMENSIONS 16384
#define STBI_NO_STDIO
#define STBI_ONLY_HDR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

#include "core/error.h"
#include "render/solid/panorama.h"

namespace metaball::solid {
namespace {

/// Keeps sums of texels within a float.
constexpr float brightest = 1e9F;

struct Reader {
  std::ifstream stream;
  bool cut_short = false;
};

/// Past the end of a file, stb_image 2.27 reads zeros as empty runs for ever. Line feeds end each of its loops.
int read_bytes(void* user, char* bytes, int size) {
  Reader& reader = *static_cast<Reader*>(user);
  const auto count = static_cast<int>(reader.stream.read(bytes, size).gcount());
  if (count > 0) return count;
  reader.cut_short = true;
  std::fill_n(bytes, size, '\n');
  return size;
}

}  // namespace

Panorama read_panorama(const std::filesystem::path& file) {
  Reader reader{std::ifstream(file, std::ios::binary)};
  if (!reader.stream) throw InputError("{}: the environment could not be opened", file.string());

  const stbi_io_callbacks callbacks{read_bytes, [](void*, int) {}, [](void*) { return 0; }};
  glm::ivec2 size{0};
  const std::unique_ptr<float, void (*)(void*)> values(
      stbi_loadf_from_callbacks(&callbacks, &reader, &size.x, &size.y, nullptr, 3), stbi_image_free);
  if (size.x > 0 && reader.cut_short) throw InputError("{}: the environment's file is cut short", file.string());
  if (!values || size.x <= 0 || size.y <= 0)
    throw InputError("{}: an environment must be an equirectangular Radiance .hdr picture, at most {} pixels wide",
                     file.string(), STBI_MAX_DIMENSIONS);

  Panorama panorama(size);
  const float* value = values.get();
  for (glm::vec4& texel : panorama.texels) {
    texel = glm::min(glm::vec4(value[0], value[1], value[2], 0), brightest);
    value += 3;
  }
  return panorama;
}

}  // namespace metaball::solid
