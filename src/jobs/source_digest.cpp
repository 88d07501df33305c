#include "jobs/source_digest.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <fstream>
#include <memory>

namespace metaball {
namespace {

class Digest {
 public:
  Digest() { XXH3_128bits_reset(state_.get()); }

  void add(const void* bytes, std::size_t size) { XXH3_128bits_update(state_.get(), bytes, size); }
  void add(const std::string& text) { add(text.c_str(), text.size() + 1); }

  void add_file(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    std::vector<char> block(1 << 16);
    while (in.read(block.data(), std::ssize(block)).gcount() > 0) add(block.data(), in.gcount());
  }

  std::string hex() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  }

 private:
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(), XXH3_freeState};
};

}  // namespace

std::string source_digest(const Scene& scene, const Take& take, const OutputPlan& plan, const FrameList& selected) {
  Digest digest;
  digest.add(fmt::format("{} {} {}", METABALL_VERSION, scene.digest, static_cast<int>(take.quality)));
  digest.add(describe_encoding(plan));
  if (take.time) digest.add(fmt::format("time {}", *take.time));
  // An image is the same whichever others are rendered with it.
  if (traits(plan.format).kind != FormatKind::Image) {
    for (int index = 0; index < selected.size(); ++index) {
      const int frame = selected[index];
      digest.add(&frame, sizeof frame);
    }
  }
  if (std::filesystem::is_regular_file(plan.audio)) digest.add_file(plan.audio);
  return digest.hex();
}

}  // namespace metaball
