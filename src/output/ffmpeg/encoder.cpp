#include "output/ffmpeg/encoder.h"

#include <algorithm>
#include <cstdlib>

#include "output/bytes.h"
#include "output/encoded.h"
#include "output/ffmpeg/hardware.h"

namespace metaball {
namespace {

AVPixelFormat to_av(PixelFormat pixels) {
  const char* alpha = pixels.alpha ? "a" : "";
  const std::string depth = pixels.bits == 8 ? "" : fmt::format("{}{}le", pixels.bits == 32 ? "f" : "", pixels.bits);
  const auto named = [&](std::string_view before, std::string_view after) {
    return av_get_pix_fmt(fmt::format("{}{}{}{}", before, alpha, after, depth).c_str());
  };
  switch (pixels.layout) {
    case PixelLayout::Rgb:
      if (pixels.bits == 8) return pixels.alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
      return pixels.alpha ? AV_PIX_FMT_RGBA64BE : AV_PIX_FMT_RGB48BE;
    case PixelLayout::Bgra: return pixels.alpha ? AV_PIX_FMT_BGRA : AV_PIX_FMT_BGR0;
    case PixelLayout::Gbr: return named("gbr", "p");
    case PixelLayout::Yuv420: return named("yuv", "420p");
    case PixelLayout::Yuv422: return named("yuv", "422p");
    case PixelLayout::Yuv444: return named("yuv", "444p");
  }
  return AV_PIX_FMT_NONE;
}

/// V4L2's encoders have no list: they learn it from their device, when they are opened.
bool lists(const AVCodec& codec, AVPixelFormat wanted) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
  const void* list = nullptr;
  avcodec_get_supported_config(nullptr, &codec, AV_CODEC_CONFIG_PIX_FORMAT, 0, &list, nullptr);
#else
  const void* list = codec.pix_fmts;
#endif
  if (list == nullptr) return wanted == AV_PIX_FMT_YUV420P;
  for (const auto* format = static_cast<const AVPixelFormat*>(list); *format != AV_PIX_FMT_NONE; ++format)
    if (*format == wanted) return true;
  return false;
}

/// The tags that the Academy Software Foundation advises for sRGB pictures in video.
void tag_colors(AVCodecContext& context, PixelFormat pixels) {
  const bool yuv = pixels.layout >= PixelLayout::Yuv420;
  context.color_primaries = AVCOL_PRI_BT709;
  context.color_trc = pixels.bits == 32 ? AVCOL_TRC_LINEAR : AVCOL_TRC_IEC61966_2_1;
  context.colorspace = yuv ? AVCOL_SPC_BT709 : AVCOL_SPC_RGB;
  context.color_range = yuv ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
  if (yuv && pixels.layout != PixelLayout::Yuv444) context.chroma_sample_location = AVCHROMA_LOC_CENTER;
}

bool make_blank(AVFrame& frame, const AVCodecContext& context) {
  frame.format = context.pix_fmt;
  frame.width = context.width;
  frame.height = context.height;
  frame.pts = INT_MAX;  // After any real frame.
  if (av_frame_get_buffer(&frame, 0) < 0) return false;
  std::fill_n(frame.buf[0]->data, frame.buf[0]->size, 0);
  return true;
}

}  // namespace

bool accepts(const AVCodec& codec, PixelFormat pixels) {
  if (codec.id == AV_CODEC_ID_VP9 && pixels.alpha && pixels.bits > 8) return false;  // Experimental where it is listed.
  if (lists(codec, to_av(pixels))) return true;
  const AVPixelFormat interleaved = semi_planar(to_av(pixels));
  return interleaved != AV_PIX_FMT_NONE && (lists(codec, interleaved) || device_frames(codec) != nullptr);
}

