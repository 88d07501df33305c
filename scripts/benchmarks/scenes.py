"""Seeded scenes that several groups draw."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .harness import Scene


def glow_scene(count: int, rng: np.random.Generator) -> Scene:
    """Balls of the `inverse` kernel, each listed, so that a baseline can draw the same ones."""
    balls = [
        {
            "radius": rng.uniform(0.5, 1.5) * 0.25 / count,
            "position": rng.uniform([-0.6, -0.25], [0.6, 0.25]).tolist(),
            "orbit": {"radius": 0.25, "speed": rng.uniform(0.2, 2, 2).tolist(), "phase": rng.uniform(0, 360)},
        }
        for _ in range(count)
    ]
    return {"field": {"kernel": "inverse"}, "look": "glow", "balls": balls}


def centres(scene: Scene, t: float) -> NDArray[np.float64]:
    """Where a scene's listed balls are at time `t`."""
    points = np.array([ball["position"] for ball in scene["balls"]], np.float64)
    for point, ball in zip(points, scene["balls"], strict=True):
        if orbit := ball.get("orbit"):
            phase = math.radians(orbit["phase"])
            point[0] += orbit["radius"] * math.cos(orbit["speed"][0] * t + phase)
            point[1] += orbit["radius"] * math.sin(orbit["speed"][1] * t + phase)
    return points


def swarm_scene(count: int, kernel: str = "sextic", look: str | dict[str, Any] = "flat") -> Scene:
    """Orbiting balls all over the picture, sized so that about the same share of it is inside at any count."""
    radius = {
        "inverse": 0.5 / count,
        "inverse_square": 0.4 / math.sqrt(count * math.log(10 * count)),
    }.get(kernel, 0.3 / math.sqrt(count))
    swarm = {
        "count": count,
        "radius": {"random": [0.5 * radius, 1.5 * radius]},
        "position": {"random": [[-0.8, -0.4], [0.8, 0.4]]},
        "orbit": {"radius": 0.1, "speed": {"random": [0.2, 2]}, "phase": {"random": [0, 360]}},
    }
    return {"field": {"kernel": kernel}, "look": look, "balls": [swarm]}
