// Replaces edge pixels with the mean of their samples. Light is averaged as light; unlit looks blend as 2D ones do.

#include "color.glsl"
#include "solid/edges.glsl"

layout(local_size_x = 64) in;
layout(rgba32f, binding = 0) readonly uniform imageBuffer samples;

uniform int u_edge_count;

void main() {
  const bool as_light = LIT != 0 || LINEAR_OUTPUT != 0;
  int edge = int(gl_GlobalInvocationID.x);
  if (edge >= u_edge_count) return;
  vec4 mean = vec4(0.0);
  for (int index = 0; index < EDGE_SAMPLES; ++index) {
    vec4 value = imageLoad(samples, edge * EDGE_SAMPLES + index);
    mean += as_light ? to_linear(value) : value;
  }
  mean /= float(EDGE_SAMPLES);
  store_canvas(edge_pixel(edge), as_light ? to_srgb(mean) : mean);
}
