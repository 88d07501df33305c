#include "output/webp.h"

#include <cmath>
#include <cstdio>

#include "core/parallel.h"
#include "output/closing_record.h"
#include "output/encoded.h"

// The layout is that of RFC 9649, section 2.7.

namespace metaball {
namespace {

constexpr std::size_t chunk_header_size = 8;
constexpr std::size_t file_header_size = 12;
constexpr std::size_t features_size = 10;

void put(Bytes& bytes, std::uint64_t value, int size) { append_integer(bytes, value, size, std::endian::little); }

void put_size(Bytes& bytes, const Clip& clip) {
  put(bytes, clip.width - 1, 3);
  put(bytes, clip.height - 1, 3);
}

Bytes file_header(const Clip& clip, std::uint64_t file_size) {
  constexpr int animated = 0x02;
  constexpr int has_alpha = 0x10;
  Bytes bytes;
  append(bytes, "RIFF");
  put(bytes, file_size - chunk_header_size, 4);
  append(bytes, "WEBPVP8X");
  put(bytes, features_size, 4);
  put(bytes, animated | (clip.alpha ? has_alpha : 0), 4);
  put_size(bytes, clip);
  append(bytes, "ANIM");
  put(bytes, 6, 4);
  put(bytes, 0, 6);  // A transparent canvas, and no end to the loop.
  return bytes;
}

/// A still's chunks, without the headers that only a whole file has.
ByteView picture_chunks(ByteView still) {
  const ByteView chunks = still.subspan(file_header_size);
  return text_of(chunks).starts_with("VP8X") ? chunks.subspan(chunk_header_size + features_size) : chunks;
}

}  // namespace

WebpSink::WebpSink(OutputPlan plan, Provenance record)
    : plan_(std::move(plan)), record_(std::move(record)), file_(plan_.output.path(), StagedFile::Access::Random) {
  file_.write(file_header(plan_.clip, 0));
}

void WebpSink::write(int /*frame*/, const Image& image) {
  stills_.push_back(std::async(std::launch::async, [this, image] { return encode_still(plan_, image); }));
  if (std::ssize(stills_) > core_count()) write_oldest();
}

void WebpSink::write_oldest() {
  constexpr std::size_t frame_header_size = 16;
  constexpr int replace_canvas = 0x02;
  const Bytes still = stills_.front().get();
  stills_.pop_front();
  const ByteView picture = picture_chunks(still);
  const auto milliseconds = [&](int frames) { return std::llround(frames * 1000.0 / plan_.clip.rate.value()); };

  Bytes header;
  append(header, "ANMF");
  put(header, frame_header_size + picture.size(), 4);
  put(header, 0, 6);  // At the top left.
  put_size(header, plan_.clip);
  put(header, milliseconds(frames_written_ + 1) - milliseconds(frames_written_), 3);
  put(header, replace_canvas, 1);
  file_.write(header);
  file_.write(picture);
  ++frames_written_;
  if (file_.seek(0, SEEK_CUR) + closing_record_reach >= UINT32_MAX)
    throw WriteError("can't write {}: a WebP file holds at most 4 GiB; use .webm", plan_.output.text());
}

void WebpSink::finish() {
  while (!stills_.empty()) write_oldest();
  file_.write(closing_record(Format::Webp, record_));
  const std::int64_t size = file_.seek(0, SEEK_CUR);
  file_.seek(0, SEEK_SET);
  file_.write(file_header(plan_.clip, size));
  file_.commit();
}

}  // namespace metaball
