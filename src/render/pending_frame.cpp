#include "render/pending_frame.h"

#include <array>
#include <utility>

#include "render/finish.h"

namespace metaball {
namespace {

std::size_t byte_count(const std::vector<Plane>& planes) {
  return planes.back().offset + planes.back().stride * planes.back().rows;
}

}  // namespace

void PendingFrame::begin(const Shot& shot) {
  fence_.reset();
  image_.emplace(shot.format, shot.picture.width, shot.picture.height);
  loop_guard_.upload(std::array{0U});
  loop_guard_.bind_storage(0);
}

void PendingFrame::begin_strip(const Shot& shot, Strip strip) {
  if (fence_) fetch_strip();
  strip_ = strip;
  planes_ = strip_planes(shot, strip);
  bytes_.reserve(byte_count(planes_));
  bytes_.bind_storage(3);
}

void PendingFrame::end_strip() {
  if (!context_.software()) staging_.copy_from(bytes_, byte_count(planes_));
  fence_.emplace();
}

void PendingFrame::fetch_strip() {
  {
    const StageTimes::Timer timer(times_, "wait for device");
    fence_->wait();
  }
  const StageTimes::Timer timer(times_, "readback");
  const std::vector<Plane> above = plane_layout(image_->format(), image_->width(), strip_.top);
  const std::vector<Plane> wanted = plane_layout(image_->format(), image_->width(), strip_.rows);
  for (std::size_t plane = 0; plane < planes_.size(); ++plane)
    (context_.software() ? bytes_ : staging_)
        .read(planes_[plane].offset, wanted[plane].stride * wanted[plane].rows, image_->row(above[plane].rows, plane));
}

Image PendingFrame::finish() {
  fetch_strip();
  context_.check();
  // Only software has the cap, and a read from a GPU's own memory would wait for all the frames behind this one.
  unsigned loops_were_cut = 0;
  if (context_.software()) loop_guard_.read(0, sizeof loops_were_cut, &loops_were_cut);
  if (loops_were_cut)
    throw DeviceError(
        "the driver cut a shader's loops short, so the picture would be wrong; on the software device, keep a shader "
        "look's loops under 3,500 trips for each pixel");
  return *std::exchange(image_, std::nullopt);
}

}  // namespace metaball
