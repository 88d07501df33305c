#include <latch>
#include <random>
#include <set>
#include <thread>

#include "output/deflater.h"
#include "output/film.h"
#include "output/png.h"
#include "output/zero_runs.h"

namespace metaball {
namespace {

/// Zeros, among which `share` of the bytes are steps of at most `step` either way.
Bytes scattered(std::size_t size, double share, int step, std::mt19937& random) {
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes)
    if (std::bernoulli_distribution(share)(random)) byte = std::uniform_int_distribution(-step, step)(random);
  return bytes;
}

/// What zlib makes of a stream. It is told of a bare one by a negative window size.
std::string inflated(ByteView stream, int window_bits) {
  const Sandbox box;
  box.write("stream", text_of(stream));
  return box.output_of(fmt::format(
      "/usr/bin/python3 -c 'import sys, zlib; sys.stdout.buffer.write(zlib.decompress(sys.stdin.buffer.read(), {}))' "
      "<stream",
      window_bits));
}

TEST(ZeroRuns, AnyBytesComeBack) {
  std::mt19937 random(1);
  Bytes all;
  Bytes stream;
  const auto add = [&](const Bytes& bytes) {
    Bytes out(zero_runs_bound(bytes.size()));
    out.resize(deflate_zero_runs(bytes, out.data()));
    append(stream, out);
    append(all, bytes);
  };
  for (std::size_t zeros = 0; zeros < 700; ++zeros) {
    // Each length of run, at many places in a group, between the bytes with the longest codes.
    Bytes bytes(random() % 64, 128);
    bytes.resize(bytes.size() + zeros);
    bytes.resize(bytes.size() + 64, 127);
    add(bytes);
    add(scattered(zeros, 0.1, 1, random));
  }
  for (const double share : {0.0, 0.001, 0.1, 1.0}) add(scattered(50'000, share, 128, random));
  append(stream, Bytes{0x03, 0x00});
  EXPECT_TRUE(inflated(stream, -15) == text_of(all));
}

TEST(Deflater, EveryThreadGivesTheSameBytes) {
  // Each thread has a compressor at an address of its own, for as long as it lives.
  std::vector<Bytes> streams(8);
  std::latch all_done(std::ssize(streams));
  std::vector<std::jthread> threads(streams.size());
  for (std::size_t index = 0; index < streams.size(); ++index) {
    threads[index] = std::jthread([&, index] {
      for (int number = 0; number < 20'000; ++number) {
        const std::string band = fmt::format("{0:06} starts this band, and {0:06} comes again in it", number * 47);
        Bytes stream(Deflater::bound(band.size()));
        stream.resize(Deflater().compress(bytes_of(band), true, stream.data()));
        append(streams[index], stream);
      }
      all_done.arrive_and_wait();
    });
  }
  threads.clear();
  EXPECT_EQ(std::set(streams.begin(), streams.end()).size(), 1);
}

TEST(Deflater, BandsOfEveryKindMakeOneStream) {
  std::mt19937 random(2);
  Deflater deflater;
  Bytes all;
  Bytes stream;
  constexpr int stretches = 60;
  for (int stretch = 1; stretch <= stretches; ++stretch) {
    const double share = std::array{0.0, 0.01, 0.1, 0.3, 1.0}.at(random() % 5);
    const int step = random() % 2 ? 1 : 128;
    for (int left = static_cast<int>(random() % 20); left >= 0; --left) {
      const Bytes band = scattered(1 + random() % 2 * 6000 + random() % 99, share, step, random);
      Bytes out(Deflater::bound(band.size()));
      out.resize(deflater.compress(band, stretch == stretches && left == 0, out.data()));
      append(stream, out);
      append(all, band);
    }
  }
  EXPECT_TRUE(inflated(stream, 15) == text_of(all));
}

TEST(Png, IsNearlyAsSmallAsZlibsFastestWhateverThePicture) {
  const Sandbox box;
  const auto glow = [](int x, int y) { return std::min(60 / std::hypot(x - 400.5, y - 300.5), 1.0); };
  const std::vector<Painter> painters = {
      [&](int x, int y, int) { return Color(glow(x, y), glow(x, y) * glow(x, y), 0, 1); },
      [](int /*x*/, int y, int) { return Color(y / 720.0, 0.5, 1 - y / 1440.0, 1); },
      [](int x, int y, int) { return Color((x + y) / 2000.0, 0.5, (x + 2 * y) / 4000.0, 1); },
      [&](int x, int y, int) { return glow(x, y) > 0.3 ? Color(1, 0.2, 0.4, 1) : Color(1); },
      [&](int x, int y, int) { return Color(y < 150 ? glow(x, y) : (y / 8 % 2) * 0.5, 0, 0, 1); },
  };
  for (const Painter& painter : painters) {
    box.write("ours.png", text_of(encode_png(paint({}, 1280, 720, painter))));
    box.output_of("ffmpeg -v error -y -err_detect crccheck+explode -i ours.png -compression_level 1 -pred up zlib.png");
    EXPECT_LT(box.read("ours.png").size(), box.read("zlib.png").size() * 3 / 2) << &painter - painters.data();
  }
}

}  // namespace
}  // namespace metaball
