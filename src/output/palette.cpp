#include "output/palette.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>
#include <span>

#include "core/parallel.h"

namespace metaball {
namespace {

constexpr std::uint32_t opaque = 0xff000000;
constexpr std::size_t most_tallies = 1 << 15;
constexpr int cache_bits = 18;
constexpr int pattern_levels = 64;

/// Distances are measured in sRGB with each channel scaled by how well the eye sees its errors.
constexpr glm::vec3 channel_weights(0.75F, 1.0F, 0.55F);

std::uint32_t pixel_at(const std::uint8_t* row, std::size_t x) {
  const std::uint8_t* bgra = row + 4 * x;
  return bgra[0] | bgra[1] << 8 | bgra[2] << 16 | static_cast<std::uint32_t>(bgra[3]) << 24;
}

bool is_visible(std::uint32_t color) { return color >> 24 >= 128; }

glm::vec3 to_point(std::uint32_t color) {
  return glm::vec3(color >> 16 & 255, color >> 8 & 255, color & 255) * channel_weights;
}

std::uint32_t to_color(glm::vec3 point) {
  const glm::uvec3 rgb(glm::round(point / channel_weights));
  return opaque | rgb.r << 16 | rgb.g << 8 | rgb.b;
}

float square(glm::vec3 vector) { return glm::dot(vector, vector); }

std::size_t nearest(const std::vector<glm::vec3>& points, glm::vec3 target) {
  std::size_t best = 0;
  float least = INFINITY;
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (const float distance = square(points[index] - target); distance < least) {
      least = distance;
      best = index;
    }
  }
  return best;
}

struct Sample {
  glm::vec3 point;
  double pixels;

  /// Grows slower than the area, so that a small highlight isn't outvoted by the background.
  double weight() const { return std::sqrt(pixels); }
};

/// Samples that share one palette entry.
struct Cluster {
  explicit Cluster(std::span<Sample> members) : samples(members) {
    double weight = 0;
    for (const Sample& sample : samples) {
      mean += glm::dvec3(sample.point) * sample.weight();
      weight += sample.weight();
    }
    mean /= weight;
    for (const Sample& sample : samples) {
      const glm::dvec3 offset = glm::dvec3(sample.point) - mean;
      spread += offset * offset * sample.weight();
    }
  }

  double error() const { return samples.size() > 1 ? spread.x + spread.y + spread.z : 0; }

  std::span<Sample> samples;
  glm::dvec3 mean{0};
  glm::dvec3 spread{0};
};

/// Splits the worst cluster at its mean, across its widest axis, until there are `size`.
std::vector<Cluster> split(std::span<Sample> samples, std::size_t size) {
  std::vector<Cluster> clusters{Cluster(samples)};
  while (clusters.size() < size) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
    int axis = worst.spread.x > worst.spread.y ? 0 : 1;
    if (worst.spread.z > worst.spread[axis]) axis = 2;
    const std::span<Sample> members = worst.samples;
    const auto below = [&](const Sample& sample) { return sample.point[axis] < worst.mean[axis]; };
    const std::size_t count = std::partition(members.begin(), members.end(), below) - members.begin();
    if (count == 0 || count == members.size()) break;
    worst = Cluster(members.first(count));
    clusters.emplace_back(members.subspan(count));
  }
  return clusters;
}

/// One round of k-means.
std::vector<glm::vec3> refine(const std::vector<Sample>& samples, const std::vector<glm::vec3>& points) {
  std::vector<std::vector<Sample>> groups(points.size());
  for (const Sample& sample : samples) groups[nearest(points, sample.point)].push_back(sample);
  std::vector<glm::vec3> refined;
  for (std::vector<Sample>& group : groups)
    if (!group.empty()) refined.emplace_back(Cluster(group).mean);
  return refined;
}

/// Takes out up to `most` colours that are far commoner than the usual one: flat areas should need no pattern.
std::vector<glm::vec3> take_flat_colors(std::vector<Sample>& samples, std::size_t most) {
  std::ranges::sort(samples, {}, &Sample::pixels);
  const double usual = samples[samples.size() / 2].pixels;
  std::vector<glm::vec3> flat;
  for (; flat.size() < most && samples.back().pixels > 16 * usual; samples.pop_back())
    flat.push_back(samples.back().point);
  return flat;
}

/// A row of Bayer's 8x8 matrix.
std::array<std::uint8_t, 8> thresholds(std::size_t y) {
  std::array<std::uint8_t, 8> row{};
  for (std::size_t x = 0; x < row.size(); ++x)
    for (int bit = 0; bit < 3; ++bit) row[x] = row[x] << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  return row;
}

}  // namespace

