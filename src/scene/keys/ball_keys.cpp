// The keys of balls and their orbits.

#include <utility>

#include "core/interrupt.h"
#include "scene/ball.h"
#include "scene/keys/tables.h"

namespace metaball {
namespace {

const Table<Orbit>& orbit_table() {
  constexpr auto per_copy = [](const Shape& shape, Range range = {}) {
    return vector(shape, range).only(Varies::OverCopies);
  };
  static const Table<Orbit> table{
      {"orbit", "An offset of `(rx * cos(ax), ry * sin(ay), rz * sin(az))`, where `a = speed * t + radians(phase)`."},
      {
          key("radius", &Orbit::radius, vector(shapes::radii), "One number makes a circle in the x-y plane.")
              .required(),
          key("period", &Orbit::period, per_copy(shapes::per_axis, {.nonzero = true}),
              "Seconds for one turn; negative runs clockwise. With neither this nor `speed` it stands still."),
          key("speed", &Orbit::speed, per_copy(shapes::per_axis), "Radians a second.").not_with("period"),
          key("phase", &Orbit::phase, per_copy(shapes::per_axis), "The angle at time 0, in degrees.").by_default("0"),
          key("tilt", &Orbit::tilt, per_copy(shapes::rotation), "Turns the whole orbit, as `rotation` turns a ball.")
              .by_default("0"),
      }};
  return table;
}

template <class Member>
Key<Entry> ball_key(std::string_view name, Value Entry::*value, Member Ball::*member, const Quantity& what,
                    std::string_view help) {
  return key(name, value, what, help).by_default(constant_to_json(widen(Ball{}.*member), what));
}

Codec<Entry> count() {
  constexpr Quantity copies = integer({0, limits::balls}).only(Varies::OverCopies);
  return custom<Entry>(type_of(copies), [=](const Input& in, Entry& entry) {
    if (!has_form(in.json)) {
      entry.count = narrow<std::uint32_t>(read_constant(in, copies));
      return;
    }
    entry.varied_count = read_value(in, copies);
    entry.count = static_cast<std::uint32_t>(in.reading.animation.values.largest(entry.varied_count));
    in.reading.animation.counts_vary = true;
  });
}

const Table<Entry>& ball_table() {
  static const Table<Entry> table{
      {.name = "ball", .help = "One ball, or with `count` a swarm of them.", .has_copies = true},
      {
          ball_key("position", &Entry::position, &Ball::position, vector(shapes::point),
                   "The centre. The y axis points up."),
          ball_key("radius", &Entry::radius, &Ball::radius, number(at_least_zero),
                   "What a lone ball shows at the default threshold. 0 switches it off."),
          ball_key("strength", &Entry::strength, &Ball::strength, number(),
                   "Multiplies its field. Negative values carve."),
          ball_key("color", &Entry::color, &Ball::color, color(),
                   "Blends with the colours of the balls that it merges with."),
          key("orbit", &Entry::orbits, orbits(), "Offsets that are added to `position`."),
          ball_key("extent", &Entry::extent, &Ball::extent, vector(shapes::point, at_least_zero),
                   "Half-sizes of a box that distance is measured to, for capsules, slabs and rounded boxes."),
          ball_key("scale", &Entry::scale, &Ball::scale, vector(shapes::scale, above_zero),
                   "Stretches it along its own axes, for ellipsoids."),
          key("rotation", &Entry::rotation, vector(shapes::rotation),
              "Degrees counter-clockwise; in 3D, about x, then y, then z.")
              .by_default("0"),
          key("children", &Entry::children, balls(),
              "Balls that follow this one's position and rotation, and inherit nothing else."),
          key("count", count(),
              "Makes this many balls from the entry. Only a child's varies, over its parent's copies.")
              .by_default("1"),
          key("seed", &Entry::seed, integer().fixed(), "Changes the entry's random choices.")
              .by_default_in_words("its place"),
      }};
  return table;
}

void refuse_too_many(const Input& in) {
  if (!std::exchange(in.reading.too_many_balls, true))
    in.fail("this takes the scene past the limit of {} balls, with every copy and child; lower a \"count\"",
            number_text(limits::balls));
}

void read_entries(const Input& in, Run& list) {
  static const Type ball = object_type(ball_table);
  Animation& animation = in.reading.animation;
  if (animation.entries.size() + in.json.size() > limits::balls) return refuse_too_many(in);
  list = {static_cast<std::uint32_t>(animation.entries.size()), 0};
  animation.entries.resize(list.first + in.json.size());

  std::size_t before = 0;  // Balls in the earlier layers.
  if (!in.in_ball)
    for (const Run layer : animation.layers) before += animation.ball_count(layer);
  std::uint32_t number = 0;
  std::uint32_t offset = 0;
  for (const Json item : in.json) {
    stop_if_interrupted();
    const std::uint64_t place = in.place + number++;
    const Input at{.reading = in.reading, .json = item, .place = hash(place, hash("children")), .in_ball = true};
    Entry entry{.offset = offset, .seed = place};
    if (at.expect(ball)) ball_table().read(at, entry);
    if (entry.varied_count && !in.in_ball)
      at.member("count").fail(R"(only the count of a ball in "children" can vary, over its parent's copies)");
    entry.family += animation.ball_count(entry.children);
    if (before + entry.end() > limits::balls) {
      refuse_too_many(at.member("count"));
      entry.count = 0;
    }
    offset = entry.end();
    // Every copy of the parent would have to step over an entry that makes nothing.
    if (entry.count > 0) animation.entries[list.first + list.size++] = entry;
  }
}

}  // namespace

Codec<Run> balls() {
  Type type = list_of(object_type(ball_table));
  type.text = "a list of balls";
  return custom<Run>(type, [type](const Input& in, Run& list) {
    if (in.expect(type)) read_entries(in, list);
  });
}

Codec<Run> orbits() {
  const Type one = object_type(orbit_table);
  const Type many = list_of(one, 0, 64);
  const Type type = either({one, many});
  return custom<Run>(type, [=](const Input& in, Run& run) {
    std::vector<Orbit>& all = in.reading.animation.orbits;
    run = {static_cast<std::uint32_t>(all.size()), 0};
    // A lone orbit counts as item 0, so that adding a second leaves its random values alone.
    const auto add = [&](Json json) {
      const Input at = in.child(json, run.size);
      Orbit orbit{.node = json.index()};
      if (at.expect(one)) orbit_table().read(at, orbit);
      all.push_back(orbit);
      ++run.size;
    };
    if (in.json.is(JsonKind::Object))
      add(in.json);
    else if (in.expect(type) && in.expect(many))
      for (const Json item : in.json) add(item);
  });
}

}  // namespace metaball
