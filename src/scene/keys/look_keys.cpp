// The keys of a layer's field, and of its look apart from the 3D ones.

#include "scene/json/syntax.h"
#include "scene/keys/tables.h"

namespace metaball {
namespace {

constexpr Color glow_color{1, 0, 0, 1};

const Table<Field>& field_table() {
  static const Table<Field> table{
      {"field", "How a layer's balls add up. Each contributes `strength * k(distance / radius)`.", "kernel"},
      {
          key("kernel", &Field::kernel,
              choice<Kernel>({"inverse", "inverse_square", "gaussian", "quartic", "sextic", "wyvill"}),
              "The falloff `k`."),
          key("threshold", &Field::threshold, number(above_zero),
              "A point is inside where the field is at least this."),
          key("reach", &Field::reach, number({1.01, 100}).fixed(), "A ball's contribution ends at `reach * radius`.")
              .only_for({"quartic", "sextic", "wyvill"}),
          key("blobbiness", &Field::blobbiness, number({0.01, 30}).fixed(), "Higher values keep the balls more apart.")
              .only_for({"gaussian"}),
          key("cutoff", &Field::cutoff, number(at_least_zero).fixed(), "A contribution smaller than this counts as 0.")
              .only_in(Space::Plane),
          key("bands", &Field::bands, integer({1, 1'000'000}).fixed(),
              "Each contribution's magnitude is rounded down to a multiple of `1 / bands`.")
              .by_default("")
              .only_in(Space::Plane),
      }};
  return table;
}

/// A length whose default is a share of the view's height.
template <class T, class Length>
Key<T> length_key(std::string_view name, std::optional<Length> T::*member, const Quantity& what, const Length& usual,
                  std::string_view help) {
  return key(name, member, optional(quantity<Length>(what)), help)
      .by_default_in_words(fmt::format("`{}` times the view's height", constant_to_json(widen(usual), what)));
}

const Table<Outline>& outline_table() {
  static const Table<Outline> table{
      {"outline", "A stroke of even width, centred on the edge."},
      {
          length_key("width", &Outline::width, number(at_least_zero), Outline::usual_width, "In scene units."),
          key("color", &Outline::color, color(), "The stroke's colour."),
      }};
  return table;
}

const Table<Contours>& contours_table() {
  static const Table<Contours> table{
      {.name = "contours", .help = "Iso-lines over a ramp. A number stands for `count`.", .shorthand = "count"},
      {
          key("count", &Contours::count, integer({1, 1000}), "The lines divide the ramp into this many equal parts.")
              .by_default_in_words("`steps`, or 10"),
          length_key("width", &Contours::width, number(at_least_zero), Contours::usual_width, "In scene units."),
          key("color", &Contours::color, color(), "The lines' colour."),
      }};
  return table;
}

const Table<Shadow>& shadow_table() {
  static const Table<Shadow> table{
      {"shadow", "The soft shadow under a liquid."},
      {
          length_key("offset", &Shadow::offset, vector(shapes::pair), Shadow::usual_offset, "In scene units."),
          length_key("blur", &Shadow::blur, number(at_least_zero), Shadow::usual_blur,
                     "The width of its soft edge, in scene units."),
          key("color", &Shadow::color, color(), "Its alpha sets how dark the shadow is."),
      }};
  return table;
}

Codec<std::optional<Color>> look_color() {
  const auto given = optional(quantity<Color>(color()));
  return {either({given.type, words({"balls"})}), [given](const Input& in, std::optional<Color>& target) {
            target.reset();
            return in.json.string() == "balls" ? nullptr : given.read(in, target);
          }};
}

Codec<Stop> stop() {
  const Codec<double> value = quantity<double>(number());
  const Codec<Color> tint = quantity<Color>(color());
  const Type type = tuple("[value, colour]", {value.type, tint.type});
  return {type,
          [=](const Input& in, Stop& target) -> Animator<Stop> {
            if (!in.expect(type)) return nullptr;
            Animator<Stop> animate_value = lift<Stop>(value.read(in.item(0), target.value), &Stop::value);
            return chain(std::move(animate_value), lift<Stop>(tint.read(in.item(1), target.color), &Stop::color));
          },
          [=](const Stop& shown) { return fmt::format("[{}, {}]", shown.value, tint.to_json(shown.color)); }};
}

Codec<std::vector<Stop>> stops() {
  auto codec = list(stop(), 1, 64, "[value, colour]");
  codec.read = [read = codec.read](const Input& in, std::vector<Stop>& target) -> Animator<std::vector<Stop>> {
    double highest = -limits::largest;
    for (const Json item : in.json) {
      if (item.size() == 0 || !item.at(0).is(JsonKind::Number)) continue;
      if (item.at(0).number() < highest)
        in.child(item, 0).fail("stops are out of order: {} comes after {}; sort them by value", item.at(0).number(),
                               highest);
      highest = item.at(0).number();
    }
    auto animator = read(in, target);
    if (!animator) return nullptr;
    // As in a CSS gradient, a stop that falls behind an earlier one is carried along by it.
    return [animator](std::vector<Stop>& varied, const Evaluate& evaluate) {
      animator(varied, evaluate);
      for (std::size_t i = 1; i < varied.size(); ++i) varied[i].value = std::max(varied[i].value, varied[i - 1].value);
    };
  };
  return codec;
}

void read_shader_file(const Input& in, Look& look) {
  const std::optional<NamedFile> file = read_named_file(in, 1);
  if (!file) return;
  look.file = file->path.string();
  look.source = without_bom(file->bytes);
  if (const auto fault = encoding_fault(look.source)) in.fail("{}: {}", look.file, fault->message);
}

/// The quantity that a uniform's first constant shows it to be.
Quantity uniform_quantity(Json json) {
  while (json.is(JsonKind::Object)) {
    std::optional<Json> inner;
    for (const Table<Form>& form : form_tables())
      if (const auto operands = json.find(form.name); operands && operands->size() > 0) inner = operands->at(0);
    if (inner && json.find("keys")) inner = inner->size() == 2 ? std::optional(inner->at(1)) : std::nullopt;
    if (!inner) return number();
    json = *inner;
  }
  if (json.is(JsonKind::String)) return color();
  if (!json.is(JsonKind::List)) return number();
  if (json.size() <= 2) return vector(shapes::pair);
  return vector(json.size() == 3 ? shapes::triple : shapes::quad);
}

Codec<std::vector<Uniform>> uniforms() {
  using Uniforms = std::vector<Uniform>;
  const Type type{.kind = Type::Kind::Map,
                  .text = "an object of up to 64 named values",
                  .parts = {either({type_of(number()), type_of(vector(shapes::pair)), type_of(vector(shapes::triple)),
                                    type_of(vector(shapes::quad)), type_of(color())})},
                  .most = 64,
                  .pattern = "^(?!gl_|GL_|.*__)[A-Za-z_][A-Za-z0-9_]{0,63}$"};
  return {
      type, [type](const Input& in, Uniforms& target) {
        Animator<Uniforms> animator;
        if (!in.expect(type)) return animator;
        for (const Json member : in.json) {
          const std::string name(member.key());
          const Input at = in.child(member, hash(name));
          if (!is_identifier(name) || name.size() > 64 || name.find("__") != std::string::npos ||
              name.starts_with("gl_") || name.starts_with("GL_"))
            at.fail(
                "a uniform needs a GLSL name: up to 64 letters, digits and single _, not starting with a digit or gl_");
          if (in.json.find(name) != member) at.fail("repeated key; keep only one");
          const Quantity what = uniform_quantity(member);
          target.push_back({name, std::max(1, static_cast<int>(what.shape->most))});
          const auto value_of = [place = target.size() - 1](Uniforms& all) -> glm::dvec4& { return all[place].value; };
          animator = chain(std::move(animator), lift<Uniforms>(read_quantity(at, what, value_of(target)), value_of));
        }
        return animator;
      }};
}

std::vector<Key<Look>> look_keys() {
  std::vector<Key<Look>> keys{
      key("type", &Look::type,
          choice<LookType>({"flat", "glow", "ramp", "liquid", "surface", "normal", "depth", "shader"}),
          "`glow`, `ramp` and `liquid` are 2D; `surface`, `normal` and `depth` are 3D.")
          .by_default_in_words(R"(`"flat"`, or in 3D `"surface"`)"),
      key("color", &Look::color, look_color(), "One colour for the layer, or the balls' own.")
          .by_default_in_words(R"(`"balls"`, or for `glow` `"#ff0000"`)")
          .only_for({"flat", "glow", "liquid", "surface"}),
      key("outline", &Look::outline, switchable(object(outline_table)), "A stroke around the edge.")
          .only_for({"flat"})
          .only_in(Space::Plane),
      key("core", &Look::core, color(), "The picture is `color * f + core * f^2 / 3`, where `f` is the field.")
          .only_for({"glow"}),
      key("stops", &Look::stops, stops(), "The colours at rising values of the field.").only_for({"ramp"}),
      key("steps", &Look::steps, integer({0, 1000}),
          "Equal bands of flat colour from the first stop to the last; 0 for none.")
          .only_for({"ramp"}),
      key("contours", &Look::contours, switchable(object(contours_table)), "Iso-lines.").only_for({"ramp"}),
      key("thickness", &Look::thickness, number({0, 100}), "The gel's height, relative to its balls' radius.")
          .only_for({"liquid"}),
      key("specular", &Look::specular, number({0, 100}), "The strength of the highlights.").only_for({"liquid"}),
      key("rim", &Look::rim, number({0, 100}), "The strength of the rim light.").only_for({"liquid"}),
      key("light", &Look::light, vector(shapes::triple), "Points towards the light; z is towards the viewer.")
          .only_for({"liquid"}),
      key("shadow", &Look::shadow, switchable(object(shadow_table), Shadow{}, Shadow{.color = Color(0)}),
          "The shadow that the gel casts.")
          .by_default("true")
          .only_for({"liquid"}),
      key("roughness", &Look::roughness, number(zero_to_one), "From polished at 0 to matt at 1.")
          .only_for({"liquid", "surface"}),
      key("file", custom<Look>(text().type, read_shader_file), "A GLSL file that defines `vec4 shade(Sample s)`.")
          .required()
          .only_for({"shader"}),
      key("uniforms", &Look::uniforms, uniforms(),
          "Values for the shader: a number is a `float`, a list a `vec2` to `vec4`, and a colour's name or hex a "
          "`vec4`.")
          .only_for({"shader"}),
  };
  const std::vector<Key<Look>> solid = solid_look_keys();
  keys.insert(keys.end() - 2, solid.begin(), solid.end());
  return keys;
}

void check_look(const Input& in, const Look& look) {
  if (look.near >= look.far) in.member("far").fail(R"("far" ({}) must be above "near" ({}))", look.far, look.near);
  if (look.light == glm::dvec3(0)) in.member("light").fail("a direction can't be [0, 0, 0]");
}

const Table<Look>& look_table() {
  static const Table<Look> table{
      {"look", "What a layer's field is drawn as. A string stands for `type`.", "type", "type"},
      look_keys(),
      check_look};
  return table;
}

void check_space(const Input& in, LookType type) {
  const bool needs_plane = type == LookType::Glow || type == LookType::Ramp || type == LookType::Liquid;
  const bool needs_solid = type == LookType::Surface || type == LookType::Normal || type == LookType::Depth;
  if (needs_plane && in.reading.solid)
    in.fail(R"(this look is only for 2D; with a camera, use "surface", "flat", "normal", "depth" or "shader")");
  if (needs_solid && !in.reading.solid) in.fail("this look is only for 3D; give the scene a \"camera\"");
}

}  // namespace

Codec<Field> field() { return object(field_table); }

Look default_look(bool solid) { return {.type = solid ? LookType::Surface : LookType::Flat}; }

Codec<Look> look() {
  const Type type = object(look_table).type;
  return {type, [type](const Input& in, Look& target) -> Animator<Look> {
            if (!in.expect(type)) return nullptr;
            const Words& names = look_table().keys.front().type.choices;
            Animator<Look> animator = look_table().read(in, target, names[static_cast<std::size_t>(target.type)]);
            check_space(in.member("type"), target.type);
            if (target.type == LookType::Glow && !in.json.find("color")) target.color = glow_color;
            return animator;
          }};
}

}  // namespace metaball
