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
  float x = (slope >= 0.0 ? -2.0 * arc.x : -0.5 * sum) / (slope >= 0.0 ? sum : arc.z);  // The form that doesn't cancel.
  if (arc.y >= 0.0) x = clamp(x, 0.0, 1.0);
  else if (arc.z <= 0.0 || slope <= 0.0 || discriminant < 0.0 || x > 1.0) x = 2.0;
  return arc.x >= 0.0 ? 0.0 : x;
}

// The search for a crossing along part of a ray. There is none before `a`.
struct Search {
  float a, b;    // The segment to bound next.
  float resume;  // There is none between `b` and this.
  float stride;  // The length to try from there.
  float end;
  bool certain;  // Whether there is a crossing by `end`. Once the search is over, it is at `a`.
  bool over;
};

// `best` and `worst` are arcs above and below the field on the segment, less the threshold. No crossing comes before
// the upper one's first root, and there is one by the lower one's, so each step clears the segment or closes in.
void narrow(inout Search search, vec3 best, vec3 worst) {
  float a = search.a, b = search.b, width = b - a;
  float first = first_rise(best);
  float last = 1.0 - first_rise(best.yxz);
  float surely = first_rise(worst);
  float doubt = arc_at(best - worst, first) + 1e-6 * dot(abs(best - worst), vec3(1.0));  // With its rounding.
  float left = max(lesser(surely, last) - first, 0.0);
  // On a small or grazed surface the normal turns quickly, so the bracket must also be short beside the arc.
  float slope = best.y - best.x + best.z * (1.0 - 2.0 * first);
  bool close = surely <= 1.0 && doubt < 1e-3 && left * abs(best.z) < 1e-3 * slope;
  bool clear = !(first <= 1.0);
  bool found = !clear && (close || doubt < 2e-6 || width <= 1e-6 * b || surely == 0.0);
  bool halve = left > 0.7;

  search.a = clear ? lesser(search.resume, search.end) : a + width * (close ? first + 0.5 * left : first);
  if (!clear && surely <= 1.0) search.end = a + width * (first + left);
  search.stride = clear ? 2.0 * search.stride : halve ? 0.5 * width * left : search.stride;
  search.b = clear || halve ? lesser(search.a + search.stride, search.end) : search.a + width * left;
  if (clear || halve) search.resume = search.b;
  search.certain = search.certain || found || (!clear && surely <= 1.0);
  search.over = found || (clear && search.a >= search.end);
}

