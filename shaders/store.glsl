// llvmpipe stores one lane at a time, and LLVM then moves the arithmetic behind a stored value into that loop, where it
// runs eight times as scalars. It leaves alone a value that has two uses, so values pass through settled() first.

uniform int u_zero;  // Never set.

int settled(int value) { return value + (value & u_zero); }
ivec2 settled(ivec2 value) { return value + (value & u_zero); }
ivec4 settled(ivec4 value) { return value + (value & u_zero); }
vec4 settled(vec4 value) { return intBitsToFloat(settled(floatBitsToInt(value))); }
