"""3D frames beside POV-Ray on the same cores, and how their cost grows with the number of balls.

The unlit workloads must give POV-Ray's outline. The lit ones have glossy balls over a floor, two lights that cast hard
or soft shadows, two bounces of reflection and about 8 samples at edges, and must give about POV-Ray's picture.
They can't give it exactly, since our floor returns some light to the balls.
"""

from functools import partial

import numpy as np

from .. import povray
from ..harness import Bench, Result, Scene, Workload, both, pixels, seconds

CORNER = np.array([1.6, 0.9, 0.9])
UNLIT: Scene = {"camera": {"position": [0, 0, 4], "fov": 36}, "antialias": False, "look": "normal"}


def lit(angle: float) -> Scene:
    return {
        "camera": {"position": [0, 3, 3.2], "fov": 36},
        "look": {"type": "surface", "color": [0.9, 0.45, 0.3]},
        "background": [0.757] * 3,  # The floor fades into it, and POV-Ray's doesn't, so it is the lit floor's colour.
        "environment": {"intensity": 0},
        "floor": {"height": -1, "color": [0.8, 0.8, 0.8]},
        "lights": [
            {"direction": [0.5, -1, -0.4], "angle": angle, "intensity": 0.8},
            {"direction": [-0.7, -0.7, -0.6], "angle": angle, "intensity": 0.35},
        ],
    }


def mean_radius(count: int) -> float:
    """Balls of this size fill the same share of the box at any count."""
    return 0.49 / float(np.cbrt(count))


def listed_balls(count: int, rng: np.random.Generator) -> Scene:
    balls = [
        {
            "radius": mean_radius(count) * rng.uniform(0.7, 1.3),
            "position": rng.uniform(-CORNER, CORNER).tolist(),
            "orbit": {"radius": 0.1, "speed": [rng.uniform(1, 3)] * 3, "phase": rng.uniform(0, 360)},
        }
        for _ in range(count)
    ]
    return {"field": {"kernel": "quartic"}, "balls": balls}


def swarm(count: int) -> Scene:
    entry = {
        "count": count,
        "radius": {"random": [0.7 * mean_radius(count), 1.3 * mean_radius(count)]},
        "position": {"random": [(-CORNER).tolist(), CORNER.tolist()]},
        "orbit": {"radius": 0.1, "speed": {"random": [1, 3]}, "phase": {"random": [0, 360]}},
    }
    return {"field": {"kernel": "quartic"}, "balls": [entry]}


def against_povray(bench: Bench, scene: Scene, frames: int, target: float) -> Result:
    ours = bench.frame_timer(bench.write_scene(scene, frames), frames)
    return bench.race(ours, lambda: povray.trace(scene, bench.size, bench.folder / "base.png")).at_least(target)


def outline(bench: Bench, balls: int) -> Result:
    speed = against_povray(bench, UNLIT | listed_balls(balls, bench.rng()), 20, 4)
    ours, base = (pixels(bench.folder / name).any(axis=2) for name in ("ours0000.png", "base.png"))
    wrong = (ours != base).mean()
    return both(speed, Result(f"outline differs on {wrong:.4%} of pixels", wrong <= 5e-4))


def shadowed(bench: Bench, balls: int, angle: float) -> Result:
    speed = against_povray(bench, lit(angle) | listed_balls(balls, bench.rng()), 4, 3)
    # POV-Ray has no tone curve, and neither has an EXR file.
    seconds(bench.render_command(bench.folder / "scene.json", "light.exr"))
    light = bench.folder / "light.png"
    seconds(["oiiotool", light.with_suffix(".exr"), "--colorconvert", "linear", "sRGB", "-d", "uint8", "-o", light])
    error = abs(pixels(light) - pixels(bench.folder / "base.png")).mean()
    return both(speed, Result(f"mean difference {error:.1f}/255", error <= 5))


def hundredfold(bench: Bench, setting: Scene) -> Result:
    ours, base = (bench.steady_timer(bench.write_scene(setting | swarm(n), 60, str(n)), 60) for n in (100_000, 1000))
    return bench.race(ours, base).costs_at_most(5)


WORKLOADS: dict[str, Workload] = {
    **{f"3d-{n}": partial(outline, balls=n) for n in (16, 1024, 16384)},
    **{f"3d-hard-{n}": partial(shadowed, balls=n, angle=0) for n in (16, 1024)},
    "3d-soft-16": partial(shadowed, balls=16, angle=6),
    "3d-100k": partial(hundredfold, setting=UNLIT),
    "3d-100k-studio": partial(hundredfold, setting={"camera": UNLIT["camera"]}),
}
