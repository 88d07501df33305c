#include "render/solid/geometry.h"

#include <algorithm>
#include <future>

namespace metaball::solid {
namespace {

constexpr int layer_texels = 5;
constexpr int octants = 8;
constexpr std::size_t node_words = sizeof(Node) / sizeof(std::int32_t);

/// What the bodies need beyond a centre and a radius. Their records are only as long as that.
struct Needs {
  bool colors = false;
  bool strengths = false;
  bool shapes = false;
  bool boxes = false;

  void include(const Bodies& bodies) {
    colors |= bodies.colors.size() > 1;
    shapes |= !bodies.shapes.empty();
    boxes |= std::ranges::any_of(bodies.shapes, [](const Shape& shape) { return shape.extent != glm::vec3(0); });
    strengths |= shapes || std::ranges::any_of(bodies.all, [&](const Body& body) {
                   return body.strength != bodies.all.front().strength;
                 });
  }

  int texels() const { return 1 + colors + strengths + 3 * shapes; }
};

/// Factors on q and on strength that leave a bounded kernel with a reach of 1 and a peak of 1, and so less to compute.
glm::vec2 kernel_factors(const KernelTraits& kernel) {
  if (kernel.family() != KernelFamily::Bounded) return glm::vec2(1);
  return {std::sqrt(kernel.constants().x), kernel.constants().y};
}

void append_layer(const Style& style, const Bodies& bodies, const Space& space, std::vector<glm::vec4>& texels) {
  const Look& look = style.look;
  constexpr glm::vec4 own_colors{-1};
  glm::vec4 color = bodies.colors.size() > 1 ? own_colors : bodies.colors.front();
  if (look.color) color = premultiplied(to_linear(*look.color));
  const double attenuation =
      look.attenuation_distance ? *look.attenuation_distance / space.unit() : 2 * bodies.mean_radius;
  const double depths = look.far == look.near ? space.unit() * 1e-9 : look.far - look.near;
  const float strength = bodies.all.empty() ? 0 : bodies.all.front().strength * kernel_factors(bodies.kernel).y;

  texels.emplace_back(static_cast<int>(style.field.kernel), style.field.blobbiness, strength, far_channels(bodies));
  texels.emplace_back(0, static_cast<int>(look.type), style.field.threshold, 0);
  texels.push_back(color);
  texels.emplace_back(look.roughness, look.metallic, look.transmission, look.ior);
  texels.emplace_back(look.emission, 1 / attenuation, space.unit() / depths, -look.near / depths);
}

void append_bodies(const Bodies& bodies, Needs needs, std::vector<glm::vec4>& texels) {
  const glm::vec2 factors = kernel_factors(bodies.kernel);
  for (std::size_t index = 0; index < bodies.all.size(); ++index) {
    const Body& body = bodies.all[index];
    const Shape shape = bodies.shape_of(body);
    const float inverse_size = body.inverse_radius * factors.x;
    texels.emplace_back(body.center, inverse_size * inverse_size);
    if (needs.colors) texels.push_back(bodies.colors[std::min(index, bodies.colors.size() - 1)]);
    if (needs.strengths) texels.emplace_back(shape.extent * factors.x, body.strength * factors.y);
    if (needs.shapes)
      for (int column = 0; column < 3; ++column) texels.emplace_back(shape.to_own[column] * factors.x, 0);
  }
}

/// For each node and each octant of directions, the node that a ray goes to once it is done with this one's subtree.
void append_links(const std::vector<Node>& nodes, std::vector<std::int32_t>& words) {
  const auto start = std::ssize(words);
  words.resize(words.size() + octants * nodes.size(), -1);
  const auto links_of = [&](std::ptrdiff_t node) { return words.begin() + start + octants * node; };
  for (std::int32_t fork = 0; fork < std::ssize(nodes); ++fork) {
    if (nodes[fork].leaf()) continue;
    const std::int32_t first = fork + 1;
    const std::int32_t second = fork + nodes[fork].first;
    const int axis_bit = 1 << nodes[fork].axis();
    for (int octant = 0; octant < octants; ++octant) {
      const std::int32_t after = links_of(fork)[octant];
      links_of(first)[octant] = octant & axis_bit ? after : second;
      links_of(second)[octant] = octant & axis_bit ? first : after;
    }
  }
}

/// Whether some ray of a few neighbours usually meets a list of more than one batch: because lists are long, or because
/// leaves are so small that each ray meets different ones.
bool meets_long_lists(const CellTree& tree, const Picture& picture) {
  const auto pixels = static_cast<std::size_t>(picture.width) * picture.height;
  return tree.nodes.size() > 2000 && (tree.lists.size() > 8 * tree.nodes.size() || 10 * tree.nodes.size() > pixels);
}

void check_size(std::size_t texels) {
  if (texels > gl::Buffer::texel_limit())
    throw InputError("the scene needs a table of {} entries, and this device's limit is {}; use fewer balls or layers",
                     texels, gl::Buffer::texel_limit());
}

}  // namespace

void Geometry::load(const Pose& pose, const Picture& picture, Backdrop backdrop) {
  const Camera& camera = pose.stage.camera.value();
  const Space space(camera);
  const std::vector<Style>& styles = pose.stage.layers;

  std::vector<Bodies> layers;
  std::vector<glm::vec4> texels;
  Needs needs;
  int kernels = 0;
  int channels = 0;
  translucent_ = false;
  for (std::size_t layer = 0; layer < styles.size(); ++layer) {
    const Style& style = styles[layer];
    Bodies& bodies = layers.emplace_back(pose.balls[layer], style.field, space);
    append_layer(style, bodies, space, texels);
    if (style.look.color) bodies.colors.assign(1, *style.look.color);
    needs.include(bodies);
    kernels |= 1 << static_cast<int>(style.field.kernel);
    channels = std::max(channels, far_channels(bodies));
    translucent_ |=
        !bodies.all.empty() && std::ranges::any_of(bodies.colors, [](glm::vec4 color) { return color.a < 1; });
  }

  forest_ = {};
  roots_.clear();
  int body_count = 1;  // Body 0 pads the lists.
  texels.emplace_back(1e18, 0, 0, 1);
  texels.resize(texels.size() + needs.texels() - 1, glm::vec4(0));
  for (const Bodies& bodies : layers) {
    roots_.push_back(add_tree(bodies, body_count));
    append_bodies(bodies, needs, texels);
    body_count += static_cast<int>(bodies.all.size());
  }
  layers.clear();
  check_size(texels.size());
  tables_.upload(texels);

  inputs_ = {
      {{"KERNELS", kernels},
       {"MANY_LAYERS", styles.size() != 1},
       {"COLORS", needs.colors},
       {"STRENGTHS", needs.strengths},
       {"SHAPES", needs.shapes},
       {"BOXES", needs.boxes},
       {"LONG_LISTS", channels > 0 || meets_long_lists(forest_, picture)},
       {"FAR_CHANNELS", channels}},
      {{"u_layers", static_cast<int>(styles.size())}, {"u_bodies", static_cast<int>(styles.size()) * layer_texels}}};
  upload_cells(camera, picture, backdrop);
}

int Geometry::add_tree(const Bodies& bodies, int first_body) {
  CellTree tree = build_cell_tree(bodies, first_body);
  if (tree.nodes.empty()) return -1;
  const auto root = static_cast<int>(forest_.nodes.size());
  if (root == 0)
    forest_ = std::move(tree);
  else
    forest_.append(tree);
  return root;
}

void Geometry::upload_cells(const Camera& camera, const Picture& picture, Backdrop backdrop) {
  Tiles tiles(camera, picture);
  // Starting a thread costs more than a small tree's lists.
  auto listing = std::async(forest_.nodes.size() > 2000 ? std::launch::async : std::launch::deferred, [&] {
    std::vector<std::vector<std::int32_t>> lists;
    for (const int root : roots_) lists.push_back(tiles.lists(forest_.nodes, root));
    return lists;
  });

  std::vector<std::int32_t>& words = words_;
  words.resize(forest_.nodes.size() * node_words);
  std::ranges::copy(std::as_bytes(std::span(forest_.nodes)), std::as_writable_bytes(std::span(words)).begin());
  const auto mark = [&](const char* name) { inputs_.uniforms[name] = static_cast<double>(words.size()); };
  mark("u_links");
  append_links(forest_.nodes, words);
  inputs_.uniforms["u_lists"] = static_cast<double>(words.size()) / 4;
  words.insert(words.end(), forest_.lists.begin(), forest_.lists.end());
  forest_.lists = {};

  std::vector<std::int32_t> entrances;
  for (const std::vector<std::int32_t>& lists : listing.get()) {
    entrances.insert(entrances.end(), {roots_[entrances.size() / 2], static_cast<std::int32_t>(words.size())});
    words.insert(words.end(), lists.begin(), lists.end());
    check_size(words.size());
  }
  mark("u_entrances");
  words.insert(words.end(), entrances.begin(), entrances.end());
  corners_ = tiles.blocks(backdrop);
  for (const bool occupied : {false, true}) {
    corner_words_[occupied] = static_cast<int>(words.size());
    words.insert(words.end(), corners_[occupied].begin(), corners_[occupied].end());
  }
  check_size(words.size());
  inputs_.uniforms["u_tiles"] = glm::ivec2(tiles.shift(), tiles.columns());
  cells_.upload(words);
}

ShaderInputs Geometry::nothing() {
  ShaderInputs inputs;
  for (const char* name :
       {"KERNELS", "MANY_LAYERS", "COLORS", "STRENGTHS", "SHAPES", "BOXES", "LONG_LISTS", "FAR_CHANNELS"})
    inputs.defines[name] = 0;
  return inputs;
}

Blocks Geometry::blocks(bool occupied, glm::ivec2 rows) const {
  const std::vector<std::int32_t>& corners = corners_[occupied];
  const auto begin = std::ranges::lower_bound(corners, rows.x / 8 * 8 << 16);
  return {{begin, std::ranges::lower_bound(corners, rows.y << 16)},
          corner_words_[occupied] + static_cast<int>(begin - corners.begin())};
}

void Geometry::bind() const {
  cells_.bind_texels(2, gl::Texel::Int4);
  cells_.bind_texels(3, gl::Texel::Int);
  tables_.bind_texels(4, gl::Texel::Float4);
}

Box Geometry::bounds() const {
  Box box;
  for (const int root : roots_)
    if (root >= 0) box = box | forest_.nodes[root].box();
  return box;
}

float Geometry::radius_about(const glm::vec3& point) const {
  float radius = 0;
  for (const Node& node : forest_.nodes)
    if (node.leaf()) radius = std::max(radius, glm::length(glm::abs(node.box().center() - point) + node.box().half()));
  return radius;
}

}  // namespace metaball::solid
