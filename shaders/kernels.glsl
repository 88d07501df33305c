// The six kernels, for 2D and 3D. Numbered as Kernel in scene/style.h.

#define KERNEL_INVERSE 0
#define KERNEL_INVERSE_SQUARE 1
#define KERNEL_GAUSSIAN 2
#define KERNEL_QUARTIC 3
#define KERNEL_SEXTIC 4
#define KERNEL_WYVILL 5

const float smallest_q_squared = 1e-6;

// A kernel's height, and its derivative with respect to q squared. `kind` should be a constant, so that only one
// branch is compiled. `constants` is KernelTraits::constants(): the gaussian's blobbiness, or a bounded kernel's
// 1 / reach^2 and the factor that makes its height 1 at q = 1.
vec2 kernel(int kind, vec2 constants, float q_squared) {
  q_squared = max(q_squared, smallest_q_squared);
  if (kind == KERNEL_INVERSE) {
    float height = inversesqrt(q_squared);
    return vec2(height, -0.5 * height * height * height);
  }
  if (kind == KERNEL_INVERSE_SQUARE) {
    float height = 1.0 / q_squared;
    return vec2(height, -height * height);
  }
  if (kind == KERNEL_GAUSSIAN) {  // Blinn, "A generalization of algebraic surface drawing", 1982.
    float height = exp(constants.x * (1.0 - q_squared));
    return vec2(height, -constants.x * height);
  }
  float rest = max(1.0 - q_squared * constants.x, 0.0);
  vec2 factors = constants.y * vec2(1.0, -constants.x);
  if (kind == KERNEL_QUARTIC) return factors * vec2(rest * rest, 2.0 * rest);
  if (kind == KERNEL_SEXTIC) return factors * vec2(rest, 3.0) * (rest * rest);
  // Wyvill, McPheeters and Wyvill, "Data structure for soft objects", 1986.
  return factors / 9.0 * vec2(rest * (5.0 + 4.0 * rest), 10.0 + 12.0 * rest) * rest;
}

// From the nearest point of a box with half-sizes `extent` to `u`. Its length is a shaped ball's distance.
vec3 beyond_box(vec3 u, vec3 extent) { return u - clamp(u, -extent, extent); }
vec2 beyond_box(vec2 u, vec2 extent) { return u - clamp(u, -extent, extent); }
