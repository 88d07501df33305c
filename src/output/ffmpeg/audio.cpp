#include "output/ffmpeg/audio.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/interrupt.h"

namespace metaball {
namespace {

struct SoundCodec {
  Format format;
  const char* encoder;
  AVSampleFormat samples;
  int bits_per_second;  ///< For each channel; 0 if lossless.
};

/// A format takes the first of its encoders that FFmpeg has.
constexpr std::array sound_codecs = {
    SoundCodec{Format::Mp4, "aac", AV_SAMPLE_FMT_FLTP, 96'000},
    SoundCodec{Format::Mov, "pcm_s24le", AV_SAMPLE_FMT_S32, 0},
    SoundCodec{Format::Webm, "libopus", AV_SAMPLE_FMT_FLT, 80'000},
    SoundCodec{Format::Webm, "libvorbis", AV_SAMPLE_FMT_FLTP, 96'000},
    SoundCodec{Format::Mkv, "flac", AV_SAMPLE_FMT_S32, 0},
};

int packet_samples(const AVCodecContext& encoder) { return encoder.frame_size > 0 ? encoder.frame_size : 1024; }

}  // namespace

Soundtrack::Soundtrack(std::filesystem::path file, Format format, double start) : file_(std::move(file)) {
  try {
    open_decoder();
    open_encoder(format);
  } catch (const av::Failure& failure) {
    throw InputError("{}: can't use it for --audio: {}", file_.string(), failure.what());
  }
  while (!ended_ && av_audio_fifo_size(queue_.get()) == 0) decode_packet();
  if (av_audio_fifo_size(queue_.get()) == 0) throw InputError("{}: its sound is empty", file_.string());
  samples_to_skip_ = std::llround(start * encoder_->sample_rate);
}

void Soundtrack::open_decoder() {
  input_ = av::open_input(file_);
  av::check(avformat_find_stream_info(input_.get(), nullptr));
  const AVCodec* codec = nullptr;
  stream_ = av_find_best_stream(input_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
  if (stream_ == AVERROR_STREAM_NOT_FOUND) throw av::Failure("it holds no sound");
  const AVStream& stream = *input_->streams[av::check(stream_)];
  decoder_.reset(av::allocated(avcodec_alloc_context3(codec)));
  av::check(avcodec_parameters_to_context(decoder_.get(), stream.codecpar));
  decoder_->pkt_timebase = stream.time_base;
  av::check(avcodec_open2(decoder_.get(), codec, nullptr));
}

void Soundtrack::open_encoder(Format format) {
  const auto* choice = std::ranges::find_if(sound_codecs, [&](const SoundCodec& row) {
    return row.format == format && avcodec_find_encoder_by_name(row.encoder) != nullptr;
  });
  if (choice == sound_codecs.end())
    throw av::Failure(fmt::format("this FFmpeg has no sound encoder for {}; use .mov", traits(format).name));
  const AVCodec* codec = avcodec_find_encoder_by_name(choice->encoder);
  encoder_.reset(av::allocated(avcodec_alloc_context3(codec)));

  // Mono, stereo, 5.1 and 7.1 suit every encoder; anything else is mixed down.
  int channels = decoder_->ch_layout.nb_channels;
  if (channels != 1 && channels != 6 && channels != 8) channels = 2;
  av_channel_layout_default(&encoder_->ch_layout, channels);
  const bool keeps_rate = choice->bits_per_second == 0 || (decoder_->sample_rate == 44'100 && format != Format::Webm);
  encoder_->sample_rate = keeps_rate ? decoder_->sample_rate : 48'000;
  encoder_->sample_fmt = choice->samples;
  encoder_->bit_rate = std::int64_t{choice->bits_per_second} * channels;
  encoder_->time_base = {1, encoder_->sample_rate};
  encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  av::check(avcodec_open2(encoder_.get(), codec, nullptr));
  queue_.reset(av::allocated(av_audio_fifo_alloc(encoder_->sample_fmt, channels, 1)));
}

av::Frame Soundtrack::make_samples(int count) const {
  av::Frame frame = av::make_frame();
  frame->format = encoder_->sample_fmt;
  frame->sample_rate = encoder_->sample_rate;
  frame->nb_samples = count;
  av::check(av_channel_layout_copy(&frame->ch_layout, &encoder_->ch_layout));
  if (count > 0) av::check(av_frame_get_buffer(frame.get(), 0));
  return frame;
}

void Soundtrack::decode_packet() try {
  stop_if_interrupted();
  const av::Packet packet = av::make_packet();
  ended_ = !av::read_packet(*input_, *packet);
  if (!ended_ && packet->stream_index != stream_) return;
  // Players pass over a packet that makes no sense, such as a tag at the end of an MP3 file.
  const int sent = avcodec_send_packet(decoder_.get(), ended_ ? nullptr : packet.get());
  if (sent != AVERROR_INVALIDDATA) av::check(sent);
  for (const av::Frame frame = av::make_frame(); avcodec_receive_frame(decoder_.get(), frame.get()) == 0;)
    queue(frame.get());
  if (ended_ && resampler_) queue(nullptr);
} catch (const av::Failure& failure) {
  throw InputError("{}: can't decode its sound: {}", file_.string(), failure.what());
}

/// With null, queues what the resampler still holds.
void Soundtrack::queue(AVFrame* decoded) {
  if (decoded != nullptr && decoded->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
    av_channel_layout_default(&decoded->ch_layout, decoded->ch_layout.nb_channels);
  if (!resampler_) resampler_.reset(av::allocated(swr_alloc()));  // It takes its settings from the frames.
  const av::Frame converted = make_samples(0);
  int result = swr_convert_frame(resampler_.get(), converted.get(), decoded);
  if (result == AVERROR_INPUT_CHANGED) {
    swr_close(resampler_.get());
    result = swr_convert_frame(resampler_.get(), converted.get(), decoded);
  }
  av::check(result);
  av::check(
      av_audio_fifo_write(queue_.get(), reinterpret_cast<void**>(converted->extended_data), converted->nb_samples));
}

void Soundtrack::encode_samples(int count, const std::function<void(AVPacket&)>& take) {
  for (;;) {
    const auto skipped = static_cast<int>(std::min<std::int64_t>(samples_to_skip_, av_audio_fifo_size(queue_.get())));
    av_audio_fifo_drain(queue_.get(), skipped);
    samples_to_skip_ -= skipped;
    if (ended_ || av_audio_fifo_size(queue_.get()) >= count) break;
    decode_packet();
  }
  const av::Frame frame = make_samples(count);
  av_samples_set_silence(frame->extended_data, 0, count, encoder_->ch_layout.nb_channels, encoder_->sample_fmt);
  av::check(av_audio_fifo_read(queue_.get(), reinterpret_cast<void**>(frame->extended_data), count));
  frame->pts = samples_encoded_;
  samples_encoded_ += count;
  av::encode(*encoder_, frame.get(), take);
}

void Soundtrack::advance(double seconds, const std::function<void(AVPacket&)>& take) {
  const int count = packet_samples(*encoder_);
  while (samples_encoded_ + count <= std::llround(seconds * encoder_->sample_rate)) encode_samples(count, take);
}

void Soundtrack::finish(double seconds, const std::function<void(AVPacket&)>& take) {
  advance(seconds, take);
  const std::int64_t rest = std::llround(seconds * encoder_->sample_rate) - samples_encoded_;
  if (rest > 0) encode_samples(static_cast<int>(rest), take);
  av::encode(*encoder_, nullptr, take);
}

}  // namespace metaball
