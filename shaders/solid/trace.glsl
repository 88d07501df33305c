// Where a ray first crosses a surface.

#include "solid/field.glsl"

uniform int u_links;      // Where the nodes' links start in the words.
uniform int u_entrances;  // Where each layer's root, and the start of its tiles' lists, are in the words.

const float nowhere = 1e30;

// The least x from 0 to 1 at which an arc is at least 0, or 2 if there is none.
float first_rise(vec3 arc) {
  float slope = arc.y - arc.x + arc.z;
  float discriminant = slope * slope + 4.0 * arc.z * arc.x;
  float sum = max(abs(slope) + sqrt(max(discriminant, 0.0)), 1e-30);
  float x = slope >= 0.0 ? -2.0 * arc.x / sum : -0.5 * sum / arc.z;  // Whichever form doesn't cancel.
  if (arc.y >= 0.0) x = clamp(x, 0.0, 1.0);
  else if (arc.z <= 0.0 || slope <= 0.0 || discriminant < 0.0 || x > 1.0) x = 2.0;
  return arc.x >= 0.0 ? 0.0 : x;
}

// The distance from `start` to the first crossing within `span`, or -1. `side` is 1 if the ray comes from outside, -1
// from inside, and 0 if that is yet to be found. No crossing comes before the upper arc's first root, and there is
// one by the lower arc's, so each pass either clears its segment or closes in on the crossing.
float cross_leaf(Field field, Node leaf, vec3 start, vec3 direction, float span, inout float side) {
  FarProfile far = far_profile(field, leaf, start, direction * span);
  float a = 0.0, b = span, end = span;
  float stride = span;
  float found = -1.0;
  bool certain = false;
  bool searching = true;
  do {
    float width = b - a;
    vec3 lower, upper;
    bound_field(field, leaf, start, a * direction, width * direction, lower, upper);
    if (FAR_CHANNELS > 0) {
      vec4 bounds = far_bounds(far, a / span - 0.5, b / span - 0.5);
      lower += bounds.xyz;
      upper += bounds.xyw;
    }
    lower.xy -= 1.0;
    upper.xy -= 1.0;
    bool narrow = width <= 1e-6 * b;
    if (side == 0.0) side = upper.x < 0.0 ? 1.0 : lower.x >= 0.0 || upper.x - lower.x < 1e-5 ? -1.0 : 0.0;
    vec3 best = side < 0.0 ? -lower : upper;
    vec3 worst = side < 0.0 ? -upper : lower;

    float first = first_rise(best);
    float last = 1.0 - first_rise(best.yxz);
    float surely = first_rise(worst);
    if (side == 0.0) {
      b = stride = 0.125 * width;
    } else if (first > 1.0) {
      stride *= 2.0;
      a = b;
      b = min(a + stride, end);
      searching = a < end;
      if (certain && !searching) found = end;
    } else {
      float doubt = arc_at(best - worst, first) + 1e-6 * dot(abs(best - worst), vec3(1.0));  // With its rounding.
      float left = max(min(surely, last) - first, 0.0);
      // On a small or grazed surface the normal turns quickly, so the bracket must also be short beside the arc.
      float slope = best.y - best.x + best.z * (1.0 - 2.0 * first);
      bool close = surely <= 1.0 && doubt < 1e-3 && left * abs(best.z) < 1e-3 * slope;
      searching = !(close || doubt < 2e-6 || narrow || surely == 0.0);
      if (!searching) found = a + width * (close ? first + 0.5 * left : first);

      if (surely <= 1.0 || b >= end) end = a + width * (first + left);
      certain = certain || surely <= 1.0;
      if (left > 0.7) {
        left *= 0.5;
        stride = width * left;
      }
      a += width * first;
      b = a + width * left;
    }
  } while (afford(leaf.count) && searching);
  return found;
}

struct Hit {
  float t;    // The distance along the ray, or the limit that was given.
  int layer;  // -1 for a miss.
  int leaf;
  bool from_inside;
};

// Visits a layer's leaves from near to far, by the tile's list if there is one, and otherwise by the tree's links.
void trace_layer(int layer, vec3 origin, vec3 direction, int tile, inout Hit hit) {
  Field field = load_field(layer);
  vec3 pace = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
  int octant = int(pace.x < 0.0) | int(pace.y < 0.0) << 1 | int(pace.z < 0.0) << 2;
  int cursor = tile < 0 ? u_entrances + 2 * layer : cell_word(cell_word(u_entrances + 2 * layer + 1) + tile);
  int next = cell_word(cursor);
  if (tile < 0) cursor = -1;
  float side = 0.0;
  do {
    int index;
    Node node;
    float enter, leave;
    bool arrived;
    do {
      index = next;
      node = load_node(max(index, 0));
      vec3 lows = (node.low - origin) * pace;
      vec3 highs = (node.high - origin) * pace;
      vec3 entries = min(lows, highs);
      vec3 exits = max(lows, highs);
      enter = max(max(entries.x, entries.y), max(entries.z, 0.0));
      leave = min(min(exits.x, exits.y), min(exits.z, hit.t));
      bool touched = index >= 0 && enter < leave;
      bool fork = node.count < 0;
      arrived = touched && !fork;

      cursor = fork || cursor < 0 ? -1 : cursor + 1;
      next = index < 0 ? -1 : cell_word(cursor < 0 ? u_links + 8 * index + octant : cursor);
      if (touched && fork) next = index + ((octant >> (~node.count & 3) & 1) != 0 ? node.first : 1);
    } while (--trips_left >= 0 && next >= 0 && !arrived);

    if (arrived && trips_left >= 3 * (node.count / TEAM)) {
      float found = cross_leaf(field, node, origin + enter * direction, direction, leave - enter, side);
      if (found >= 0.0) {
        hit = Hit(enter + found, layer, index, side < 0.0);
        next = -1;
      }
    } else if (arrived) {
      trips_left = -1;
    }
  } while (next >= 0 && trips_left >= 0);
}

// `direction` has length 1. `tile` is the picture's tile for a ray from the camera, and -1 for any other.
Hit trace(vec3 origin, vec3 direction, float limit, int tile) {
  Hit hit = Hit(limit, -1, 0, false);
#if MANY_LAYERS
  for (int layer = 0; layer < u_layers; ++layer) trace_layer(layer, origin, direction, tile, hit);
#else
  trace_layer(0, origin, direction, tile, hit);
#endif
  return hit;
}
