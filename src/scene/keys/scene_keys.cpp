// The keys of the scene itself, and of its layers.

#include <numeric>

#include "core/parse_number.h"
#include "scene/keys/tables.h"

namespace metaball {
namespace {

constexpr Range fps_range{0.001, 10'000};

Rate lowest_terms(int numerator, int denominator) {
  const int divisor = std::gcd(numerator, denominator);
  return {numerator / divisor, denominator / divisor};
}

/// The ratio with the smallest denominator that matches.
Rate rate_of(double fps) {
  if (fps == 23.976 || fps == 29.97 || fps == 59.94) return {static_cast<int>(std::lround(fps)) * 1000, 1001};
  int denominator = 1;
  while (denominator < 100'000 && std::abs(std::remainder(fps * denominator, 1)) > 1e-7) ++denominator;
  return lowest_terms(static_cast<int>(std::lround(fps * denominator)), denominator);
}

std::optional<Rate> parse_ratio(std::string_view text) {
  const std::size_t slash = text.find('/');
  const int numerator = parse_number<int>(text.substr(0, slash)).value_or(0);
  const int denominator = parse_number<int>(text.substr(slash + 1)).value_or(0);
  if (slash == std::string_view::npos || numerator <= 0 || denominator <= 0) return std::nullopt;
  const Rate rate = lowest_terms(numerator, denominator);
  return rate.value() >= fps_range.min && rate.value() <= fps_range.max ? std::optional(rate) : std::nullopt;
}

Codec<Rate> fps() {
  const Type ratio{.kind = Type::Kind::Text, .text = "a ratio such as \"30000/1001\"", .pattern = "^[0-9]+/[0-9]+$"};
  const Type type = either({type_of(number(fps_range).fixed()), ratio});
  Codec<Rate> codec = custom<Rate>(type, [type](const Input& in, Rate& rate) {
    if (in.json.is(JsonKind::Number))
      rate = rate_of(read_constant(in, number(fps_range)).x);
    else if (const std::optional<Rate> parsed = parse_ratio(in.json.string()))
      rate = *parsed;
    else
      in.fail_as_not(type);
  });
  codec.to_json = [](const Rate& rate) { return number_text(rate.value()); };
  return codec;
}

Codec<std::optional<double>> duration() {
  constexpr Quantity seconds = number(above_zero).fixed();
  const Type type = either({type_of(seconds), words({"loop"})});
  auto codec = custom<std::optional<double>>(type, [=](const Input& in, std::optional<double>& target) {
    if (in.json.is(JsonKind::Number))
      target = read_constant(in, seconds).x;
    else if (in.json.string() == "loop")
      target.reset();
    else
      in.fail_as_not(type);
  });
  codec.to_json = [](const std::optional<double>& value) { return number_text(*value); };
  return codec;
}

const Table<Clip>& clip_table() {
  static const Table<Clip> table{
      {},
      {
          key("version", &Clip::version, integer({1, 1}).fixed(), "The version of the format."),
          key("$schema", &Clip::schema, text(), "For editors. The renderer ignores it."),
          key("description", &Clip::description, text(), "For people. The renderer ignores it."),
          key("fps", &Clip::fps, fps(), "Frames a second. 23.976, 29.97 and 59.94 mean the /1001 rates."),
          key("duration", &Clip::duration, duration(),
              "Seconds, or the shortest time after which every motion repeats."),
          key("loop", &Clip::loop, flag(), "Stretches each motion to a whole number of cycles in `duration`."),
          key("seed", &Clip::seed, integer().fixed(), "Changes every random choice in the scene."),
      }};
  return table;
}

Codec<Picture> size() {
  constexpr Quantity side = integer({1, limits::pixels}).fixed();
  const Type type =
      tuple(fmt::format("[width, height], each {}", describe(side.range)), {type_of(side), type_of(side)});
  Codec<Picture> codec = custom<Picture>(type, [=](const Input& in, Picture& picture) {
    if (!in.expect(type)) return;
    picture.width = narrow<int>(read_constant(in.item(0), side));
    picture.height = narrow<int>(read_constant(in.item(1), side));
  });
  codec.to_json = [](const Picture& picture) { return fmt::format("[{}, {}]", picture.width, picture.height); };
  return codec;
}

const Table<Background>& gradient_table() {
  static const Table<Background> table{
      {.name = "background", .help = "A linear gradient, as in CSS.", .shorthand = "gradient"},
      {
          key("gradient", &Background::colors, list(quantity<Color>(color().fixed()), 1, 64, "colours"),
              "Evenly spaced.")
              .required(),
          key("angle", &Background::angle, number().fixed(),
              "Degrees clockwise from upwards; 180 runs from top to bottom."),
      }};
  return table;
}

Codec<Background> background() {
  constexpr Quantity plain = color().fixed();
  const Type type = either({type_of(plain), object_type(gradient_table)});
  Codec<Background> codec = custom<Background>(type, [=](const Input& in, Background& target) {
    if (std::ranges::any_of(form_tables(), [&](const TableInfo& form) { return in.json.find(form.name).has_value(); }))
      in.fail(R"(the background can't vary; draw a first layer whose look is a "ramp" with one stop, and vary that)");
    else if (in.json.is(JsonKind::Object))
      gradient_table().read(in, target);
    else if (in.json.size() > 0 && in.json.at(0).is(JsonKind::String))
      in.fail(R"(a gradient is written {{"gradient": [colours]}})");
    else
      target.colors = {read_constant(in, plain)};
  });
  codec.to_json = [=](const Background& value) { return constant_to_json(value.colors.front(), plain); };
  return codec;
}

const Table<MotionBlur>& motion_blur_table() {
  static const Table<MotionBlur> table{
      {"motion_blur", "Averages moments around each frame's time, in linear light."},
      {
          key("shutter", &MotionBlur::shutter, number({0, 3600}).fixed(), "Degrees; 360 is the time of a whole frame."),
          key("samples", &MotionBlur::samples, integer({1, 256}).fixed(), "The number of moments."),
      }};
  return table;
}

const Table<Picture>& picture_table() {
  static const Table<Picture> table{
      {},
      {
          key("size", size(), "Pixels."),
          key("background", &Picture::background, background(), "A colour, such as `\"transparent\"`, or a gradient."),
          key("antialias", &Picture::antialias, flag(), "Smooths outlines, steps and silhouettes."),
          key("motion_blur", &Picture::motion_blur, switchable(object(motion_blur_table)), "Blurs what moves."),
          key("dither", &Picture::dither, flag(), "Adds repeatable noise before rounding, to hide banding."),
      }};
  return table;
}

const Table<View>& view_table() {
  static const Table<View> table{
      {"view", "The part of the plane that a 2D scene shows."},
      {
          key("center", &View::center, vector(shapes::pair), "The point at the centre of the picture."),
          key("height", &View::height, number(above_zero), "The picture's height, in scene units."),
      }};
  return table;
}

const Table<Style>& layer_table() {
  static const Codec<Run> entries = balls();
  constexpr auto read_balls = [](const Input& in, Style& /*style*/) {
    Run list;
    entries.read(in, list);
    in.reading.animation.layers.back() = list;
  };
  static const Table<Style> table{
      {"layer",
       "Balls merge only within a layer. In 2D later layers are drawn over earlier ones; in 3D depth decides."},
      {
          key("field", &Style::field, field(), "How the balls add up."),
          key("look", &Style::look, look(), "What the field is drawn as.")
              .by_default_in_words(R"(`"flat"`, or in 3D `"surface"`)"),
          key("balls", custom<Style>(entries.type, read_balls), "The balls."),
      }};
  return table;
}

/// The first layer counts as the scene itself, so that moving a scene's balls into `layers` keeps their random values.
Input begin_layer(const Input& in, Style& style) {
  std::vector<Run>& layers = in.reading.animation.layers;
  const std::uint64_t place = layers.empty() ? 0 : hash(layers.size(), hash("layers"));
  layers.emplace_back();
  style.look = default_look(in.reading.solid);
  return {in.reading, in.json, place, place};
}

void check_layer(const Input& in, const Style& style) {
  if (style.field.bands > 0 && style.look.contours)
    in.member("look")
        .member("contours")
        .fail(
            R"(a field with "bands" is level between its steps, so it has no contours; use the look's "steps" instead of "bands")");
}

const Table<Stage>& stage_table() {
  static const Table<Stage> table = [] {
    Codec<Style> layer = object(layer_table);
    layer.read = [read = layer.read](const Input& in, Style& style) {
      Animator<Style> animator = read(begin_layer(in, style), style);
      check_layer(in, style);
      return animator;
    };
    std::vector<Key<Stage>> keys = solid_stage_keys();
    keys.insert(keys.begin(),
                key("view", &Stage::view, object(view_table), "What the picture shows.").only_in(Space::Plane));
    keys.push_back(
        key("layers", &Stage::layers, list(layer, 1, 1024, "layers"), "Instead of one `field`, `look` and `balls`."));
    return Table<Stage>({}, std::move(keys));
  }();
  return table;
}

}  // namespace

const TableInfo& scene_keys() {
  static const TableInfo all = [] {
    TableInfo scene{"scene", "The object that a scene file holds."};
    for (const auto* keys : {&clip_table().keys, &picture_table().keys, &stage_table().keys, &layer_table().keys})
      scene.keys.insert(scene.keys.end(), keys->begin(), keys->end());
    for (KeyInfo& row : scene.keys)
      if (layer_table().find(row.name)) row.excluded_by = "layers";
    return scene;
  }();
  return all;
}

void read_scene(const Input& in, Clip& clip, Picture& picture) {
  // The rest of a newer file would only give false alarms.
  if (const Input version = in.member("version");
      version.json.is(JsonKind::Number) && version.json.number() > clip.version)
    return version.fail(
        "this scene is version {} of the format, and this metaball reads only version {}; get a newer one",
        number_text(version.json.number()), clip.version);

  Animation& animation = in.reading.animation;
  in.reading.solid = in.json.find("camera").has_value();
  check_keys(in, scene_keys());
  clip_table().read_members(in, clip);
  picture_table().read_members(in, picture);
  animation.seed = clip.seed;
  animation.animate_stage = stage_table().read_members(in, animation.stage);

  const bool layered = !animation.stage.layers.empty();
  Style style;
  const Animator<Style> animate_style = layer_table().read_members(layered ? in : begin_layer(in, style), style);
  if (layered) return;
  check_layer(in, style);
  animation.stage.layers.push_back(std::move(style));
  const auto only_layer = [](Stage& stage) -> Style& { return stage.layers.front(); };
  animation.animate_stage = chain(animation.animate_stage, lift<Stage>(animate_style, only_layer));
}

}  // namespace metaball
