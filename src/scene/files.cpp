#include "scene/files.h"

#include <xxhash.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/error.h"
#include "core/interrupt.h"

namespace metaball {

std::string read_input(const std::filesystem::path& file, std::size_t limit_mebibytes) {
  const std::string name = file.empty() ? "stdin" : file.string();
  const auto fail = [&] { throw InputError("cannot read {}: {}", name, std::generic_category().message(errno)); };
  const auto check_size = [&](std::uintmax_t size) {
    if (size > limit_mebibytes << 20) throw InputError("{} is larger than the limit of {} MiB", name, limit_mebibytes);
  };

  std::string bytes;
  std::error_code not_regular;
  if (const std::uintmax_t size = std::filesystem::file_size(file, not_regular); !not_regular) {
    check_size(size);
    bytes.reserve(size);
  }

  const auto close = [](std::FILE* open) { return open == stdin ? 0 : std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(file.empty() ? stdin : std::fopen(file.c_str(), "rbe"));
  if (!stream) fail();
  std::array<char, 1 << 16> buffer;
  while (!std::feof(stream.get())) {
    const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), stream.get());
    stop_if_interrupted();
    if (std::ferror(stream.get())) fail();
    check_size(bytes.size() + size);
    bytes.append(buffer.data(), size);
  }
  return bytes;
}

std::string digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace metaball
