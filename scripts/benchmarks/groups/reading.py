"""`metaball validate` on a scene that lists every ball, beside Python's json module merely parsing the file.

Both are timed as whole processes.
"""

import sys
from functools import partial

from ..harness import Bench, Result, Workload, seconds
from ..scenes import glow_scene

PARSE = "import json, sys; json.load(open(sys.argv[1]))"


def listed(bench: Bench, count: int) -> Result:
    scene = glow_scene(min(count, 16_384), bench.rng())
    scene["balls"] = (scene["balls"] * (count // len(scene["balls"]) + 1))[:count]
    file = bench.write_scene(scene, 1)
    ours = partial(seconds, [bench.metaball, "validate", file])
    race = bench.race(ours, partial(seconds, [sys.executable, "-c", PARSE, file]))
    return Result(f"{file.stat().st_size / 1e6:.1f} MB in {race.ours * 1e3:.0f} ms against {race.base * 1e3:.0f}")


WORKLOADS: dict[str, Workload] = {
    "read-16384": partial(listed, count=16_384),
    "read-1m": partial(listed, count=1_000_000),
}
