#include <cstdint>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  metaball::test::FUZZ_TARGET({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