void ColorCensus::add(const Image& image) {
  constexpr std::size_t samples_in_all = 4 << 20;
  constexpr std::size_t fewest_in_a_frame = 8 << 10;
  const std::size_t width = image.width();
  const std::size_t pixels = width * image.height();
  // A step that shares no factor with the frame visits new pixels in each, and every column.
  std::size_t step = pixels / std::max(samples_in_all / frames_, fewest_in_a_frame) + 1;
  while (std::gcd(step, pixels) != 1) ++step;

  for (; next_pixel_ < pixels; next_pixel_ += step) {
    const std::uint32_t color = pixel_at(image.row(static_cast<int>(next_pixel_ / width)), next_pixel_ % width);
    if (!is_visible(color)) continue;
    Tally& tally = tallies_[color & mask_];
    tally.sum += to_point(color);
    tally.pixels += 1;
    if (tallies_.size() > most_tallies) coarsen();
  }
  next_pixel_ -= pixels;
}

void ColorCensus::coarsen() {
  mask_ &= mask_ << 1 & 0xfefefe;
  std::unordered_map<std::uint32_t, Tally> coarser;
  for (const auto& [color, tally] : tallies_) {
    Tally& merged = coarser[color & mask_];
    merged.sum += tally.sum;
    merged.pixels += tally.pixels;
  }
  tallies_ = std::move(coarser);
}

std::vector<std::uint32_t> ColorCensus::palette(std::size_t size) const {
  if (tallies_.empty()) return {opaque};
  std::vector<Sample> samples;
  samples.reserve(tallies_.size());
  for (const auto& [color, tally] : tallies_) samples.push_back({tally.sum / tally.pixels, tally.pixels});

  const std::vector<glm::vec3> flat = take_flat_colors(samples, size / 8);
  std::vector<glm::vec3> points;
  for (const Cluster& cluster : split(samples, size - flat.size())) points.emplace_back(cluster.mean);
  constexpr int rounds = 3;
  for (int round = 0; round < rounds; ++round) points = refine(samples, points);
  points.insert(points.end(), flat.begin(), flat.end());

  std::vector<std::uint32_t> colors(points.size());
  std::ranges::transform(points, colors.begin(), to_color);
  return colors;
}

Ditherer::Ditherer(const std::vector<std::uint32_t>& palette) : points_(palette.size()), cache_(1 << cache_bits) {
  std::ranges::transform(palette, points_.begin(), to_point);
}

Ditherer::Mix Ditherer::find_mix(std::uint32_t color) const {
  constexpr float grain_cost = 0.06F;  // Of a pattern's own variance, beside the error of its mean.
  const glm::vec3 target = to_point(color);
  const auto base = static_cast<std::uint8_t>(nearest(points_, target));
  const glm::vec3 miss = target - points_[base];

  Mix mix{color, base, base, 0};
  float least = square(miss);
  for (std::size_t partner = 0; partner < points_.size(); ++partner) {
    const glm::vec3 step = points_[partner] - points_[base];
    const float along = glm::dot(miss, step);
    if (along <= 0) continue;
    const float share = along / square(step);
    const float cost = square(miss - share * step) + grain_cost * share * (1 - share) * square(step);
    if (cost < least) {
      least = cost;
      mix.partner = partner;
      mix.share = std::lround(share * pattern_levels);
    }
  }
  return mix;
}

Ditherer::Mix Ditherer::remembered_mix(std::uint32_t color) {
  std::atomic<std::uint64_t>& slot = cache_[color * 0x9e3779b1U >> (32 - cache_bits)];
  auto mix = std::bit_cast<Mix>(slot.load(std::memory_order_relaxed));
  if (mix.color != color) {
    mix = find_mix(color);
    slot.store(std::bit_cast<std::uint64_t>(mix), std::memory_order_relaxed);
  }
  return mix;
}

void Ditherer::dither(const Image& image, std::uint8_t* indices, std::size_t stride) {
  constexpr std::size_t pixels_per_task = 1 << 17;
  const std::size_t width = image.width();
  parallel_for(image.height(), pixels_per_task / width, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) {
      const std::array<std::uint8_t, 8> pattern = thresholds(y);
      const std::uint8_t* pixels = image.row(static_cast<int>(y));
      std::uint8_t* row = indices + y * stride;
      for (std::size_t x = 0; x < width; ++x) {
        const std::uint32_t color = pixel_at(pixels, x);
        const Mix mix = is_visible(color) ? remembered_mix(color | opaque) : Mix{color, transparent, transparent, 0};
        row[x] = pattern[x % pattern.size()] < mix.share ? mix.partner : mix.nearest;
      }
    }
  });
}

}  // namespace metaball
