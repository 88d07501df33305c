#include "output/ffmpeg/muxer.h"

#include <algorithm>

#include "output/closing_record.h"

namespace metaball {
namespace {

#if LIBAVFORMAT_VERSION_MAJOR >= 61
using WrittenBytes = const std::uint8_t*;
#else
using WrittenBytes = std::uint8_t*;
#endif

bool is_quicktime(Format format) { return format == Format::Mp4 || format == Format::Mov; }

StagedFile::Access access_for(Format format) {
  return is_quicktime(format) || format == Format::Apng ? StagedFile::Access::Random : StagedFile::Access::Sequential;
}

std::optional<Soundtrack> open_sound(const std::filesystem::path& audio, const Label& label) {
  if (audio.empty()) return std::nullopt;
  return Soundtrack(audio, label.format, label.record.first_frame / label.rate.value());
}

void append_to(AVPacket& packet, const Bytes& bytes) {
  av::check(av_grow_packet(&packet, static_cast<int>(bytes.size())));
  std::ranges::copy(bytes, packet.data + packet.size - bytes.size());
}

EncoderSettings muxer_options(const Label& label) {
  const Rate rate = label.rate;
  // The last frame of a GIF or APNG has no successor to take its delay from.
  const auto hundredths = [&](int frames) { return av_rescale_q(frames, av::frame_time(rate), {1, 100}); };
  switch (label.format) {
    case Format::Mp4:
    case Format::Mov:
      // The edit list counts in the movie's time scale. One that holds whole frames can't clip the last.
      return {{"movflags", label.format == Format::Mp4 ? "+faststart+write_colr" : "+write_colr"},
              {"movie_timescale", std::to_string(rate.numerator * (999 / rate.numerator + 1))}};
    case Format::Gif:
      return {{"loop", "0"},
              {"final_delay", std::to_string(hundredths(label.record.frames) - hundredths(label.record.frames - 1))}};
    case Format::Apng: return {{"plays", "0"}, {"final_delay", fmt::format("{}/{}", rate.denominator, rate.numerator)}};
    default: return {};
  }
}

}  // namespace

Muxer::Muxer(const std::filesystem::path& file, const Label& label, const std::filesystem::path& audio)
    : label_(label), sound_(open_sound(audio, label)), file_(file, access_for(label.format)) {
  const std::string name(label.format == Format::Mkv ? "matroska" : traits(label.format).name);
  const std::string url = "file:" + file_.temporary().string();  // Fast start reads the file back by this name.
  AVFormatContext* context = nullptr;
  av::check(avformat_alloc_output_context2(&context, nullptr, name.c_str(), url.c_str()));
  context_.reset(context);
  context->flags |= AVFMT_FLAG_BITEXACT;  // No random identifiers.
  av::check(av_dict_set(&context->metadata, "comment", to_text(label).c_str(), 0));
  open_io();

  AVStream& picture = *av::allocated(avformat_new_stream(context, nullptr));
  picture.time_base = av::frame_time(label.rate);
  picture.avg_frame_rate = av_inv_q(picture.time_base);
  if (sound_) {
    AVStream& sound = *av::allocated(avformat_new_stream(context, nullptr));
    sound.time_base = sound_->encoder().time_base;
    av::check(avcodec_parameters_from_context(sound.codecpar, &sound_->encoder()));
  }
}

Muxer::~Muxer() {
  if (!awaits_trailer_ || label_.format != Format::Gif) return;
  // FFmpeg holds a GIF's last frame back, and frees it only with the trailer. The error keeps that out of the file.
  io_->error = AVERROR(EIO);
  av_write_trailer(context_.get());
}

void Muxer::open_io() {
  static constexpr auto guarded = [](void* self, auto work) -> std::int64_t {
    Muxer& muxer = *static_cast<Muxer*>(self);
    try {
      if (!muxer.file_failure_) return work(muxer.file_);
    } catch (...) {
      muxer.file_failure_ = std::current_exception();
    }
    return AVERROR(EIO);
  };
  const auto write = [](void* self, WrittenBytes bytes, int size) {
    return static_cast<int>(guarded(self, [&](StagedFile& file) {
      file.write(ByteView(bytes, size));
      return size;
    }));
  };
  const auto seek = [](void* self, std::int64_t offset, int whence) -> std::int64_t {
    if (whence == AVSEEK_SIZE) return AVERROR(ENOSYS);  // FFmpeg then seeks to the end.
    return guarded(self, [&](StagedFile& file) { return file.seek(offset, whence); });
  };

  constexpr int buffer_size = 1 << 16;
  auto* buffer = static_cast<std::uint8_t*>(av::allocated(av_malloc(buffer_size)));
  io_.reset(av::allocated(
      avio_alloc_context(buffer, buffer_size, 1, this, nullptr, write, file_.seekable() ? +seek : nullptr)));
  context_->pb = io_.get();
}

void Muxer::free_io(AVIOContext** io) {
  av_freep(static_cast<void*>(&(*io)->buffer));
  avio_context_free(io);
}

void Muxer::start() {
  AVCodecParameters& parameters = *video().codecpar;
  // Apple's players refuse HEVC under FFmpeg's default tag.
  if (parameters.codec_id == AV_CODEC_ID_HEVC && is_quicktime(label_.format))
    parameters.codec_tag = MKTAG('h', 'v', 'c', '1');
  int result = 0;
  av::with_options(muxer_options(label_), [&](AVDictionary** options) {
    result = avformat_write_header(context_.get(), options);
    return 0;
  });
  check(result);
  awaits_trailer_ = true;
}

void Muxer::write(AVPacket& packet) {
  packet.duration = 1;  // Without it, MP4 loses its last frame.
  // x265 gives arbitrary decoding times to a clip with fewer frames than the two that it reorders.
  if (video().codecpar->codec_id == AV_CODEC_ID_HEVC && label_.record.frames <= 2) packet.dts = packet.pts;
  if (traits(label_.format).kind == FormatKind::Animation && frames_ + 1 == label_.record.frames)
    append_to(packet, closing_record(label_.format, label_.record));
  write_packet(packet, 0, av::frame_time(label_.rate));
  ++frames_;
  if (sound_) sound_->advance(seconds(), sound_writer());
}

std::function<void(AVPacket&)> Muxer::sound_writer() {
  return [this](AVPacket& packet) {
    // WebM stores Opus later by its codec's delay. Before FFmpeg 6, the muxer moved the picture along with it.
    if (LIBAVFORMAT_VERSION_MAJOR < 60 && sound_->encoder().codec_id == AV_CODEC_ID_OPUS)
      packet.dts = packet.pts += sound_->encoder().initial_padding;
    write_packet(packet, 1, sound_->encoder().time_base);
  };
}

void Muxer::write_packet(AVPacket& packet, int stream, AVRational time_base) {
  packet.stream_index = stream;
  av_packet_rescale_ts(&packet, time_base, context_->streams[stream]->time_base);  // The header may have changed it.
  check(av_interleaved_write_frame(context_.get(), &packet));
}

void Muxer::finish() {
  if (sound_) sound_->finish(seconds(), sound_writer());
  awaits_trailer_ = false;
  check(av_write_trailer(context_.get()));
  avio_flush(io_.get());
  check(io_->error);
  file_.commit();
}

void Muxer::check(int result) const {
  if (file_failure_) std::rethrow_exception(file_failure_);
  av::check(result);
}

}  // namespace metaball
