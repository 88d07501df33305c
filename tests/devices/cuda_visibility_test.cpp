#include "gl/cuda_visibility.h"

#include <gmock/gmock.h>

namespace metaball::gl {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The indices of the usable cards, best first, given the CUDA number that the driver reports for each of three.
std::vector<int> usable(std::string_view visible, const std::vector<std::optional<int>>& numbers = {{}, {}, {}}) {
  std::vector<Device> cards;
  for (const char* uuid : {"GPU-8932f937-d72c", "GPU-89ab0000-1111", "GPU-c0d51234-2222"}) {
    const int index = static_cast<int>(cards.size());
    cards.push_back({.index = index, .nvidia = true, .uuid = uuid, .cuda_number = numbers[index]});
  }
  apply_cuda_visibility(cards, visible);
  std::vector<int> indices;
  for (const Device& card : cards) {
    if (card.problem.empty()) indices.push_back(card.index);
  }
  return indices;
}

TEST(CudaVisibility, CardsThatCudaHasRenumberedComeInItsOrder) {
  EXPECT_THAT(usable("2", {{}, 0, {}}), ElementsAre(1));
  EXPECT_THAT(usable("2,0", {1, {}, 0}), ElementsAre(2, 0));
  EXPECT_THAT(usable("MIG-1234", {{}, {}, 0}), ElementsAre(2));
}

TEST(CudaVisibility, NumbersThatIgnoreTheListAreLookedUpInIt) {
  EXPECT_THAT(usable("1", {2, 0, 1}), ElementsAre(2));
  EXPECT_THAT(usable("0, 2", {2, 0, 1}), ElementsAre(1, 0));
}

TEST(CudaVisibility, UuidsAndTheirBeginningsNeedNoCuda) {
  EXPECT_THAT(usable("GPU-c0d51234-2222,GPU-893"), ElementsAre(2, 0));
  EXPECT_THAT(usable("0"), IsEmpty());
}

TEST(CudaVisibility, AnInvalidOrAmbiguousEntryEndsTheList) {
  EXPECT_THAT(usable("GPU-c0,-1,GPU-893"), ElementsAre(2));
  EXPECT_THAT(usable("GPU-89,GPU-c0"), IsEmpty());
  EXPECT_THAT(usable("7,0", {0, 1, 2}), IsEmpty());
  EXPECT_THAT(usable("0", {0, 0, 0}), IsEmpty());
}

TEST(CudaVisibility, AnEmptyListHidesEveryCard) {
  for (const char* visible : {"", "-1", "NoDevFiles"}) {
    EXPECT_THAT(usable(visible), IsEmpty());
    EXPECT_THAT(usable(visible, {0, 1, 2}), IsEmpty());
  }
}

}  // namespace
}  // namespace metaball::gl
