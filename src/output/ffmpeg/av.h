#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>

#include "core/rate.h"
#include "output/ffmpeg/library.h"
#include "output/plan.h"

/// Owners for FFmpeg's objects, and its errors as exceptions.
namespace metaball::av {

/// Most of FFmpeg's functions that free something take the address of the pointer.
template <auto& release>
struct Release {
  template <class T>
  void operator()(T* object) const {
    if constexpr (requires { release(object); })
      release(object);
    else
      release(&object);
  }
};

template <class T, auto& release>
using Owner = std::unique_ptr<T, Release<release>>;

using Buffer = Owner<AVBufferRef, av_buffer_unref>;
using Codec = Owner<AVCodecContext, avcodec_free_context>;
using Dictionary = Owner<AVDictionary, av_dict_free>;
using Frame = Owner<AVFrame, av_frame_free>;
using Input = Owner<AVFormatContext, avformat_close_input>;
using Packet = Owner<AVPacket, av_packet_free>;

/// What FFmpeg said about a call that failed. Callers add the file's name, and decide whose fault it was.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline WriteError write_error(const std::string& name, const Failure& failure) {
  return WriteError{"can't write {}: {}", name, failure.what()};
}

/// Keeps FFmpeg's log off the terminal, and forgets what it has said on this thread so far.
void capture_log();

/// The first warning or error on this thread since capture_log() that contains `words`, or nothing.
std::string logged(std::string_view words);

/// Returns `result`, or throws Failure if it is an error code.
int check(int result);

template <class T>
T* allocated(T* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

inline Frame make_frame() { return Frame(allocated(av_frame_alloc())); }
inline Packet make_packet() { return Packet(allocated(av_packet_alloc())); }

/// Calls a function that takes options, and returns the name of one that it left unused, or nothing.
std::string with_options(const EncoderSettings& options, const std::function<int(AVDictionary**)>& call);

/// Opens a local file, whatever its name looks like. It can't make FFmpeg open anything but other local files.
Input open_input(const std::filesystem::path& file);

/// Reads the next packet. False at the end of the file.
bool read_packet(AVFormatContext& input, AVPacket& packet);

/// Gives an encoder one frame, or with null the end of them, and hands on the packets that it has ready.
void encode(AVCodecContext& encoder, const AVFrame* frame, const std::function<void(AVPacket&)>& take);

/// The time base in which timestamps are frame numbers.
inline AVRational frame_time(Rate rate) { return {rate.denominator, rate.numerator}; }

}  // namespace metaball::av
