// Light that rises with the field, and a core that rises with its square.

uniform vec3 u_core;

vec4 look_at(Sum sum, float probed, vec2 point) {
  float f = clamp(field_of(sum), 0.0, 1e18);
  vec3 tint = COLORED == 1 ? color_of(sum).rgb : u_ball_color.rgb;
  vec3 light = min((tint + u_core * (f * (1.0 / 3.0))) * f, 1.0);
  return vec4(light, max(max(light.r, light.g), light.b));
}
