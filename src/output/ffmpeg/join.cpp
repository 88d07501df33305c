#include "output/join.h"

#include <algorithm>
#include <array>

#include "core/interrupt.h"
#include "output/encoded.h"
#include "output/ffmpeg/muxer.h"

namespace metaball {
namespace {

namespace fs = std::filesystem;

/// Reads back a video that a Muxer wrote. Throws av::Failure.
class Demuxer {
 public:
  explicit Demuxer(const fs::path& file) : input_(av::open_input(file)) {
    const AVDictionaryEntry* comment = av_dict_get(input_->metadata, "comment", nullptr, 0);
    const std::optional<Label> label = parse_label(comment != nullptr ? comment->value : "");
    if (!label || input_->nb_streams == 0)
      throw av::Failure("it is not a video that metaball wrote, or its record is gone");
    label_ = *label;
  }

  const Label& label() const { return label_; }
  const AVStream& video() const { return *input_->streams[0]; }

  /// Decodes a little, to learn what only the frames say about themselves.
  void probe() { av::check(avformat_find_stream_info(input_.get(), nullptr)); }

  /// Hands on each frame's packet, with its place in decoding order and with its frame number as its timestamp.
  void read(const std::function<void(AVPacket&, int)>& take) {
    std::vector<std::int64_t> counts(input_->nb_streams);
    for (const av::Packet packet = av::make_packet(); av::read_packet(*input_, *packet);) {
      stop_if_interrupted();
      if (packet->flags & AV_PKT_FLAG_CORRUPT) break;
      const std::int64_t index = counts.at(packet->stream_index)++;
      if (packet->stream_index != 0) continue;
      packet->pts = av_rescale_q(packet->pts, video().time_base, av::frame_time(label_.rate));
      take(*packet, static_cast<int>(index));
    }
    if (counts[0] != label_.record.frames || !ends_within_file())
      throw av::Failure(fmt::format("it is cut short, after {} of {} frames", counts[0], label_.record.frames));
  }

 private:
  /// Whether what follows the last frame, sound or an index, is there too.
  bool ends_within_file() const {
    if (label_.format == Format::Webm || label_.format == Format::Mkv) return segment_end() <= avio_size(input_->pb);
    return std::ranges::all_of(std::span(input_->streams, input_->nb_streams), [&](AVStream* stream) {
      const AVIndexEntry* last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
      return last == nullptr || last->pos + last->size <= avio_size(input_->pb);
    });
  }

  /// Where Matroska's header says that the file ends. It doesn't say if it was written to a pipe.
  std::int64_t segment_end() const {
    constexpr std::string_view segment_with_long_size = "\x18\x53\x80\x67\x01";
    constexpr std::size_t size_bytes = 7;
    constexpr std::uint64_t unknown = (1ULL << 8 * size_bytes) - 1;
    std::array<std::uint8_t, 128> start{};
    avio_seek(input_->pb, 0, SEEK_SET);
    avio_read(input_->pb, start.data(), start.size());
    const std::size_t segment = text_of(start).substr(0, start.size() / 2).find(segment_with_long_size);
    if (segment == std::string_view::npos) return 0;
    const std::size_t at = segment + segment_with_long_size.size();
    const std::uint64_t size = read_integer(ByteView(start).subspan(at, size_bytes), std::endian::big);
    return size == unknown ? 0 : static_cast<std::int64_t>(at + size_bytes + size);
  }

