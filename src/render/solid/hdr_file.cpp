#include <algorithm>
#include <fstream>
#include <glm/gtc/type_ptr.hpp>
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

const stbi_io_callbacks callbacks{read_bytes, [](void*, int) {}, [](void*) { return 0; }};

Reader open(const std::filesystem::path& file) {
  Reader reader{std::ifstream(file, std::ios::binary)};
  if (!reader.stream) throw InputError("{}: the environment could not be opened", file.string());
  return reader;
}

}  // namespace

Panorama read_panorama(const std::filesystem::path& file) {
  glm::ivec2 size{0};
  Reader reader = open(file);
  if (!stbi_info_from_callbacks(&callbacks, &reader, &size.x, &size.y, nullptr) || std::min(size.x, size.y) <= 0 ||
      std::max(size.x, size.y) > STBI_MAX_DIMENSIONS)
    throw InputError("{}: an environment must be an equirectangular Radiance .hdr picture, at most {} pixels wide",
                     file.string(), STBI_MAX_DIMENSIONS);

  // At best, a run of 127 pixels takes 8 bytes. A smaller file isn't worth setting memory aside for.
  const bool too_small = std::filesystem::file_size(file) < std::uintmax_t{8} * size.x * size.y / 127;
  reader = open(file);
  const std::unique_ptr<float, void (*)(void*)> values(
      too_small ? nullptr : stbi_loadf_from_callbacks(&callbacks, &reader, &size.x, &size.y, nullptr, 3),
      stbi_image_free);
  if (too_small || reader.cut_short) throw InputError("{}: the environment's file is cut short", file.string());
  if (!values) throw InputError("{}: the environment's file is damaged", file.string());

  const int block = std::clamp(size.x / 2048, 1, size.y);  // The sky keeps no more detail than that.
  Panorama panorama(size / block);
  for (int y = 0; y < panorama.size.y * block; ++y)
    for (int x = 0; x < panorama.size.x * block; ++x) {
      const glm::vec3 value = glm::make_vec3(values.get() + 3 * (static_cast<std::size_t>(y) * size.x + x));
      panorama.at(x / block, y / block) += glm::vec4(glm::min(value, brightest), 0) / static_cast<float>(block * block);
    }
  return panorama;
}

}  // namespace metaball::solid
