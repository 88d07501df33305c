"""How a 2D frame's cost grows: to PNG, less start-up, with balls that orbit all over the picture.

More balls are smaller to match. Heaps, whose balls keep their size, and stepped kernels may grow linearly.
"""

from collections.abc import Callable
from functools import partial

from ..harness import Bench, Result, Scene, Workload
from ..scenes import swarm_scene

FRAMES = 120


def cost_ratio(bench: Bench, heavy: Scene, light: Scene, limit: float) -> Result:
    ours = bench.steady_timer(bench.write_scene(heavy, FRAMES, "heavy"), FRAMES)
    base = bench.steady_timer(bench.write_scene(light, FRAMES, "light"), FRAMES)
    return bench.race(ours, base).costs_at_most(limit)


def hundredfold(bench: Bench, kernel: str, look: str) -> Result:
    return cost_ratio(bench, swarm_scene(100_000, kernel, look), swarm_scene(1000, kernel, look), 20)


def linear(bench: Bench, scene: Callable[[int], Scene]) -> Result:
    """Eight times the balls, with a quarter to spare for noise. Quadratic growth would cost 64 times."""
    return cost_ratio(bench, scene(4000), scene(500), 10)


def heap(count: int, kernel: str) -> Scene:
    scene = swarm_scene(count, kernel, "glow")
    scene["balls"][0] |= {"radius": 0.05, "strength": 1 / count, "position": [0, 0]}
    scene["balls"][0]["orbit"]["radius"] = {"random": [0, 0.02]}
    return scene


def stepped(count: int, key: str, value: float) -> Scene:
    scene = swarm_scene(count, "inverse", "glow")
    scene["field"][key] = value
    scene["balls"][0]["radius"] = 0.01
    return scene


def motion_blur(bench: Bench, balls: int, samples: int) -> Result:
    sharp = swarm_scene(balls, "inverse_square", "glow")
    return cost_ratio(bench, sharp | {"motion_blur": {"shutter": 180, "samples": samples}}, sharp, samples)


def most_balls(bench: Bench, kernel: str) -> Result:
    scene = bench.write_scene(swarm_scene(2_000_000, kernel, "glow"), 6)
    peak = bench.peak_mib(bench.render_command(scene, "%04d.png"))
    return Result(f"2,000,000 balls in {peak:.0f} MiB (limit 2048)", peak < 2048)


WORKLOADS: dict[str, Workload] = {
    "100k-sextic": partial(hundredfold, kernel="sextic", look="flat"),
    "100k-gaussian": partial(hundredfold, kernel="gaussian", look="flat"),
    "100k-inverse": partial(hundredfold, kernel="inverse", look="glow"),
    "100k-inverse_square": partial(hundredfold, kernel="inverse_square", look="glow"),
    "heap-sextic": partial(linear, scene=partial(heap, kernel="sextic")),
    "heap-inverse": partial(linear, scene=partial(heap, kernel="inverse")),
    "stepped-bands": partial(linear, scene=partial(stepped, key="bands", value=8)),
    "stepped-cutoff": partial(linear, scene=partial(stepped, key="cutoff", value=0.1)),
    "blur-8": partial(motion_blur, balls=8, samples=16),
    "blur-1000": partial(motion_blur, balls=1000, samples=4),
    "2m-sextic": partial(most_balls, kernel="sextic"),
    "2m-inverse": partial(most_balls, kernel="inverse"),
}
