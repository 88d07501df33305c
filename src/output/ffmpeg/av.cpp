#include "output/ffmpeg/av.h"

#include <array>
#include <mutex>
#include <vector>

namespace metaball::av {
namespace {

struct LogLine {
  int level;
  std::string text;
};

thread_local std::vector<LogLine> log_lines;

void keep_log_line(void* /*source*/, int level, const char* format, va_list arguments) {
  constexpr std::size_t most_lines = 32;
  if (level > AV_LOG_WARNING || log_lines.size() == most_lines) return;
  std::array<char, 512> buffer{};
  std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
  std::string text = buffer.data();
  text.erase(text.find_last_not_of(".\n ") + 1);
  log_lines.push_back({level, text});
}

}  // namespace

void capture_log() {
  static std::once_flag once;
  std::call_once(once, [] { av_log_set_callback(keep_log_line); });
  log_lines.clear();
}

std::string logged(std::string_view words) {
  for (const LogLine& line : log_lines)
    if (line.text.find(words) != std::string::npos) return line.text;
  return {};
}

int check(int result) {
  if (result >= 0) return result;
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(result, text.data(), text.size());
  // The log names the cause; the code seldom says more than "Invalid argument".
  for (const LogLine& line : log_lines)
    if (line.level <= AV_LOG_ERROR) throw Failure(fmt::format("{} ({})", line.text, text.data()));
  throw Failure(text.data());
}

std::string with_options(const EncoderSettings& options, const std::function<int(AVDictionary**)>& call) {
  AVDictionary* dictionary = nullptr;
  for (const auto& [key, value] : options) av_dict_set(&dictionary, key.c_str(), value.c_str(), 0);
  const int result = call(&dictionary);
  const Dictionary unused(dictionary);
  check(result);
  const AVDictionaryEntry* first = av_dict_get(unused.get(), "", nullptr, AV_DICT_IGNORE_SUFFIX);
  return first != nullptr ? first->key : "";
}

Input open_input(const std::filesystem::path& file) {
  capture_log();
  // Inputs are read twice: first to check them.
  if (std::error_code unknown; std::filesystem::is_other(file, unknown)) throw Failure("it is a pipe or a device");
  AVFormatContext* input = nullptr;
  const std::string url = "file:" + file.string();
  with_options({{"protocol_whitelist", "file"}},
               [&](AVDictionary** options) { return avformat_open_input(&input, url.c_str(), nullptr, options); });
  return Input(input);
}

bool read_packet(AVFormatContext& input, AVPacket& packet) {
  av_packet_unref(&packet);
  const int result = av_read_frame(&input, &packet);
  return result != AVERROR_EOF && check(result) >= 0;
}

void encode(AVCodecContext& encoder, const AVFrame* frame, const std::function<void(AVPacket&)>& take) {
  check(avcodec_send_frame(&encoder, frame));
  const Packet packet = make_packet();
  for (;;) {
    const int result = avcodec_receive_packet(&encoder, packet.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
    check(result);
    take(*packet);
  }
}

}  // namespace metaball::av
