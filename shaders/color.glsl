// The sRGB curve (IEC 61966-2-1), and alpha.

// From 0 to 1 only, within a level of 16 bits and for a third of the work of pow(). Both are minimax polynomials.
vec3 unit_to_linear(vec3 encoded) {
  vec3 x = encoded;
  vec3 high = -0.79424626 + x * (0.73799476 + x * (-0.42086200 + x * 0.10392932));
  vec3 curved = 0.00085276 + x * (0.03532924 + x * (0.48590966 + x * (0.85110247 + x * high)));
  return mix(curved, encoded * (1.0 / 12.92), lessThanEqual(encoded, vec3(0.04045)));
}

vec3 unit_to_srgb(vec3 light) {
  vec3 x = sqrt(sqrt(light));
  vec3 curved = -0.06134036 + x * (0.16202756 + x * (1.25540035 + x * (-0.57747717 + x * (0.28952982 - x * 0.06814678))));
  return mix(curved, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}

// The curve continued above 1, unless the shader has said that no colour goes there.
#ifdef UNIT_COLORS
vec3 to_linear(vec3 encoded) { return unit_to_linear(encoded); }
vec3 to_srgb(vec3 light) { return unit_to_srgb(light); }
#else
vec3 to_linear(vec3 encoded) {
  vec3 curved = pow(max(encoded + 0.055, 0.055) / 1.055, vec3(2.4));
  return mix(curved, encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec3 to_srgb(vec3 light) {
  vec3 curved = 1.055 * pow(max(light, 0.003), vec3(1.0 / 2.4)) - 0.055;
  return mix(curved, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}
#endif

vec4 premultiply(vec4 straight) { return vec4(straight.rgb * straight.a, straight.a); }

vec3 unpremultiply(vec4 premultiplied) { return premultiplied.rgb * (1.0 / max(premultiplied.a, 1e-20)); }

// The same curves for premultiplied colours.
vec4 to_linear(vec4 encoded) { return premultiply(vec4(to_linear(unpremultiply(encoded)), encoded.a)); }
vec4 to_srgb(vec4 light) { return premultiply(vec4(to_srgb(unpremultiply(light)), light.a)); }

// Both premultiplied.
vec4 over(vec4 top, vec4 bottom) { return top + bottom * (1.0 - top.a); }
