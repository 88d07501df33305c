// The keys of 3D scenes. A new one is a member in stage.h or style.h, whose initialiser is its default, and a row here.

#include "scene/keys/tables.h"

namespace metaball {
namespace {

constexpr std::size_t most_lights = 16;

void read_camera_orbits(const Input& in, Camera& /*camera*/) { orbits().read(in, in.reading.animation.camera_orbits); }

void check_camera(const Input& in, const Camera& camera) {
  if (camera.position == camera.target && !in.json.find("orbit"))
    in.member("target").fail(R"(the camera is at its own target; move "position" or "target")");
  if (camera.up == glm::dvec3(0)) in.member("up").fail("a direction can't be [0, 0, 0]");
}

const Table<Camera>& camera_table() {
  static const Table<Camera> table{
      {"camera", "A pinhole camera in a right-handed world whose y axis points up."},
      {
          key("position", &Camera::position, vector(shapes::triple), "Where it stands."),
          key("target", &Camera::target, vector(shapes::triple), "The point at the centre of the picture."),
          key("up", &Camera::up, vector(shapes::triple), "The direction that is up in the picture."),
          key("fov", &Camera::fov, number({0.001, 179}), "The vertical field of view, in degrees."),
          key("orbit", custom<Camera>(orbits().type, read_camera_orbits), "Offsets that are added to `position`."),
      },
      check_camera};
  return table;
}

void check_light(const Input& in, const Light& light) {
  if (light.direction == glm::dvec3(0)) in.member("direction").fail("a direction can't be [0, 0, 0]");
}

const Table<Light>& light_table() {
  static const Table<Light> table{
      {"light", "A light that adds to the environment's.", "type"},
      {
          key("type", &Light::type, choice<LightType>({"directional", "point"}), "Like the sun, or like a bulb."),
          key("direction", &Light::direction, vector(shapes::triple), "The way that the light travels.")
              .only_for({"directional"}),
          key("angle", &Light::angle, number({0, 180}),
              "The source's angular diameter in degrees, which softens shadows.")
              .only_for({"directional"}),
          key("position", &Light::position, vector(shapes::triple), "Where it is.").only_for({"point"}),
          key("radius", &Light::radius, number(at_least_zero), "The source's size, which softens shadows.")
              .only_for({"point"}),
          key("color", &Light::color, color(), "The light's colour."),
          key("intensity", &Light::intensity, number(at_least_zero),
              "At 1, a white matte surface that faces the light shows its colour; from a point light, at a distance of "
              "1."),
          key("shadow", &Light::shadow, flag(), "Whether it casts shadows."),
      },
      check_light};
  return table;
}

void read_environment_file(const Input& in, std::filesystem::path& path) {
  if (in.json.string() == "studio") return;
  const std::optional<NamedFile> file = read_named_file(in, 512);
  if (!file) return;
  path = file->path;
  if (!file->bytes.starts_with("#?RADIANCE") && !file->bytes.starts_with("#?RGBE"))
    in.fail("{} is not a Radiance .hdr picture; convert it to one", path.string());
}

const Table<Environment>& environment_table() {
  static const Table<Environment> table{
      {.name = "environment", .help = "Light from all around. A string stands for `file`.", .shorthand = "file"},
      {
          key("file", &Environment::file, custom<std::filesystem::path>(text().type, read_environment_file),
              "An equirectangular `.hdr`, or `\"studio\"` for the built-in one.")
              .by_default("\"studio\""),
          key("color", &Environment::color, optional(quantity<Color>(color())), "One colour from every direction.")
              .not_with("file"),
          key("intensity", &Environment::intensity, number(at_least_zero), "Multiplies its light."),
          key("rotation", &Environment::rotation, number(), "Degrees about the y axis."),
      }};
  return table;
}

const Table<Floor>& floor_table() {
  static const Table<Floor> table{{"floor", "A level plane under the balls."},
                                  {
                                      key("height", &Floor::height, number(), "Its y coordinate."),
                                      key("color", &Floor::color, optional(quantity<Color>(color())),
                                          "Without one, the floor shows only the shadows that fall on it."),
                                  }};
  return table;
}

}  // namespace

std::vector<Key<Stage>> solid_stage_keys() {
  return {
      key("camera", &Stage::camera, optional(object(camera_table)), "Makes the scene 3D."),
      key("lights", &Stage::lights, list(object(light_table), 0, most_lights), "Directional and point lights.")
          .only_in(Space::Solid),
      key("environment", &Stage::environment, object(environment_table), "Light from all around.")
          .by_default("\"studio\"")
          .only_in(Space::Solid),
      key("floor", &Stage::floor, switchable(object(floor_table)), "A plane that catches shadows.")
          .only_in(Space::Solid),
      key("exposure", &Stage::exposure, number({-40, 40}), "Brightens the lit looks by this many stops.")
          .only_in(Space::Solid),
  };
}

std::vector<Key<Look>> solid_look_keys() {
  return {
      key("metallic", &Look::metallic, number(zero_to_one), "From a dielectric at 0 to a metal at 1.")
          .only_for({"surface"}),
      key("transmission", &Look::transmission, number(zero_to_one), "From opaque at 0 to glass at 1.")
          .only_for({"surface"}),
      key("ior", &Look::ior, number({1, 10}), "The index of refraction.").only_for({"surface"}),
      key("emission", &Look::emission, number(at_least_zero), "Light that it gives off, as a multiple of its colour.")
          .only_for({"surface"}),
      key("attenuation_distance", &Look::attenuation_distance, optional(quantity<double>(number(above_zero))),
          "The depth of glass that tints white light to the surface's colour.")
          .by_default_in_words("the balls' mean diameter")
          .only_for({"surface"}),
      key("near", &Look::near, number(), "The distance along the view axis that shows as 0.").only_for({"depth"}),
      key("far", &Look::far, number(), "The distance along the view axis that shows as 1.").only_for({"depth"}),
  };
}

}  // namespace metaball
