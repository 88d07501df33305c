#pragma once

// Scenes that the reader and the schema must judge alike.

#include <string_view>
#include <vector>

namespace metaball::test {

inline const std::vector<std::string_view> good_scenes{
    R"({})",
    R"({"$schema": "s.json", "version": 1, "description": "é", "balls": []})",
    R"({"size": [16384, 1], "fps": "24000/1001", "duration": "loop", "seed": -7, "dither": true})",
    R"({"background": {"gradient": ["RED", "#0F08", [0, 0, 1, 0.5]], "angle": 45}, "antialias": false})",
    R"({"motion_blur": {"shutter": 360, "samples": 256}})",
    R"({"view": {"center": [{"noise": [0, 1], "period": 3}, 0], "height": {"wave": [1, 2], "period": 2}}})",
    R"({"field": {"kernel": "gaussian", "blobbiness": 30, "cutoff": 0.1, "bands": 4}})",
    R"({"field": {"reach": 1.01, "threshold": {"keys": [[0, 1], [1, 2]], "ease": [0.3, -1, 0.7, 2]}}})",
    R"({"look": {"outline": {"width": 0.01, "color": "navy"}, "color": "balls"}})",
    R"({"look": {"type": "ramp", "stops": [[0, "black"], [1, "white"]], "steps": 4, "contours": true}})",
    R"({"look": {"type": "ramp", "contours": 12}})",
    R"({"look": {"type": "liquid", "shadow": false, "light": [0, 1, 1], "roughness": 0.5}})",
    R"({"layers": [{"look": "glow", "balls": [{}]}, {"field": {"kernel": "wyvill"}}]})",
    R"({"balls": [{"count": 9, "seed": 3, "radius": {"pick": [0.1, {"wave": [0, 1], "period": 1}]}}]})",
    R"({"balls": [{"color": {"noise": ["red", [0, 1, 0]], "period": {"random": [1, 2]}, "delay": {"each": [1]}}}]})",
    R"({"balls": [{"orbit": [{"radius": 1, "phase": {"spread": [0, 360]}}, {"radius": [1, 2], "speed": -1}]}]})",
    R"({"balls": [{"radius": 0, "extent": [1, 0], "scale": [1, 2], "rotation": 9, "children": [{"count": 0}]}]})",
    R"({"camera": {"orbit": {"radius": [2, 0, 2], "period": 8}}, "floor": true, "environment": "studio"})",
    R"({"camera": {}, "lights": [{"angle": 1}, {"type": "point", "radius": 0}], "environment": {"color": "white"}})",
    R"({"camera": {}, "look": {"metallic": 1}, "balls": [{"position": [1, 2], "rotation": [1, 2, 3]}]})",
};

struct BadScene {
  std::string_view text;
  std::string_view message;  ///< All that is said, after the line and column.
};

inline const std::vector<BadScene> bad_scenes{
    {R"([])", R"(expected a scene, such as {"balls": [{}]}, not an empty list)"},
    {R"({"version": 2, "new": 1})",
     "version: this scene is version 2 of the format, and this metaball reads only version 1; get a newer one"},
    {R"({"threshold": 1})", R"(threshold: unknown key; "threshold" belongs inside "field")"},
    {R"({"view": {"centre": [0, 0]}})", R"(view.centre: unknown key; did you mean "center"?)"},
    {R"({"view": {"a\nb": 1}})", R"(view."a\u000ab": unknown key; expected "center" or "height")"},
    {R"({"size": [16385, 1]})", "size[0]: must be from 1 to 16,384, not 16,385"},
    {R"({"size": [1, 1.9]})", "size[1]: expected a whole number from 1 to 16,384, not 1.9"},
    {R"({"seed": true})", "seed: expected a whole number, not true"},
    {R"({"dither": 1})", "dither: expected true or false, not 1"},
    {R"({"fps": 0})", "fps: must be from 0.001 to 10,000, not 0"},
    {R"({"duration": -1})", "duration: must be above 0, not -1"},
    {R"({"duration": "5s"})", R"(duration: expected a number above 0 or "loop", not the string "5s")"},
    {R"({"motion_blur": {"samples": 257}})", "motion_blur.samples: must be from 1 to 256, not 257"},
    {R"({"background": "#12345"})", R"(background: unknown colour "#12345"; hex has 3, 4, 6 or 8 digits from 0 to f)"},
    {R"({"background": "tomatoe"})", R"(background: unknown colour "tomatoe"; did you mean "tomato"?)"},
    {R"({"background": [255, 0, 0]})", "background[0]: must be from 0 to 1, not 255; divide by 255, or write hex"},
    {R"({"background": {"angle": 1}})", R"(background: needs "gradient": a list of 1 to 64 colours)"},
    {R"({"look": "glwo"})", R"(look: unknown choice "glwo"; did you mean "glow"?)"},
    {R"({"look": {"type": "shader"}})", R"(look: needs "file": a string)"},
    {R"({"look": {"type": "glow", "steps": 2}})",
     R"(look.steps: applies only when "type" is "ramp", and here it is "glow")"},
    {R"({"field": {"blobbiness": 2}})",
     R"(field.blobbiness: applies only when "kernel" is "gaussian", and here it is "sextic")"},
    {R"({"field": {"reach": {"wave": [2, 3], "period": 1}}})",
     "field.reach: this value can't vary; expected a number from 1.01 to 100"},
    {R"({"field": {"threshold": {"random": [1, 2]}}})",
     R"(field.threshold: only a ball's values can vary over copies; over time, use "wave", "keys" or "noise")"},
    {R"({"layers": [{}], "balls": []})", R"(balls: can't be used together with "layers"; keep one of them)"},
    {R"({"floor": true})", R"(floor: applies only in 3D; give the scene a "camera")"},
    {R"({"camera": {}, "view": {}})", "view: applies only in 2D, and this scene has a camera"},
    {R"({"camera": {}, "lights": [{"position": [0, 1, 0]}]})",
     R"(lights[0].position: applies only when "type" is "point", and here it is "directional")"},
    {R"({"balls": [{"radius": "0.1"}]})",
     R"(balls[0].radius: expected a number from 0 up, not the string "0.1"; write it without quotes)"},
    {R"({"loop": "true"})", R"(loop: expected true or false, not the string "true"; write it without quotes)"},
    {R"({"radius": 1})", R"(radius: unknown key; "radius" belongs inside "balls")"},
    {R"({"camera": {}, "position": 1})",
     R"(position: unknown key; "position" belongs inside "camera", "lights" or "balls")"},
    {R"({"height": 1080})", R"(height: unknown key; did you mean "size"?)"},
    {R"({"seed\u200b": 1})", "\"seed\u200b\": unknown key; it holds the character U+200B; did you mean \"seed\"?"},
    {R"({"look": "gl\u043ew"})", R"(look: unknown choice "glоw"; it holds the character U+043E; did you mean "glow"?)"},
    {R"({"field": "inverse"})", R"(field: expected an object, not the string "inverse"; write {"kernel": ...})"},
    {R"({"balls": {}})", "balls: expected a list of balls, not an object; put it in [ ]"},
    {R"({"background": ["red", "blue"]})", R"(background: a gradient is written {"gradient": [colours]})"},
    {R"({"balls": [{"color": ["red", "lime", "blue"]}]})",
     R"(balls[0].color: expected one colour, not a list of strings; for one of them, write {"pick": [...]})"},
    {R"({"balls": [{"radius": 1e16}]})", "balls[0].radius: 1e+16 is past the limit of 1e+15 in size"},
    {R"({"balls": [{"scale": [1, 0]}]})", "balls[0].scale[1]: must be above 0, not 0"},
    {R"({"balls": [{"position": [1]}]})", "balls[0].position: expected [x, y] or, in 3D, [x, y, z], not a list of 1"},
    {R"({"balls": [{"orbit": {"radius": 1, "period": 0}}]})", "balls[0].orbit.period: must be other than 0, not 0"},
    {R"({"balls": [{"orbit": {"raduis": 1}}]})", R"(balls[0].orbit.raduis: unknown key; did you mean "radius"?)"},
    {R"({"balls": [{"orbit": {"radius": 1, "period": 1, "speed": 1}}]})",
     R"(balls[0].orbit.speed: can't be used together with "period"; keep one of them)"},
    {R"({"balls": [{"orbit": {"radius": 1, "phase": {"wave": [0, 1], "period": 1}}}]})",
     "balls[0].orbit.phase: this value can't vary over time, only over copies"},
    {R"({"balls": [{"radius": {"wave": [0, 1]}}]})", R"(balls[0].radius: needs "period": a number above 0)"},
    {R"({"balls": [{"radius": {"wave": [-1, 1], "period": 1}}]})",
     "balls[0].radius.wave[0]: must be from 0 up, not -1"},
    {R"({"balls": [{"radius": {"pick": []}}]})",
     "balls[0].radius.pick: expected a list that isn't empty, not an empty list"},
};

/// Mistakes that the schema doesn't express.
inline const std::vector<BadScene> subtly_bad_scenes{
    {R"({"seed": 1, "seed": 1})", "seed: repeated key; keep only one"},
    {R"({"look": "surface"})", R"(look: this look is only for 3D; give the scene a "camera")"},
    {R"({"camera": {}, "look": {"type": "glow"}})",
     R"(look.type: this look is only for 2D; with a camera, use "surface", "flat", "normal", "depth" or "shader")"},
    {R"({"camera": {}, "field": {"bands": 2}})", "field.bands: applies only in 2D, and this scene has a camera"},
    {R"({"camera": {"target": [0, 0, 2]}})",
     R"(camera.target: the camera is at its own target; move "position" or "target")"},
    {R"({"camera": {}, "look": {"type": "depth", "near": 2, "far": 1}})",
     R"(look.far: "far" (1) must be above "near" (2))"},
    {R"({"look": {"type": "ramp", "stops": [[1, "red"], [0, "red"]]}})",
     "look.stops[1]: stops are out of order: 0 comes after 1; sort them by value"},
    {R"({"balls": [{"position": [0, 0, 1]}]})",
     R"(balls[0].position: three axes apply only in 3D; give the scene a "camera")"},
    {R"({"balls": [{"radius": {"keys": [[1, 0], [0, 1]]}}]})",
     "balls[0].radius.keys[1]: keys are out of order: 0 s comes after 1 s; sort them by time"},
    {R"({"balls": [{"count": 2, "radius": {"keys": [[{"each": [0, 3]}, 0], [2, 1]]}}]})",
     "balls[0].radius: keys are out of order in copy 1: 2 s comes after 3 s; keep their times apart"},
    {R"({"balls": [{"radius": {"keys": [[1, 0]], "repeat": true}}]})",
     "balls[0].radius.repeat: keys that repeat need a last key that is later than the first"},
    {R"({"balls": [{"radius": {"keys": [[1, 0]], "ease": [2, 0, 1, 1]}}]})",
     "balls[0].radius.ease: x1 and x2 must be from 0 to 1"},
};

}  // namespace metaball::test
