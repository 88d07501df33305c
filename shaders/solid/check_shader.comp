// Never run: a quick host for finding the mistakes in a user's 3D shader.

#define DIMENSIONS 3

#include "sample.glsl"

layout(local_size_x = 1) in;

void main() {
  Sample point;
  shade_afresh(point);
}