  av::Input input_;
  Label label_{};
};

/// What a first reading finds.
struct Shard {
  fs::path file;
  Label label;
  Bytes codec_header;
  std::int64_t reordering = 0;  ///< The most places that a frame is decoded after its turn.
};

Shard survey(const fs::path& file) try {
  Demuxer demuxer(file);
  const AVCodecParameters& codec = *demuxer.video().codecpar;
  Shard shard{file, demuxer.label(), Bytes(codec.extradata, codec.extradata + codec.extradata_size)};
  demuxer.read(
      [&](const AVPacket& packet, int index) { shard.reordering = std::max(shard.reordering, index - packet.pts); });
  return shard;
} catch (const av::Failure& failure) {
  throw InputError("{}: can't join it: {}", file.string(), failure.what());
}

void check_kinship(const Shard& shard, const Shard& first) {
  const Provenance& ours = shard.label.record;
  const Provenance& theirs = first.label.record;
  const std::string name = shard.file.string();
  if ((ours.shards == 1) != (theirs.shards == 1))
    throw InputError("{} is a whole video, not a shard; leave it out", ours.shards == 1 ? name : first.file.string());
  if (ours.shards != theirs.shards)
    throw InputError("{} is one of {} shards, but {} is one of {}; join the shards of one render", name, ours.shards,
                     first.file.string(), theirs.shards);
  if (ours.source != theirs.source || shard.label.format != first.label.format || shard.label.rate != first.label.rate)
    throw InputError("{} and {} come from different scenes, settings or versions; render the stale one again", name,
                     first.file.string());
  if (shard.codec_header != first.codec_header)
    throw InputError("{} and {} were encoded differently; render all shards with the same FFmpeg", name,
                     first.file.string());
}

/// `shards` are in order.
void check_complete(const std::vector<Shard>& shards) {
  const int count = shards.front().label.record.shards;
  std::string missing;
  int previous = 0;
  const auto reach = [&](int number) {
    if (number > previous + 1) missing += fmt::format("{}{}", missing.empty() ? "" : ", ", previous + 1);
    if (number > previous + 2) missing += fmt::format("-{}", number - 1);
    previous = number;
  };
  for (std::size_t index = 0; index < shards.size(); ++index) {
    const int number = shards[index].label.record.shard;
    if (number == previous)
      throw InputError("shard {} of {} is repeated, as {} and {}; name each shard once", number, count,
                       shards[index - 1].file.string(), shards[index].file.string());
    reach(number);
  }
  reach(count + 1);
  if (!missing.empty())
    throw InputError("missing shard {} of {}; render what is missing with --shard I/{}, or name it too", missing, count,
                     count);
}

void check_output(const JoinRequest& request, Format format) {
  std::vector<fs::path> inputs = request.parts;
  inputs.push_back(request.audio);
  for (const fs::path& input : inputs)
    if (std::error_code missing; fs::equivalent(input, request.output, missing))
      throw InputError("{} is both an input and the output; choose another -o", request.output.string());
  // The name is text here, and only its extension counts.
  const OutputPattern output = OutputPattern("{scene}").with_scene(request.output.string());
  if (choose_format(output, request.format) != format)
    throw InputError("{0}: the shards are {1}, and join doesn't convert; end the name in .{1}", output.text(),
                     traits(format).name);
}

void copy_frames(const std::vector<Shard>& shards, Muxer& muxer) {
  Demuxer model(shards.front().file);
  model.probe();
  av::check(avcodec_parameters_copy(muxer.video().codecpar, model.video().codecpar));
  if (model.label().format == Format::Mkv) muxer.video().codecpar->codec_tag = 0;
  if (model.video().codecpar->codec_id == AV_CODEC_ID_VP9 &&
      av_dict_get(model.video().metadata, "alpha_mode", nullptr, 0) != nullptr)
    muxer.video().codecpar->format = AV_PIX_FMT_YUVA420P;  // The probe sees only the colour.
  muxer.start();

  // A short shard reorders less than a long one, so decoding times are made afresh, with one delay for all.
  const std::int64_t delay = std::ranges::max_element(shards, {}, &Shard::reordering)->reordering;
  std::int64_t start = 0;
  for (const Shard& shard : shards) {
    Demuxer(shard.file).read([&](AVPacket& packet, int index) {
      packet.pts += start;
      packet.dts = start + index - delay;
      muxer.write(packet);
    });
    start += shard.label.record.frames;
  }
}

}  // namespace

std::optional<Provenance> read_video_provenance(const fs::path& file) try {
  return survey(file).label.record;
} catch (const InputError&) {
  return std::nullopt;
}

std::optional<Provenance> claimed_provenance(const fs::path& file) try {
  return Demuxer(file).label().record;
} catch (const av::Failure&) {
  return std::nullopt;
}

bool holds_video(const fs::path& file) try {
  return av::read_packet(*av::open_input(file), *av::make_packet());
} catch (const av::Failure&) {
  return false;
}

int join_shards(const JoinRequest& request) try {
  if (request.parts.empty()) throw InputError("there are no shards to join");
  std::vector<Shard> shards;
  for (const fs::path& part : request.parts) {
    shards.push_back(survey(part));
    check_kinship(shards.back(), shards.front());
  }
  std::ranges::stable_sort(shards, {}, [](const Shard& shard) { return shard.label.record.shard; });
  check_complete(shards);
  check_output(request, shards.front().label.format);

  Label whole = shards.front().label;
  whole.record = {.source = whole.record.source, .first_frame = whole.record.first_frame, .frames = 0};
  for (const Shard& shard : shards) whole.record.frames += shard.label.record.frames;
  Muxer muxer(request.output, whole, request.audio);
  copy_frames(shards, muxer);
  muxer.finish();
  return whole.record.frames;
} catch (const av::Failure& failure) {
  throw av::write_error(request.output.string(), failure);
}

}  // namespace metaball
