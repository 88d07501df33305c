// The field within one leaf: bounds on it along a segment, and its value at a point.

#include "solid/far_field.glsl"
#include "solid/jobs.glsl"

// An arc is a quadratic over a segment, held as (start, end, bulge): mix(start, end, x) + bulge * x * (1 - x).
float arc_at(vec3 arc, float x) { return mix(arc.x, arc.y, x) + arc.z * x * (1.0 - x); }

// Without the tests for NaN that min() and max() cost llvmpipe. The result's sign is right, and so is a positive value.
float lesser(float a, float b) { return intBitsToFloat(min(floatBitsToInt(a), floatBitsToInt(b))); }
float greater(float a, float b) { return intBitsToFloat(max(floatBitsToInt(a), floatBitsToInt(b))); }

// A leaf's members come in batches of four, whose sums a processor can overlap. Those past its list are body 0.
ivec4 load_batch(Node leaf, int batch) {
  return 4 * batch < leaf.count ? imageLoad(cell_texels, u_lists + leaf.first + batch) : ivec4(0);
}

// A body as one ray sees it.
struct Encounter {
  float strength;
#if BOXES
  vec3 start;  // The ray in the body's own axes.
  vec3 pace;
  vec3 extent;
#else
  float when;  // At t along the ray, q squared is least + sharpness * (t - when)^2.
  float least;
  float sharpness;
#endif
};

Encounter encounter(Body body, vec3 origin, vec3 direction) {
  vec3 offset = body.center - origin;
#if BOXES
  return Encounter(body.strength, body.to_own * -offset, body.to_own * direction, body.extent);
#elif SHAPES
  offset = body.to_own * offset;
  direction = body.to_own * direction;
  float sharpness = dot(direction, direction);
  float when = dot(offset, direction) / max(sharpness, 1e-30);
  offset -= when * direction;
  return Encounter(body.strength, when, dot(offset, offset), sharpness);
#else
  float when = dot(offset, direction);
  offset -= when * direction;
  return Encounter(body.strength, when, dot(offset, offset) * body.sharpness, body.sharpness);
#endif
}

void load_encounters(Node leaf, int batch, vec3 origin, vec3 direction, out Encounter encounters[4]) {
  ivec4 members = load_batch(leaf, batch + team_place());
  for (int i = 0; i < 4; ++i) encounters[i] = encounter(load_body(members[i]), origin, direction);
}

// Arcs below and above a body's q squared from `a` to `b` along the ray, and the lower one's least value. They are
// exact, except where the segment passes an edge of the body's box.
float bound_q_squared(Encounter body, float a, float b, out vec3 below, out vec3 above) {
#if BOXES
  vec3 start = beyond_box(body.start + a * body.pace, body.extent);
  vec3 end = beyond_box(body.start + b * body.pace, body.extent);
  vec3 bend = body.pace * body.pace * ((b - a) * (b - a));
  bvec3 sometimes_beyond = notEqual(abs(start) + abs(end), vec3(0.0));
  vec3 always_beyond = max(vec3(greaterThan(start * end, vec3(0.0))), vec3(equal(body.extent, vec3(0.0))));
  below = vec3(dot(start, start), dot(end, end), -dot(bend, vec3(sometimes_beyond)));
  above = vec3(below.xy, -dot(bend, always_beyond));
  return arc_at(below, clamp(0.5 + 0.5 * (below.y - below.x) / min(below.z, -1e-30), 0.0, 1.0));
#else
  vec3 since = vec3(a - body.when, b - body.when, 0.0);
  since.z = max(since.x, 0.0) + min(since.y, 0.0);
  vec3 values = body.least + body.sharpness * since * since;
  below = above = vec3(values.xy, body.sharpness * ((a - b) * (b - a)));
  return values.z;
#endif
}

struct Bounds {
  vec3 lower;  // Arcs below and above the field.
  vec3 upper;
  float start;  // Its exact value at the segment's start.
};

const Bounds no_bounds = Bounds(vec3(0.0), vec3(0.0), 0.0);

// Every kernel is convex in q squared, so it lies under its chord and over its tangent, and both of those are quadratic
// along a ray. The gap between the arcs shrinks with the square of the segment's length.
Bounds add_bounds(Bounds sum, Field field, Encounter encounters[4], float a, float b) {
  for (int i = 0; i < 4; ++i) {
    vec3 below, above;
    float least = max(bound_q_squared(encounters[i], a, b, below, above), smallest_q_squared);
    float most = greater(greater(below.x, below.y), least);
    float middle = 0.5 * (least + most);

    float lowest = field_kernel(field, most).x;
    float fall = (field_kernel(field, least).x - lowest) / max(most - least, 1e-20);
    vec3 chord = vec3(lowest + fall * (most - below.xy), -fall * below.z);
    vec2 touch = field_kernel(field, middle);
    vec3 tangent = vec3(touch.x + touch.y * (above.xy - middle), touch.y * above.z);

    float strength = encounters[i].strength;
    bool carves = STRENGTHS != 0 && strength < 0.0;
    sum.lower += strength * (carves ? chord : tangent);
    sum.upper += strength * (carves ? tangent : chord);
    sum.start += strength * field_kernel(field, below.x).x;
  }
  return sum;
}

struct FieldPoint {
  float value;
  vec3 gradient;
  vec4 color;       // Linear and premultiplied.
  float curvature;  // Of the surface through the point: exact on a lone sphere, and a rough guide elsewhere.
};

FieldPoint field_at(int layer, Node leaf, vec3 point) {
  Field field = load_field(layer);
  vec4 sum = vec4(0.0);  // The gradient, and the value.
  vec4 color = vec4(0.0);
  float weight = 0.0;
  float bend = 0.0;
  int batch = team_place();
  if (!afford(leaf.count)) leaf.count = 0;
  do {
    ivec4 members = load_batch(leaf, batch);
    for (int i = 0; i < 4; ++i) {
      Body body = load_body(members[i]);
#if SHAPES
      vec3 u = beyond_box(body.to_own * (point - body.center), body.extent);
      vec3 outward = u * body.to_own;
#else
      vec3 u = point - body.center;
      vec3 outward = u * body.sharpness;
#endif
      vec2 contribution = field.strength * body.strength * field_kernel(field, dot(u, SHAPES != 0 ? u : outward));
      sum += vec4(2.0 * contribution.y * outward, contribution.x);
      bend += 2.0 * contribution.y * body.sharpness;
      color += body.color * max(contribution.x, 0.0);
      weight += max(contribution.x, 0.0);
    }
    batch += TEAM;
  } while (4 * batch < leaf.count);

  sum = team_sum(sum);
  color = team_sum(color);
  vec4 others = team_sum(vec4(weight, bend, 0.0, 0.0));
  if (FAR_CHANNELS > 0) sum += far_field_at(field, leaf, point);
  if (FAR_CHANNELS > 1) add_far_colors(field, leaf, point, color, others.x);

  vec4 layer_color = layer_texel(layer, 2);
  color = COLORS != 0 && layer_color.a < 0.0 ? max(color, 0.0) / max(others.x, 1e-20) : layer_color;
  vec3 gradient = dot(sum.xyz, sum.xyz) > 1e-30 ? sum.xyz : vec3(0.0, 0.0, -1e-15);
  return FieldPoint(sum.w, gradient, color, abs(others.y) / length(gradient));
}
