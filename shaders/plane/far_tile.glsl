// A tile's far field: the sum of the balls that are smooth across it, kept at 6 by 6 Chebyshev nodes and interpolated
// between them, as in Fong and Darve, "The black-box fast multipole method", 2009.

#include "block.glsl"
#include "plane/ball.glsl"

#define NODE_TEXELS 9

layout(rgba32f, binding = 5) readonly uniform imageBuffer nodes_in;

uniform float u_margin;  // How far beyond its pixels a tile's field must hold.

const float node_places[6] = float[](-0.96592583, -0.70710678, -0.25881905, 0.25881905, 0.70710678, 0.96592583);

// Loops over six values are unrolled by every compiler; Mesa's leaves one over 36 in place.
struct Channel {
  float nodes[6][6];  // By column, then row.
};

struct FarTile {
  vec2 centre;
  float inverse_half_size;
  Channel channels[CHANNELS];
};

// The Lagrange basis along one axis, and its derivative.
struct Basis {
  float weights[6];
  float slopes[6];
};

Channel load_channel(int slot, int channel) {
  vec4 texels[NODE_TEXELS];
  for (int texel = 0; texel < NODE_TEXELS; ++texel) {
    vec4 four = imageLoad(nodes_in, (slot * CHANNELS + channel) * NODE_TEXELS + texel);
    texels[texel] = slot < 0 ? vec4(0.0) : four;
  }
  Channel loaded;
  for (int x = 0; x < 6; ++x)
    for (int y = 0; y < 6; ++y) loaded.nodes[x][y] = texels[(6 * x + y) / 4][(6 * x + y) % 4];
  return loaded;
}

// `reference` is a FarReference (plane/tile_plan.h) to a tile that holds `pixel`.
FarTile load_far_tile(int reference, ivec2 pixel) {
  int size = 1 << (reference & 15);
  FarTile tile;
  tile.centre = vec2(u_area.xy + ((pixel - u_area.xy) & -size) + (size >> 1));
  tile.inverse_half_size = 1.0 / (0.5 * float(size) + u_margin);
  for (int c = 0; c < CHANNELS; ++c) tile.channels[c] = load_channel(reference >> 4, c);
  return tile;
}

// At `offset` pixels from the tile's centre. The nodes pair up as +-a, so the products are of terms in x^2 - a^2.
Basis basis_at(float offset, float inverse_half_size) {
  float x = offset * inverse_half_size;
  vec3 squares = vec3(0.93301270, 0.5, 0.06698730);
  vec3 terms = x * x - squares;
  vec3 others = terms.yzx * terms.zxy;
  vec3 others_slope = 2.0 * x * (terms.yzx + terms.zxy);
  vec3 scales = 0.5 / ((squares - squares.yzx) * (squares - squares.zxy));
  Basis basis;
  for (int i = 0; i < 6; ++i) {
    int pair = min(i, 5 - i);
    float scale = scales[pair] / node_places[i];
    basis.weights[i] = scale * (x + node_places[i]) * others[pair];
    basis.slopes[i] = scale * inverse_half_size * (others[pair] + (x + node_places[i]) * others_slope[pair]);
  }
  return basis;
}

float weigh(float values[6], float weights[6]) {
  return values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2] + values[3] * weights[3] +
         values[4] * weights[4] + values[5] * weights[5];
}

// The six values along one row, from weights in y.
float[6] row_of(Channel channel, float weights[6]) {
  float row[6];
  for (int x = 0; x < 6; ++x) row[x] = weigh(channel.nodes[x], weights);
  return row;
}
