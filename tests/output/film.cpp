#include "output/film.h"

#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <sstream>

namespace metaball {
namespace {

void store(Image& image, std::size_t plane, std::size_t index, int y, double level) {
  const PixelFormat format = image.format();
  const std::size_t size = (format.bits + 7) / 8;
  const std::uint32_t value = size == 4 ? std::bit_cast<std::uint32_t>(static_cast<float>(level)) : std::lround(level);
  for (std::size_t byte = 0; byte < size; ++byte)
    image.row(y, plane)[index * size + byte] =
        value >> 8 * (format.layout == PixelLayout::Rgb ? size - 1 - byte : byte);
}

/// The channels in the order and scale that a format stores them.
Color levels(PixelFormat format, Color color) {
  if (format.bits == 32) color = premultiplied(to_linear(color));
  const double top = format.bits == 32 ? 1 : (1 << format.bits) - 1;
  if (format.layout == PixelLayout::Rgb) return color * top;
  if (format.layout == PixelLayout::Bgra) return Color(color.b, color.g, color.r, color.a) * top;
  if (format.layout == PixelLayout::Gbr) return Color(color.g, color.b, color.r, color.a) * top;
  const double luma = glm::dot(glm::dvec3(color), {0.2126, 0.7152, 0.0722});
  const glm::dvec3 yuv(16 + 219 * luma, 128 + 224 * (color.b - luma) / 1.8556, 128 + 224 * (color.r - luma) / 1.5748);
  return {yuv * (top + 1) / 256.0, color.a * top};
}

/// The pixels to each sample of a channel, across and down.
glm::ivec2 subsampling(PixelLayout layout, int channel) {
  if (channel == 0 || channel == 3) return {1, 1};
  if (layout == PixelLayout::Yuv420) return {2, 2};
  return {layout == PixelLayout::Yuv422 ? 2 : 1, 1};
}

std::string decode_command(const std::string& name) {
  // FFmpeg 5 can't read animated WebP, and Pillow is a second opinion on GIF.
  if (name.ends_with(".webp") || name.ends_with(".gif"))
    return with_pillow(name, R"(
for frame in PIL.ImageSequence.Iterator(image):
    sys.stdout.buffer.write(bytes(byte for byte in frame.convert('RGBA').tobytes() for _ in range(2))))");
  const char* input = "";
  if (name.ends_with("vp9.webm")) input = "-c:v libvpx-vp9";  // FFmpeg's own decoder ignores alpha.
  if (name.ends_with(".y4m")) input = "-colorspace bt709";    // The format has no such tag.
  return fmt::format(
      "ffmpeg -v error -xerror {} -i 'file:{}' -an -fps_mode passthrough -vf scale=flags=accurate_rnd+full_chroma_int "
      "-pix_fmt rgba64le -f rawvideo -",
      input, name);
}

}  // namespace

Image paint(PixelFormat format, int width, int height, const Painter& painter, int frame) {
  Image image(format, width, height);
  const bool planar = image.planes().size() > 1;
  const int channels = format.alpha || format.layout == PixelLayout::Bgra ? 4 : 3;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Color color = levels(format, painter(x, y, frame));
      for (int channel = 0; channel < channels; ++channel) {
        const glm::ivec2 step = subsampling(format.layout, channel);
        store(image, planar ? channel : 0, planar ? x / step.x : x * channels + channel, y / step.y, color[channel]);
      }
    }
  }
  return image;
}

Painter test_card(bool alpha) {
  return [alpha](int x, int y, int frame) {
    const bool left = x < card_width / 2;
    const double grey = (frame % 16) * 17;
    if (y < card_height / 2) return (left ? Color(0, 255, 0, 255) : Color(grey, grey, grey, 255)) / 255.0;
    return (left ? Color(0xfa, 0xf9, 0xf7, alpha ? 0 : 255) : Color(32, 64, 224, alpha ? 191 : 255)) / 255.0;
  };
}

void write_clip(const std::filesystem::path& name, const Clip& clip, const OutputOptions& options,
                const Painter& painter, std::optional<Provenance> record) {
  if (!record) record = {.source = "digest", .frames = clip.frames};
  const OutputPlan plan = plan_output(OutputPattern(name.string()), options, clip);
  const auto image = [&](int frame) {
    return paint(plan.pixels, clip.width, clip.height, painter ? painter : test_card(clip.alpha), frame);
  };
  const std::unique_ptr<Sink> sink = open_sink(plan, *record);
  const int end = record->first_frame + clip.frames;
  for (int frame = record->first_frame; sink->needs_survey() && frame < end; ++frame) sink->survey(image(frame));
  for (int frame = record->first_frame; frame < end; ++frame) sink->write(frame, image(frame));
  sink->finish();
}

std::string refusal(const std::string& name, const Clip& clip, const OutputOptions& options) try {
  plan_output(OutputPattern(name), options, clip);
  return "accepted";
} catch (const InputError& error) {
  return error.what();
}

Film::Film(const Sandbox& box, const std::string& name, int width, int height)
    : width_(width), height_(height), samples_(box.output_of(decode_command(name))) {}

Color Film::at(int x, int y, int frame) const {
  const std::size_t pixel = (static_cast<std::size_t>(frame) * height_ + y) * width_ + x;
  const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(samples_.at(pixel * 8 + index)); };
  return Color(byte(0) | byte(1) << 8, byte(2) | byte(3) << 8, byte(4) | byte(5) << 8, byte(6) | byte(7) << 8) /
         65535.0;
}

double Film::error_at(int x, int y, int frame, const Painter& painter) const {
  const Color expected = painter(x, y, frame);
  const Color error = glm::abs(at(x, y, frame) - expected) * 255.0;
  return expected.a == 0 ? error.a : std::max({error.r, error.g, error.b, error.a});
}

double Film::card_error(const Painter& painter) const {
  double error = 0;
  for (int frame = 0; frame < frames(); ++frame)
    for (const int y : {height_ / 4, height_ * 3 / 4})
      for (const int x : {width_ / 4, width_ * 3 / 4}) error = std::max(error, error_at(x, y, frame, painter));
  return error;
}

double Film::largest_error(const Painter& painter) const {
  double error = 0;
  for (int frame = 0; frame < frames(); ++frame)
    for (int y = 0; y < height_; ++y)
      for (int x = 0; x < width_; ++x) error = std::max(error, error_at(x, y, frame, painter));
  return error;
}

std::string with_pillow(const std::string& name, const std::string& code) {
  return fmt::format(
      "/usr/bin/python3 - '{}' <<'END'\nimport sys, PIL.Image, PIL.ImageSequence\nimage = PIL.Image.open(sys.argv[1])\n"
      "{}\nEND\n",
      name, code);
}

std::string probe(const Sandbox& box, const std::string& name, const std::string& entries) {
  return box.output_of(
      fmt::format("ffprobe -v error -select_streams v -show_entries {} -of default=nw=1 '{}'", entries, name));
}

std::vector<double> frame_times(const Sandbox& box, const std::string& name) {
  std::istringstream lines(probe(box, name, "frame=pts_time:frame_side_data=:frame_tags="));
  std::vector<double> times;
  for (std::string line; std::getline(lines, line);)
    if (line.starts_with("pts_time=")) times.push_back(std::stod(line.substr(line.find('=') + 1)));
  return times;
}

}  // namespace metaball
