#include "output/sink.h"

#include <algorithm>

#include "output/encoded.h"
#include "output/exr.h"
#include "output/png.h"
#include "output/staged_file.h"
#include "output/webp.h"

namespace metaball {
namespace {

Bytes encode_exr(OutputPlan plan, const Image& image) {
  const auto zip = std::ranges::find(plan.settings, EncoderSettings::value_type("compression", "zip16"));
  if (zip == plan.settings.end()) return encode_still(plan, image);
  zip->second = "none";
  return zip_exr(encode_still(plan, image));
}

/// A still or a sequence.
class ImageSink : public Sink {
 public:
  ImageSink(OutputPlan plan, const Provenance& record) : plan_(std::move(plan)), source_(record.source) {
    // Fails now, not after the first frame. A pipe is left alone: its reader would take this for an empty image.
    const std::filesystem::path first = plan_.output.path(record.first_frame);
    if (std::error_code unknown; !std::filesystem::is_other(first, unknown)) const StagedFile trial(first);
  }

  bool concurrent() const override { return true; }

  void write(int frame, const Image& image) override {
    const std::string record = to_text(frame_provenance(source_, frame));
    write_file(plan_.output.path(frame), plan_.format == Format::Png
                                             ? encode_png(image, {{provenance_key, record}})
                                             : with_exr_text(encode_exr(plan_, image), provenance_key, record));
  }

  void finish() override {}

 private:
  OutputPlan plan_;
  std::string source_;
};

/// Uncompressed frames: bare, or with YUV4MPEG2's headers.
class RawSink : public Sink {
 public:
  explicit RawSink(const OutputPlan& plan) : file_(plan.output.path()), y4m_(plan.format == Format::Y4m) {
    const Clip& clip = plan.clip;
    if (y4m_)
      file_.write(fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C{} XCOLORRANGE=LIMITED\n", clip.width, clip.height,
                              clip.rate.numerator, clip.rate.denominator,
                              plan.pixels.bits == 8 ? "420jpeg" : "420p10"));
  }

  void write(int /*frame*/, const Image& image) override {
    if (y4m_) file_.write("FRAME\n");
    for (std::size_t plane = 0; plane < image.planes().size(); ++plane) write_plane(image, plane);
  }

  void finish() override { file_.commit(); }

 private:
  void write_plane(const Image& image, std::size_t index) {
    constexpr std::size_t batch_bytes = 256 << 10;
    const Plane& plane = image.planes()[index];
    if (plane.stride == plane.row_bytes) return file_.write(ByteView(image.row(0, index), plane.stride * plane.rows));
    for (int row = 0; row < plane.rows;) {
      batch_.clear();
      while (row < plane.rows && batch_.size() < batch_bytes)
        append(batch_, ByteView(image.row(row++, index), plane.row_bytes));
      file_.write(batch_);
    }
  }

  StagedFile file_;
  bool y4m_;
  Bytes batch_;
};

}  // namespace

std::unique_ptr<Sink> open_sink(const OutputPlan& plan, const Provenance& record) {
  if (plan.format == Format::Webp) return std::make_unique<WebpSink>(plan, record);
  switch (traits(plan.format).kind) {
    case FormatKind::Image: return std::make_unique<ImageSink>(plan, record);
    case FormatKind::Raw: return std::make_unique<RawSink>(plan);
    default: return open_movie_sink(plan, record);
  }
}

}  // namespace metaball
