#include "render/plane/plane_painter.h"

#include <deque>
#include <future>

#include "core/arithmetic.h"
#include "core/parallel.h"

namespace metaball {
namespace {

constexpr std::size_t most_held_moments = 16;
constexpr std::size_t most_held_balls = 200'000;
constexpr std::size_t most_tests_per_area = 50'000;  // Of a ball against a root tile.
constexpr int most_planning_threads = 8;             // Each can hold a whole plan in memory.

ShaderInputs from_canvas(bool from) { return {{{"FROM_CANVAS", from}}}; }

ShaderInputs with_balls(bool near, bool crowds) { return {{{"NEAR_BALLS", near}, {"CROWDS", crowds}}}; }

/// Cuts an area into pieces that are each worth a thread's while.
void cut_up(Area area, std::size_t balls, int root_size, std::deque<Area>& pieces) {
  const int roots = divide_up(area.width, root_size) * divide_up(area.height, root_size);
  if (roots == 1 || roots * balls <= most_tests_per_area) return pieces.push_back(area);
  for (const Area half : halves_of(area)) cut_up(half, balls, root_size, pieces);
}

}  // namespace

void PlanePainter::paint(const Shot& shot, Strip strip, int moment, const Pose& pose) {
  const auto prepare = [&](std::size_t layer) {
    const StageTimes::Timer timer(times_, "place");
    return prepare_layer(shot, pose, layer);
  };
  const auto outline = [&](std::size_t layer) {
    return outliner_.prepare(shot.picture, strip, pose, layer, [&](const Shot& edge, const Pose& alone, auto route) {
      draw(std::array{prepare_layer(edge, alone, 0)}, from_canvas(false) + route, edge.picture,
           {0, edge.picture.height});
    });
  };
  const std::size_t top = pose.stage.layers.size() - 1;
  const auto draw_held = [&](int end, const ShaderInputs& more) {
    const int count = static_cast<int>(held_.size());
    draw(held_, more + from_canvas(top > 0) + to_frame(shot, strip, {end - count, count}, pose.stage), shot.picture,
         strip);
    held_.clear();
  };

  if (moment == 0) held_.clear();
  if (top > 0) painted_.clear(shot.picture, strip);
  for (std::size_t layer = 0; layer < top; ++layer)
    draw(std::array{prepare(layer)}, outline(layer) + from_canvas(layer > 0) + to_canvas(shot, strip), shot.picture,
         strip);
  PlaneLayer layer = prepare(top);
  const bool outlined = has_outline(pose.stage.layers[top].look);
  if (!held_.empty() && (outlined || !can_join_held(layer))) draw_held(moment, {});
  held_.push_back(std::move(layer));

  // The canvas, an outline and a user's uniforms last only as long as this moment.
  const bool can_wait = top == 0 && !outlined && !held_.back().look_inputs.user_look &&
                        held_.size() < most_held_moments &&
                        held_.size() * held_.back().balls.footprints.size() < most_held_balls;
  if (!can_wait || moment + 1 == moment_count(shot.picture)) draw_held(moment + 1, outline(top));
}

bool PlanePainter::can_join_held(const PlaneLayer& layer) const {
  return layer.field_inputs == held_.front().field_inputs && layer.look_inputs == held_.front().look_inputs;
}

void PlanePainter::draw(std::span<const PlaneLayer> moments, const ShaderInputs& route, const Picture& picture,
                        Strip strip) {
  std::size_t balls = 0;
  std::vector<glm::vec4> joined;
  for (const PlaneLayer& layer : moments) {
    balls += layer.balls.footprints.size();
    if (moments.size() > 1) joined.insert(joined.end(), layer.balls.texels.begin(), layer.balls.texels.end());
  }
  balls_.upload(moments.size() > 1 ? joined : moments.front().balls.texels);

  const int root_size = root_tile_size(picture, balls);
  std::deque<Area> areas;
  cut_up({0, strip.top, picture.width, strip.rows}, balls, root_size, areas);

  // Other threads plan the next areas while this one draws.
  std::deque<std::pair<Area, std::future<std::optional<TilePlan>>>> planning;
  const std::size_t ahead = std::min(core_count(), most_planning_threads);
  const auto plan_ahead = [&] {
    for (; !areas.empty() && planning.size() < ahead; areas.pop_front()) {
      const auto policy = areas.size() == 1 && planning.empty() ? std::launch::deferred : std::launch::async;
      planning.emplace_back(areas.front(), std::async(policy, [&, area = areas.front()] {
                              const StageTimes::Timer timer(times_, "plan");
                              return plan_tiles(moments, area, root_size);
                            }));
    }
  };
  for (plan_ahead(); !planning.empty();) {
    const Area area = planning.front().first;
    std::optional<TilePlan> plan = planning.front().second.get();
    planning.pop_front();
    if (!plan)
      for (const Area half : halves_of(area)) areas.push_front(half);
    plan_ahead();
    if (plan) run(*plan, moments.front(), route, area);
  }
}

void PlanePainter::run(TilePlan& plan, const PlaneLayer& layer, const ShaderInputs& route, Area area) {
  const ShaderInputs field =
      layer.field_inputs + ShaderInputs{{}, {{"u_area", glm::ivec4(area.left, area.top, area.width, area.height)}}};
  lists_.upload(plan.lists);
  nodes_.reserve(plan.far_tasks.size() * TilePlan::far_channel_bytes * layer.balls.kinds.channels());
  crowds_.reserve(plan.crowd_tasks.size() * TilePlan::crowd_task_bytes);
  balls_.bind_texels(3, gl::Texel::Float4);
  lists_.bind_texels(4, gl::Texel::Int4);
  nodes_.bind_texels(5, gl::Texel::Float4);
  crowds_.bind_texels(7, gl::Texel::Float4);

  if (!plan.far_tasks.empty()) sum_far_tiles(plan, field);

  const StageTimes::Timer timer(times_, "shade");
  const int crowd_tasks = static_cast<int>(plan.crowd_tasks.size());
  if (crowd_tasks > 0) {
    crowd_tasks_.upload(plan.crowd_tasks);
    crowd_tasks_.bind_texels(6, gl::Texel::Int4);
    crowds_.bind_storage(4);
    const Defines& look = layer.look_inputs.defines;
    const ShaderInputs crowd{{*look.find("ANTIALIAS")}, {{"u_tasks", glm::ivec2(0, crowd_tasks)}}};
    programs_.get("plane/crowd.comp", field + crowd).run(divide_up(crowd_tasks, 8));
  }
  blocks_.upload(plan.blocks);
  blocks_.bind_texels(6, gl::Texel::Int4);
  const bool skips_clear = route.defines.at("TO_CANVAS") && !route.defines.at("OUTLINE");
  if (route.defines.at("FROM_CANVAS")) painted_.flag(plan.block_order, area);
  if (route.defines.at("TO_CANVAS"))
    painted_.add(std::span(plan.block_order).subspan(skips_clear ? plan.clear_blocks : 0), area);
  block_order_.upload(plan.block_order);
  block_order_.bind_texels(0, gl::Texel::Int4);
  if (!skips_clear) run_frame_pass(programs_, route, area, BlockList{0, plan.clear_blocks});
  const ShaderInputs inputs = layer.look_inputs + field + route;
  const int first_near = plan.clear_blocks + plan.far_blocks;
  run_frame_pass(programs_, inputs + with_balls(false, false), area, BlockList{plan.clear_blocks, first_near});
  run_frame_pass(programs_, inputs + with_balls(true, crowd_tasks > 0), area,
                 BlockList{first_near, static_cast<int>(plan.block_order.size())});
  gl::flush();
}

void PlanePainter::sum_far_tiles(const TilePlan& plan, const ShaderInputs& field) {
  const StageTimes::Timer timer(times_, "far field");
  far_tasks_.upload(plan.far_tasks);
  far_tasks_.bind_texels(6, gl::Texel::Int4);
  nodes_.bind_storage(4);
  const gl::Program& program = programs_.get("plane/far_field.comp", field);
  int begin = 0;
  for (const int end : plan.wave_ends) {
    program.set({{"u_tasks", glm::ivec2(begin, end)}});
    program.run(divide_up(end - std::exchange(begin, end), 32));
  }
}

void PlanePainter::check_shaders(const Stage& stage) {
  const Shot shot;
  const Pose pose{0, 0, stage, std::vector<std::vector<Ball>>(stage.layers.size())};
  for (std::size_t index = 0; index < stage.layers.size(); ++index) {
    if (stage.layers[index].look.type != LookType::Shader) continue;
    const PlaneLayer layer = prepare_layer(shot, pose, index);
    programs_.get("frame.comp", layer.look_inputs + layer.field_inputs + from_canvas(false) + with_balls(true, false) +
                                    to_frame(shot, {0, 32}, {}, stage));
  }
}

}  // namespace metaball
