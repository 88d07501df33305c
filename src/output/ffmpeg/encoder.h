#pragma once

#include "output/ffmpeg/av.h"

namespace metaball {

/// Whether an encoder can take frames in this format, as they are or by way of a hardware encoder's own.
bool accepts(const AVCodec& codec, PixelFormat pixels);

/// An FFmpeg frame that shares an image's bytes.
av::Frame to_frame(const Image& image);

/// A plan's picture encoder. Timestamps are frame numbers, from 0. Failures throw av::Failure.
class Encoder {
 public:
  /// With 0 threads it uses every core.
  explicit Encoder(const OutputPlan& plan, int threads = 0);

  const AVCodecContext& context() const { return *context_; }

  /// Hands on the packets that are ready, which may be those of earlier frames.
  void encode(av::Frame frame, const std::function<void(AVPacket&)>& take);
  void flush(const std::function<void(AVPacket&)>& take);

 private:
  static void close(AVCodecContext** context);

  av::Owner<AVCodecContext, close> context_;
  std::int64_t frames_ = 0;
};

}  // namespace metaball