// The distance from `start` to the first crossing within `span`, or -1. `side` is 1 if the ray comes from outside, -1
// from inside, and 0 if that is yet to be found. Unless LONG_LISTS, a list of one batch is loaded only once.
float cross_leaf(Field field, Node leaf, vec3 start, vec3 direction, float span, inout float side) {
  FarProfile far = far_profile(field, leaf, start, direction * span);
  Search search = Search(0.0, span, span, span, span, false, false);
  Bounds sum = no_bounds;
  int batch = 0;
  do {
    Encounter encounters[4];
#if TEAM > 1 || LONG_LISTS
    do {
      load_encounters(leaf, batch, start, direction, encounters);
      sum = add_bounds(sum, field, encounters, search.a, search.b);
      batch += TEAM;
      --trips_left;
    } while (4 * batch < leaf.count);
    const bool keep = false;
    do {
#else
    load_encounters(leaf, batch, start, direction, encounters);
    bool keep = leaf.count <= 4;
    do {
      sum = add_bounds(sum, field, encounters, search.a, search.b);
      ++batch;
#endif
      if (TEAM > 1 || 4 * batch >= leaf.count) {
        vec4 far_part = FAR_CHANNELS > 0 ? far_bounds(far, search.a / span - 0.5, search.b / span - 0.5) : vec4(0.0);
        far_part.xy -= 1.0;
        vec4 lower = field.strength * team_sum(vec4(sum.lower, sum.start)) + far_part.xyzx;
        vec3 upper = field.strength * team_sum(vec4(sum.upper, 0.0)).xyz + far_part.xyw;
        if (side == 0.0) side = lower.w < 0.0 ? 1.0 : -1.0;
        narrow(search, side < 0.0 ? -lower.xyz : upper, side < 0.0 ? -upper : lower.xyz);
        sum = no_bounds;
        batch = 0;
      }
      trips_left -= 2 + 2 * team_sum_trips;
    } while (keep && !search.over && trips_left >= 0);
  } while (!search.over && trips_left >= 0);
  return search.certain ? search.a : -1.0;
}

struct Hit {
  float t;    // The distance along the ray, or the limit that was given.
  int layer;  // -1 for a miss.
  int leaf;
  bool from_inside;
};

// A ray's passage through a leaf, and the node to try after it.
struct Visit {
  int leaf;
  Node node;
  float enter, leave;
  int next;
};

// Visits a layer's leaves from near to far, by the tile's list if there is one, and otherwise by the tree's links.
void trace_layer(int layer, vec3 origin, vec3 direction, int tile, inout Hit hit) {
  Field field = load_field(layer);
  vec3 pace = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
  bvec3 backwards = lessThan(pace, vec3(0.0));
  int octant = int(backwards.x) | int(backwards.y) << 1 | int(backwards.z) << 2;
  int lists = cell_word(u_entrances + 2 * layer + 1);
  int cursor = tile < 0 ? u_entrances + 2 * layer : lists + cell_word(lists + tile);
  int next = cell_word(cursor);
  if (tile < 0) cursor = -1;
  float side = 0.0;
  do {
    // Mesa 22 goes on computing a loop's other values for lanes that have left it, so all results are carried in this.
    Visit visit = Visit(-1, Node(vec3(0.0), 0, vec3(0.0), 0), 0.0, 0.0, -1);
    do {
      Node node = load_node(max(next, 0));
      int after = cell_word(cursor < 0 ? u_links + 8 * next + octant : cursor + 1);
      vec3 entries = (mix(node.low, node.high, backwards) - origin) * pace;
      vec3 exits = (mix(node.high, node.low, backwards) - origin) * pace;
      float enter = greater(greater(entries.x, entries.y), greater(entries.z, 0.0));
      float leave = lesser(lesser(exits.x, exits.y), lesser(exits.z, hit.t));
      bool touched = next >= 0 && enter < leave;
      bool fork = node.count < 0;
      if (touched && !fork) visit = Visit(next, node, enter, leave, after);

      int child = next + ((octant >> (~node.count & 3) & 1) != 0 ? node.first : 1);
      cursor = fork || cursor < 0 ? -1 : cursor + 1;
      next = next < 0 ? -1 : touched && fork ? child : after;
    } while (--trips_left >= 0 && next >= 0 && visit.leaf < 0);

    next = visit.next;
    if (trips_left < visit.node.count / TEAM) trips_left = -1;
    if (visit.leaf >= 0 && trips_left >= 0) {
      float found = cross_leaf(field, visit.node, origin + visit.enter * direction, direction, visit.leave - visit.enter, side);
      if (found >= 0.0) {
        hit = Hit(visit.enter + found, layer, visit.leaf, side < 0.0);
        next = -1;
      }
    }
  } while (next >= 0 && trips_left >= 0);
}

// `direction` has length 1. `tile` is the picture's tile for a ray from the camera, and -1 for any other.
Hit trace(vec3 origin, vec3 direction, float limit, int tile) {
  Hit hit = Hit(limit, -1, 0, false);
#if KERNELS == 0
#elif MANY_LAYERS
  for (int layer = 0; layer < u_layers; ++layer) trace_layer(layer, origin, direction, tile, hit);
#else
  trace_layer(0, origin, direction, tile, hit);
#endif
  return hit;
}
