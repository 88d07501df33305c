// Ways round llvmpipe's slow paths, which cost a GPU next to nothing.

// Does for a uniform array, if its indices are constants, what hoist_uniform() in render/programs.cpp does for the rest.
#define HOIST_ARRAY(type, name, size, source) \
  type name##_unset[size];                    \
  type name[size] = gl_NumWorkGroups.z > 0u ? source : name##_unset

// llvmpipe stores one lane at a time, and LLVM then moves the arithmetic behind a stored value into that loop, where it
// runs eight times as scalars. It leaves alone a value that has two uses, so values pass through settled() first.

uniform int u_zero;  // Never set.

int settled(int value) { return value + (value & u_zero); }
ivec2 settled(ivec2 value) { return value + (value & u_zero); }
ivec4 settled(ivec4 value) { return value + (value & u_zero); }
vec4 settled(vec4 value) { return intBitsToFloat(settled(floatBitsToInt(value))); }

// Lists of ints are read four at a time: llvmpipe fetches lone ones with a gather, which stalls on every cache miss.
int one_of_four(ivec4 four, int entry) {
  ivec2 two = (entry & 2) == 0 ? four.xy : four.zw;
  return (entry & 1) == 0 ? two.x : two.y;
}
