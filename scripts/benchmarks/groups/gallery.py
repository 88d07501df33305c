"""Each scene in scenes/ beside the glow scene, to PNG at one size, over frames from the whole clip, less start-up.

A 2D scene with up to 64 balls and no motion blur may cost 3 times as much. The others have no target.
"""

import json
import re
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ..harness import ROOT, Bench, Result, Workload


def inspect(bench: Bench, scene: Path) -> dict[str, Any]:
    return dict(json.loads(subprocess.check_output([bench.metaball, "inspect", scene])))


def timer(bench: Bench, scene: Path) -> Callable[[], float]:
    size = "{}x{}".format(*bench.size)
    return bench.steady_timer(scene, inspect(bench, scene)["frames"], f"{scene.stem}/%04d.png", "--size", size)


def against_glow(bench: Bench, scene: Path) -> Result:
    balls = len(inspect(bench, scene)["balls"])
    race = bench.race(timer(bench, scene), timer(bench, ROOT / "scenes/glow.json"))
    if balls <= 64 and not re.search(r'"(camera|motion_blur)"\s*:', scene.read_text()):
        return race.costs_at_most(3)
    return Result(f"{race.ours * 1e3:.1f} ms a frame with {balls:,} balls, costs x{1 / race.speedup:.1f}")


WORKLOADS: dict[str, Workload] = {
    f"gallery-{scene.stem}": partial(against_glow, scene=scene) for scene in sorted(ROOT.glob("scenes/*.json"))
}
