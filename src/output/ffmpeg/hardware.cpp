#include "output/ffmpeg/hardware.h"

namespace metaball {
namespace {

/// P010 keeps its ten bits at the top of each sample.
template <class Sample, int shift>
void interleave(const AVFrame& from, AVFrame& to) {
  const auto row = [](const AVFrame& frame, int plane, std::ptrdiff_t y) {
    return reinterpret_cast<Sample*>(frame.data[plane] + y * frame.linesize[plane]);
  };
  const auto copy = [](const Sample* source, std::size_t count, Sample* target, std::size_t step) {
    for (std::size_t x = 0; x < count; ++x) target[x * step] = source[x] << shift;
  };
  for (int y = 0; y < from.height; ++y) copy(row(from, 0, y), from.width, row(to, 0, y), 1);
  for (int y = 0; y < from.height / 2; ++y) {
    copy(row(from, 1, y), from.width / 2, row(to, 1, y), 2);
    copy(row(from, 2, y), from.width / 2, row(to, 1, y) + 1, 2);
  }
}

}  // namespace

AVPixelFormat semi_planar(AVPixelFormat planar) {
  if (planar == AV_PIX_FMT_YUV420P) return AV_PIX_FMT_NV12;
  return planar == AV_PIX_FMT_YUV420P10LE ? AV_PIX_FMT_P010LE : AV_PIX_FMT_NONE;
}

const AVCodecHWConfig* device_frames(const AVCodec& codec) {
  for (int index = 0; const AVCodecHWConfig* config = avcodec_get_hw_config(&codec, index); ++index)
    if (config->methods & AV_CODEC_HW_CONFIG_METHOD_HW_FRAMES_CTX) return config;
  return nullptr;
}

void attach_device(AVCodecContext& encoder) {
  const AVCodecHWConfig& config = *device_frames(*encoder.codec);
  AVBufferRef* opened = nullptr;
  av::check(av_hwdevice_ctx_create(&opened, config.device_type, nullptr, nullptr, 0));
  const av::Buffer device(opened);

  encoder.hw_frames_ctx = av::allocated(av_hwframe_ctx_alloc(device.get()));
  auto& pool = *reinterpret_cast<AVHWFramesContext*>(encoder.hw_frames_ctx->data);
  pool.format = config.pix_fmt;
  pool.sw_format = encoder.pix_fmt;
  pool.width = encoder.width;
  pool.height = encoder.height;
  av::check(av_hwframe_ctx_init(encoder.hw_frames_ctx));
  encoder.pix_fmt = config.pix_fmt;
}

av::Frame to_hardware(const AVFrame& planar, const AVCodecContext& encoder) {
  av::Frame frame = av::make_frame();
  frame->format = semi_planar(static_cast<AVPixelFormat>(planar.format));
  frame->width = planar.width;
  frame->height = planar.height;
  av::check(av_frame_get_buffer(frame.get(), 0));
  if (frame->format == AV_PIX_FMT_NV12)
    interleave<std::uint8_t, 0>(planar, *frame);
  else
    interleave<std::uint16_t, 6>(planar, *frame);
  if (encoder.hw_frames_ctx == nullptr) return frame;

  av::Frame uploaded = av::make_frame();
  av::check(av_hwframe_get_buffer(encoder.hw_frames_ctx, uploaded.get(), 0));
  av::check(av_hwframe_transfer_data(uploaded.get(), frame.get(), 0));
  return uploaded;
}

}  // namespace metaball
