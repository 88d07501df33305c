#include <algorithm>

#include "output/bleed.h"
#include "output/encoded.h"
#include "output/ffmpeg/encoder.h"
#include "output/ffmpeg/muxer.h"
#include "output/palette.h"
#include "output/prores.h"

namespace metaball {
namespace {

/// An encoder that feeds a muxer.
class MovieSink : public Sink {
 public:
  MovieSink(const OutputPlan& plan, const Provenance& record)
      : name_(plan.output.text()),
        muxer_(plan.output.path(), {plan.format, plan.clip.rate, record}, plan.audio),
        encoder_(plan) {
    av::check(avcodec_parameters_from_context(muxer_.video().codecpar, &encoder_.context()));
    muxer_.start();
  }

  void write(int /*frame*/, const Image& image) override try {
    encoder_.encode(prepare(image), [this](AVPacket& packet) { deliver(packet); });
  } catch (const av::Failure& failure) {
    throw av::write_error(name_, failure);
  }

  void finish() override try {
    encoder_.flush([this](AVPacket& packet) { deliver(packet); });
    muxer_.finish();
  } catch (const av::Failure& failure) {
    throw av::write_error(name_, failure);
  }

 protected:
  virtual av::Frame prepare(const Image& image) {
    const bool fringes = image.format() == PixelFormat{PixelLayout::Yuv420, 8, true};
    return to_frame(fringes ? bleed_colors(image) : image);
  }
  virtual void deliver(AVPacket& packet) { muxer_.write(packet); }

 private:
  std::string name_;
  Muxer muxer_;
  Encoder encoder_;
};

class ProresSink : public MovieSink {
 public:
  using MovieSink::MovieSink;

 private:
  void deliver(AVPacket& packet) override {
    Bytes mended = mend_prores(ByteView(packet.data, packet.size));
    av_buffer_unref(&packet.buf);  // The muxer copies the bytes of a packet that doesn't own them.
    packet.data = mended.data();
    packet.size = static_cast<int>(mended.size());
    MovieSink::deliver(packet);
  }
};

/// One palette serves all frames, so no colour shifts as others come and go.
class GifSink : public MovieSink {
 public:
  GifSink(const OutputPlan& plan, const Provenance& record)
      : MovieSink(plan, record), alpha_(plan.clip.alpha), census_(record.frames) {}

  bool needs_survey() const override { return true; }
  void survey(const Image& image) override { census_.add(image); }

 private:
  av::Frame prepare(const Image& image) override {
    if (!ditherer_) {
      palette_ = census_.palette(Ditherer::transparent);
      ditherer_.emplace(palette_);
      palette_.resize(Ditherer::transparent, palette_.front());
      palette_.push_back(0);
    }
    av::Frame frame = av::make_frame();
    frame->format = AV_PIX_FMT_PAL8;
    frame->width = image.width();
    frame->height = image.height();
    av::check(av_frame_get_buffer(frame.get(), 0));
    ditherer_->dither(image, frame->data[0], frame->linesize[0]);
    std::ranges::copy(palette_, reinterpret_cast<std::uint32_t*>(frame->data[1]));
    return frame;
  }

  void deliver(AVPacket& packet) override {
    if (alpha_) clear_afterwards(packet);
    MovieSink::deliver(packet);
  }

  /// FFmpeg leaves a frame on screen if it has no transparent pixel, and it would show through the next one that has.
  static void clear_afterwards(AVPacket& packet) {
    constexpr std::size_t file_header_size = 13 + 3 * 256;
    constexpr std::string_view graphic_control = "\x21\xf9\x04";
    constexpr int has_transparency = 1;  // Without it, some readers restore an opaque background.
    constexpr int restore_background = 2 << 2;
    std::span bytes(packet.data, packet.size);
    if (text_of(bytes).starts_with("GIF")) bytes = bytes.subspan(std::min(file_header_size, bytes.size()));
    // Its fields are the flags, a delay of two bytes, and the transparent index.
    const std::size_t start = text_of(bytes).find(graphic_control);
    if (start == std::string_view::npos || start + graphic_control.size() + 4 > bytes.size()) return;
    const std::span control = bytes.subspan(start + graphic_control.size());
    if ((control[0] & has_transparency) == 0) control[3] = Ditherer::transparent;
    control[0] = restore_background | has_transparency;
  }

  bool alpha_;
  ColorCensus census_;
  std::vector<std::uint32_t> palette_;
  std::optional<Ditherer> ditherer_;
};

}  // namespace

std::unique_ptr<Sink> open_movie_sink(const OutputPlan& plan, const Provenance& record) try {
  av::capture_log();
  if (plan.format == Format::Gif) return std::make_unique<GifSink>(plan, record);
  if (plan.encoder.starts_with("prores")) return std::make_unique<ProresSink>(plan, record);
  return std::make_unique<MovieSink>(plan, record);
} catch (const av::Failure& failure) {
  throw av::write_error(plan.output.text(), failure);
}

}  // namespace metaball
