// Translucent wax in dark oil, over a bulb. The uniforms are in lava.json.
vec4 shade(Sample s) {
  float heat = clamp(0.5 - s.position.y, 0.0, 1.0);
  vec3 tint = mix(cool.rgb, hot.rgb, heat * heat * (3.0 - 2.0 * heat));

  // The oil is brightest above the middle of the bulb, and around the wax.
  float beam = bulb * heat * heat / (1.0 + 2.0 * s.position.x * s.position.x);
  float halo = min(s.field, 1.0);
  vec3 around = oil.rgb + vec3(0.62, 0.03, 0.24) * beam + vec3(0.07, 0.0, 0.14) * heat;
  around += vec3(0.36, 0.14, 0.1) * halo * tint;

  // `edge` falls from 1 at the outline towards 0 deep inside, where the wax glows most.
  float edge = 1.0 / max(s.field, 1.0);
  float underside = smoothstep(-16.0, 36.0, s.gradient.y * edge * edge);
  float light = bulb * (0.42 * (1.0 - edge) + 0.75 * underside);
  vec3 wax = tint * (vec3(1.0, 0.75, 0.8) + light) + vec3(0.0, 0.62, 0.42) * light * light;

  return vec4(mix(around, wax, s.coverage), 1.0);
}
