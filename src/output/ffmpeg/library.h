#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/audio_fifo.h>
#include <libavutil/hwcontext.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswresample/swresample.h>
}

#include <atomic>

// FFmpeg brings over a hundred libraries with it, and loading them takes as long as opening the device. So the program
// isn't linked to it. Each function that it uses is listed here, under its own name, and the first call loads FFmpeg.
// One that is left out of the list is an undefined symbol to the linker.

namespace metaball {
namespace av {

/// Throws InputError if FFmpeg's libraries aren't installed.
void* find_function(const char* name);

template <class Result, class... Arguments>
class Deferred {
 public:
  constexpr explicit Deferred(const char* name) : name_(name) {}

  Result operator()(Arguments... arguments) {
    if (address_ == nullptr) address_ = find_function(name_);
    return reinterpret_cast<Result (*)(Arguments...)>(address_.load())(arguments...);
  }

 private:
  const char* name_;
  std::atomic<void*> address_{nullptr};
};

template <class Result, class... Arguments>
Deferred<Result, Arguments...> deferred(Result (*function)(Arguments...));

}  // namespace av

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare.
#define DEFER(name) inline constinit decltype(av::deferred(::name)) name(#name)

DEFER(av_audio_fifo_alloc);
DEFER(av_audio_fifo_drain);
DEFER(av_audio_fifo_free);
DEFER(av_audio_fifo_read);
DEFER(av_audio_fifo_size);
DEFER(av_audio_fifo_write);
DEFER(av_buffer_create);
DEFER(av_buffer_unref);
DEFER(av_channel_layout_copy);
DEFER(av_channel_layout_default);
DEFER(av_codec_is_encoder);
DEFER(av_codec_iterate);
DEFER(av_dict_free);
DEFER(av_dict_get);
DEFER(av_dict_set);
DEFER(av_find_best_stream);
DEFER(av_frame_alloc);
DEFER(av_frame_free);
DEFER(av_frame_get_buffer);
DEFER(av_freep);
DEFER(av_get_pix_fmt);
DEFER(av_grow_packet);
DEFER(av_hwdevice_ctx_create);
DEFER(av_hwframe_ctx_alloc);
DEFER(av_hwframe_ctx_init);
DEFER(av_hwframe_get_buffer);
DEFER(av_hwframe_transfer_data);
DEFER(av_image_check_size);
DEFER(av_interleaved_write_frame);
DEFER(av_log_set_callback);
DEFER(av_malloc);
DEFER(av_packet_alloc);
DEFER(av_packet_free);
DEFER(av_packet_rescale_ts);
DEFER(av_packet_unref);
DEFER(av_read_frame);
DEFER(av_rescale_q);
DEFER(av_samples_set_silence);
DEFER(av_strerror);
DEFER(av_write_trailer);
DEFER(avcodec_alloc_context3);
DEFER(avcodec_find_encoder_by_name);
DEFER(avcodec_free_context);
DEFER(avcodec_get_hw_config);
DEFER(avcodec_get_name);
DEFER(avcodec_is_open);
DEFER(avcodec_open2);
DEFER(avcodec_parameters_copy);
DEFER(avcodec_parameters_from_context);
DEFER(avcodec_parameters_to_context);
DEFER(avcodec_receive_frame);
DEFER(avcodec_receive_packet);
DEFER(avcodec_send_frame);
DEFER(avcodec_send_packet);
DEFER(avformat_alloc_output_context2);
DEFER(avformat_close_input);
DEFER(avformat_find_stream_info);
DEFER(avformat_free_context);
DEFER(avformat_index_get_entries_count);
DEFER(avformat_index_get_entry);
DEFER(avformat_new_stream);
DEFER(avformat_open_input);
DEFER(avformat_write_header);
DEFER(avio_alloc_context);
DEFER(avio_context_free);
DEFER(avio_flush);
DEFER(avio_read);
DEFER(avio_seek);
DEFER(avio_size);
DEFER(swr_alloc);
DEFER(swr_close);
DEFER(swr_convert_frame);
DEFER(swr_free);
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
DEFER(avcodec_get_supported_config);
#endif

#undef DEFER

}  // namespace metaball
