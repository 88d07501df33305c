#include "render/renderer.h"

#include <deque>

#include "render/finish.h"
#include "render/pending_frame.h"
#include "render/plane/plane_painter.h"
#include "render/solid/solid_painter.h"

namespace metaball {
namespace {

/// The times that a frame shows: the middles of equal parts of the open shutter.
std::vector<double> moment_times(const Shot& shot, double time) {
  const int count = moment_count(shot.picture);
  const double open = shot.picture.motion_blur ? shot.picture.motion_blur->shutter / 360 * shot.frame_seconds : 0;
  std::vector<double> times(count);
  for (int moment = 0; moment < count; ++moment) times[moment] = time + open * ((moment + 0.5) / count - 0.5);
  return times;
}

}  // namespace

class Renderer::Frames {
 public:
  Frames(gl::Context& device, StageTimes& stage_times) : context(device), times(stage_times) {}

  void draw(const Shot& shot, double time, PendingFrame& frame) {
    const std::vector<double> moments = moment_times(shot, time);
    const int most_rows = Canvas::most_rows(shot.picture);
    std::optional<Pose> pose;
    frame.begin(shot);
    for (int top = 0; top < shot.picture.height; top += most_rows) {
      const Strip strip{top, std::min(most_rows, shot.picture.height - top)};
      frame.begin_strip(shot, strip);
      for (int moment = 0; moment < std::ssize(moments); ++moment) {
        if (!pose || moments.size() > 1) take_pose(shot, moments[moment], pose);
        draw_moment(shot, strip, moment, *pose);
      }
      frame.end_strip();
    }
  }

  void check_shaders(const Stage& stage) { stage.camera ? solid_.check_shaders(stage) : plane_.check_shaders(stage); }

  gl::Context& context;
  StageTimes& times;
  std::deque<std::unique_ptr<PendingFrame>> submitted;
  std::vector<std::unique_ptr<PendingFrame>> spare;

 private:
  void take_pose(const Shot& shot, double time, std::optional<Pose>& pose) {
    {
      const StageTimes::Timer timer(times, "pose");
      pose.reset();
      pose = shot.pose_at(time);
    }
    if (pose->stage.camera) solid_.load(*pose, shot);
  }

  void draw_moment(const Shot& shot, Strip strip, int moment, const Pose& pose) {
    if (pose.stage.camera || pose.stage.layers.size() > 1) canvas_.bind(shot.picture, strip);
    const BlockList blocks = pose.stage.camera ? solid_.paint(strip) : BlockList{};
    if (moment_count(shot.picture) > 1) exposure_.bind(shot.picture, strip, 2);
    if (!pose.stage.camera) return plane_.paint(shot, strip, moment, pose);
    run_frame_pass(programs_, to_frame(shot, strip, {moment, 1}, pose.stage),
                   {0, strip.top, shot.picture.width, strip.rows}, blocks);
  }

  Programs programs_{times};
  Canvas canvas_;
  Canvas exposure_;
  PlanePainter plane_{programs_, times};
  SolidPainter solid_{programs_, times, SolidPainter::submission_for(context)};
};

Renderer::Renderer(gl::Context& context, StageTimes& times) : frames_(std::make_unique<Frames>(context, times)) {}

Renderer::~Renderer() = default;

void Renderer::submit(const Shot& shot, double time) {
  auto& spare = frames_->spare;
  if (spare.empty()) spare.push_back(std::make_unique<PendingFrame>(frames_->context, frames_->times));
  frames_->draw(shot, time, *spare.back());
  frames_->submitted.push_back(std::move(spare.back()));
  spare.pop_back();
}

Image Renderer::collect() {
  frames_->spare.push_back(std::move(frames_->submitted.front()));
  frames_->submitted.pop_front();
  return frames_->spare.back()->finish();
}

void Renderer::discard() { frames_->submitted.clear(); }

int Renderer::frames_in_flight() const { return frames_->context.software() ? 1 : 3; }

void Renderer::check_shaders(const Stage& stage) { frames_->check_shaders(stage); }

}  // namespace metaball
