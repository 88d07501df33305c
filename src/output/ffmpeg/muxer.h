#pragma once

#include <exception>
#include <optional>

#include "output/ffmpeg/audio.h"
#include "output/ffmpeg/av.h"
#include "output/ffmpeg/label.h"
#include "output/staged_file.h"

namespace metaball {

/// Writes encoded frames, and a file's sound if there is one, into a staged container.
/// Throws av::Failure, or what StagedFile and Soundtrack throw.
class Muxer {
 public:
  Muxer(const std::filesystem::path& file, const Label& label, const std::filesystem::path& audio);
  ~Muxer();
  Muxer(const Muxer&) = delete;
  Muxer& operator=(const Muxer&) = delete;

  /// The caller fills in its codec's parameters, then calls start().
  AVStream& video() { return *context_->streams[0]; }
  void start();

  /// Takes one frame's packet, in decoding order. Its timestamps are frame numbers.
  void write(AVPacket& packet);

  void finish();

 private:
  void open_io();
  void write_packet(AVPacket& packet, int stream, AVRational time_base);
  std::function<void(AVPacket&)> sound_writer();
  double seconds() const { return frames_ / label_.rate.value(); }
  void check(int result) const;

  static void free_io(AVIOContext** io);

  Label label_;
  std::optional<Soundtrack> sound_;
  StagedFile file_;
  std::exception_ptr file_failure_;  ///< An exception can't pass through FFmpeg, so it waits here.
  av::Owner<AVIOContext, free_io> io_;
  av::Owner<AVFormatContext, avformat_free_context> context_;
  int frames_ = 0;
  bool awaits_trailer_ = false;
};

}  // namespace metaball
