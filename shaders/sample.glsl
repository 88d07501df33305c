// What a `shader` look is told about a point, and the function that it defines. See docs/scenes.md.

struct Sample {
  float field;
  float threshold;
  float coverage;
  vec4 color;
#if DIMENSIONS == 3
  vec3 position;
  vec3 gradient;
  vec3 normal;
  vec3 view;
#else
  vec2 position;
  vec2 gradient;
#endif
  vec2 pixel;
  vec2 resolution;
  float time;
  float progress;
};

vec4 shade(Sample s);
void reset_globals();  // See render/user_globals.h.

vec4 shade_afresh(Sample s) {
  reset_globals();
  return shade(s);
}
