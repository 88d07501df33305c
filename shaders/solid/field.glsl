// The field within one leaf: bounds on it along a segment, and its value at a point.

#include "solid/far_field.glsl"
#include "solid/jobs.glsl"

// An arc is a quadratic over a segment, held as (start, end, bulge): mix(start, end, x) + bulge * x * (1 - x).
float arc_at(vec3 arc, float x) { return mix(arc.x, arc.y, x) + arc.z * x * (1.0 - x); }

// Arcs below and above a body's q squared. They are exact, except where the segment passes an edge of its box.
void bound_q_squared(Body body, vec3 offset, vec3 course, out vec3 below, out vec3 above) {
#if SHAPES
  vec3 u = body.to_own * offset;
  vec3 change = body.to_own * course;
  vec3 start = beyond_box(u, body.extent);
  vec3 end = beyond_box(u + change, body.extent);
  vec3 bend = change * change;
  bvec3 sometimes_beyond = notEqual(abs(start) + abs(end), vec3(0.0));
  vec3 always_beyond = max(vec3(greaterThan(start * end, vec3(0.0))), vec3(equal(body.extent, vec3(0.0))));
  below = vec3(dot(start, start), dot(end, end), -dot(bend, vec3(sometimes_beyond)));
  above = vec3(below.xy, -dot(bend, always_beyond));
#else
  vec3 end = offset + course;
  below = vec3(dot(offset, offset), dot(end, end), -dot(course, course)) * (body.inverse_radius * body.inverse_radius);
  above = below;
#endif
}

// Arcs below and above the field from `start` + `along` to `course` beyond that. Every kernel is convex in q squared,
// so it lies under its chord and over its tangent, and both of those are quadratic along a ray. The gap between the
// arcs shrinks with the square of the segment's length.
void bound_field(Field field, Node leaf, vec3 start, vec3 along, vec3 course, out vec3 lower, out vec3 upper) {
  lower = upper = vec3(0.0);
  int place = u_lists + leaf.first + team_place();
  int end = u_lists + leaf.first + leaf.count;
  do {
    Body body = load_body(field, place);
    vec3 below, above;
    bound_q_squared(body, (start - body.center) + along, course, below, above);
    float closest = clamp(0.5 + 0.5 * (below.y - below.x) / min(below.z, -1e-30), 0.0, 1.0);
    float least = max(arc_at(below, closest), smallest_q_squared);
    float most = max(max(below.x, below.y), least);
    float middle = 0.5 * (least + most);

    float lowest = field_kernel(field, most).x;
    float fall = max(field_kernel(field, least).x - lowest, 0.0) / max(most - least, 1e-20);
    vec3 chord = vec3(lowest + fall * (most - below.xy), -fall * below.z);
    vec2 touch = field_kernel(field, middle);
    vec3 tangent = vec3(touch.x + touch.y * (above.xy - middle), touch.y * above.z);

    bool carves = STRENGTHS != 0 && body.strength < 0.0;
    if (place < end) {
      lower += body.strength * (carves ? chord : tangent);
      upper += body.strength * (carves ? tangent : chord);
    }
    place += TEAM;
  } while (place < end);
  lower = team_sum(vec4(lower, 0.0)).xyz;
  upper = team_sum(vec4(upper, 0.0)).xyz;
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
  int place = u_lists + leaf.first + team_place();
  int end = u_lists + leaf.first + (afford(leaf.count) ? leaf.count : 0);
  do {
    Body body = load_body(field, place);
#if SHAPES
    vec3 u = beyond_box(body.to_own * (point - body.center), body.extent);
    vec3 outward = u * body.to_own;
#else
    vec3 u = (point - body.center) * body.inverse_radius;
    vec3 outward = u * body.inverse_radius;
#endif
    vec2 contribution = body.strength * field_kernel(field, dot(u, u));
    if (place < end) {
      sum += vec4(2.0 * contribution.y * outward, contribution.x);
      bend += 2.0 * contribution.y * body.inverse_radius * body.inverse_radius;
      color += body.color * max(contribution.x, 0.0);
      weight += max(contribution.x, 0.0);
    }
    place += TEAM;
  } while (place < end);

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
