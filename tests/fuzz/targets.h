#pragma once

// What scripts/fuzz feeds with bytes, and the tests with the files in cases/. A target returns if the product accepts
// its input or refuses it properly, and throws if a promise is broken.

#include <stdexcept>
#include <string_view>

namespace metaball::test {

/// A scene's text.
void fuzz_scene(std::string_view input);

/// A scene on the first line. Each further line is `--size X`, `--fps X`, `--duration X`, or else what --set takes.
void fuzz_set(std::string_view input);

/// What --frames or --shard takes.
void fuzz_frames(std::string_view input);

/// What -o takes, and on a second line a scene's name.
void fuzz_pattern(std::string_view input);

inline void require(bool kept, const char* promise) {
  if (!kept) throw std::logic_error(promise);
}

}  // namespace metaball::test
