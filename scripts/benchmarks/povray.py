"""Draws a scene of listed `quartic` balls with POV-Ray. Its z axis points the other way."""

import math
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .harness import Scene
from .scenes import centres

# What a roughness of 0.25 and an index of 1.5 come to: a highlight, and mirror images that grow at grazing angles.
GLOSSY = "finish { ambient 0 diffuse 0.96 specular albedo 0.04 roughness 0.004 reflection { 0, 0.75 fresnel } }"
SUN_DISTANCE = 1000


def vector(point: Sequence[float]) -> str:
    return f"<{point[0]}, {point[1]}, {-point[2]}>"


def camera(scene: Scene, size: tuple[int, int]) -> str:
    zoom = 0.5 / math.tan(math.radians(scene["camera"]["fov"]) / 2)
    place = vector(scene["camera"]["position"])
    return f"camera {{ location {place} direction z*{zoom} up y right x*{size[0] / size[1]} look_at 0 }}"


def sun(light: Scene) -> str:
    """A soft light is a disc of 25 points, of which POV-Ray skips most wherever its corners agree."""
    place = vector(np.multiply(light["direction"], -SUN_DISTANCE / np.linalg.norm(light["direction"])).tolist())
    width = 2 * SUN_DISTANCE * math.tan(math.radians(light["angle"]) / 2)
    area = f"area_light x*{width}, y*{width}, 5, 5 adaptive 1 circular orient" if width else ""
    return f"light_source {{ {place} rgb {light['intensity']} {area} }}"


def source(scene: Scene, size: tuple[int, int]) -> str:
    """Frame 0. A scene without lights becomes a white mask."""
    lines = ["#version 3.7; global_settings { assumed_gamma 1 max_trace_level 3 }", camera(scene, size)]
    lines.append("blob { threshold 1")
    for centre, ball in zip(centres(scene, 0), scene["balls"], strict=True):
        lines.append(f"sphere {{ {vector(centre.tolist())}, {2 * ball['radius']}, {16 / 9} }}")
    if "lights" not in scene:
        return "\n".join([*lines, "pigment { rgb 1 } finish { emission 1 diffuse 0 } }"])

    def paint(thing: Scene) -> str:
        return "pigment {{ srgb <{}, {}, {}> }}".format(*thing["color"])

    lines.append(f"{paint(scene['look'])} {GLOSSY} interior {{ ior 1.5 }} }}")
    lines.append(f"plane {{ y, {scene['floor']['height']} {paint(scene['floor'])} finish {{ ambient 0 diffuse 1 }} }}")
    return "\n".join([*lines, *map(sun, scene["lights"])])


def trace(scene: Scene, size: tuple[int, int], output: Path) -> float:
    """Draw a PNG, and return POV-Ray's own trace time, which leaves out parsing, start-up and writing."""
    output.with_suffix(".pov").write_text(source(scene, size))
    edges = ["+A0.1", "+AM1", "+R3", "-J"] if scene.get("antialias", True) else ["-A"]
    command = ["povray", f"+I{output.stem}.pov", f"+O{output.name}", f"+W{size[0]}", f"+H{size[1]}", "-D", "+FN"]
    log = subprocess.run([*command, *edges], cwd=output.parent, capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"Trace Time:.*\(([\d.]+) seconds", log)[0])
