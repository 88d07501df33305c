#pragma once

#include "output/ffmpeg/av.h"

namespace metaball {

/// A file's sound, encoded as a video format wants it, and cut or padded with silence to the picture's length.
class Soundtrack {
 public:
  /// Starts `start` seconds into the file. Throws InputError if it has no sound that can be decoded.
  Soundtrack(std::filesystem::path file, Format format, double start);

  const AVCodecContext& encoder() const { return *encoder_; }

  /// Encodes the whole packets that end by `seconds`.
  void advance(double seconds, const std::function<void(AVPacket&)>& take);

  /// Encodes the rest, to end at `seconds`.
  void finish(double seconds, const std::function<void(AVPacket&)>& take);

 private:
  void open_decoder();
  void open_encoder(Format format);
  void decode_packet();
  void queue(AVFrame* decoded);
  av::Frame make_samples(int count) const;
  void encode_samples(int count, const std::function<void(AVPacket&)>& take);

  std::filesystem::path file_;
  av::Input input_;
  int stream_ = 0;
  av::Codec decoder_;
  av::Codec encoder_;
  av::Owner<SwrContext, swr_free> resampler_;
  av::Owner<AVAudioFifo, av_audio_fifo_free> queue_;
  bool ended_ = false;
  std::int64_t samples_to_skip_ = 0;
  std::int64_t samples_encoded_ = 0;
};

}  // namespace metaball