av::Frame to_frame(const Image& image) {
  av::Frame frame = av::make_frame();
  frame->format = to_av(image.format());
  frame->width = image.width();
  frame->height = image.height();
  auto owner = std::make_unique<Image>(image);
  for (std::size_t plane = 0; plane < image.planes().size(); ++plane) {
    frame->data[plane] = owner->row(0, plane);
    frame->linesize[plane] = static_cast<int>(image.planes()[plane].stride);
  }
  const Plane& last = image.planes().back();
  const auto release = [](void* shared, std::uint8_t* /*bytes*/) { delete static_cast<Image*>(shared); };
  frame->buf[0] = av::allocated(av_buffer_create(frame->data[0], last.offset + last.stride * last.rows, release,
                                                 owner.get(), AV_BUFFER_FLAG_READONLY));
  static_cast<void>(owner.release());
  return frame;
}

Encoder::Encoder(const OutputPlan& plan, int threads) {
  av::capture_log();
  // SVT-AV1 prints on its own, unless the environment says otherwise.
  if (plan.encoder == "libsvtav1") setenv("SVT_LOG", "0", 0);
  const AVCodec* codec = avcodec_find_encoder_by_name(plan.encoder.c_str());
  context_.reset(av::allocated(avcodec_alloc_context3(codec)));
  AVCodecContext& context = *context_;
  context.width = plan.clip.width;
  context.height = plan.clip.height;
  context.sample_aspect_ratio = {1, 1};
  context.field_order = AV_FIELD_PROGRESSIVE;
  context.time_base = av::frame_time(plan.clip.rate);
  context.framerate = av_inv_q(context.time_base);
  context.thread_count = threads;
  context.pix_fmt = plan.format == Format::Gif ? AV_PIX_FMT_PAL8 : to_av(plan.pixels);
  tag_colors(context, plan.pixels);
  if (traits(plan.format).kind == FormatKind::Video) context.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  if (!lists(*codec, context.pix_fmt)) {
    context.pix_fmt = semi_planar(context.pix_fmt);
    if (!lists(*codec, context.pix_fmt)) attach_device(context);
  }

  const std::string unused =
      av::with_options(plan.settings, [&](AVDictionary** options) { return avcodec_open2(&context, codec, options); });
  if (!unused.empty())
    throw av::Failure(fmt::format("it has no option \"{}\"; ffmpeg -h encoder={} lists them", unused, plan.encoder));
  // A mistake inside x264-params and its like is only a warning.
  for (const char* words : {"Error parsing option", "Unknown option", "Invalid value"})
    if (const std::string warning = av::logged(words); !warning.empty()) throw av::Failure(warning);
}

void Encoder::close(AVCodecContext** context) {
  // SVT-AV1 1.4 waits forever when it is closed before its first frame.
  if (avcodec_is_open(*context) && (*context)->codec->name == std::string_view("libsvtav1")) {
    const av::Frame blank(av_frame_alloc());
    if (blank && make_blank(*blank, **context)) avcodec_send_frame(*context, blank.get());
  }
  avcodec_free_context(context);
}

void Encoder::encode(av::Frame frame, const std::function<void(AVPacket&)>& take) {
  if (frame->format != context_->pix_fmt) frame = to_hardware(*frame, *context_);
  frame->pts = frames_++;
  frame->quality = context_->global_quality;
  frame->sample_aspect_ratio = context_->sample_aspect_ratio;
  frame->color_primaries = context_->color_primaries;
  frame->color_trc = context_->color_trc;
  frame->colorspace = context_->colorspace;
  frame->color_range = context_->color_range;
  frame->chroma_location = context_->chroma_sample_location;
  av::encode(*context_, frame.get(), take);
}

void Encoder::flush(const std::function<void(AVPacket&)>& take) { av::encode(*context_, nullptr, take); }

Bytes encode_still(const OutputPlan& plan, const Image& image) try {
  Bytes file;
  const auto take = [&](const AVPacket& packet) { append(file, ByteView(packet.data, packet.size)); };
  Encoder encoder(plan, 1);
  encoder.encode(to_frame(image), take);
  encoder.flush(take);
  return file;
} catch (const av::Failure& failure) {
  throw av::write_error(plan.output.text(), failure);
}

}  // namespace metaball
