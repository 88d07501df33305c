#include "output/film.h"
#include "output/join.h"

namespace metaball {
namespace {

TEST(WithoutFfmpeg, SaysWhatItCannotWrite) {
  for (const FormatTraits& format : all_formats()) {
    const bool writable = format.format == Format::Png || format.kind == FormatKind::Raw;
    EXPECT_THAT(refusal(fmt::format("a.{}", format.name), card_clip(1)),
                testing::HasSubstr(writable ? "accepted" : "-DMETABALL_VIDEO=ON"));
  }
  EXPECT_THROW(join_shards({{"1.mp4"}, "all.mp4"}), InputError);
}

}  // namespace
}  // namespace metaball
