"""`metaball compare` on two PNGs, beside the faster of ImageMagick's compare and OpenImageIO's idiff.

All three are timed as whole processes and write no difference image, and all must reach the same verdict.
"""

from functools import partial

from ..harness import Bench, Result, Workload, seconds
from ..scenes import swarm_scene


def compare(bench: Bench, balls: int, other_frame: int) -> Result:
    scene = bench.write_scene(swarm_scene(balls, "inverse_square", "glow"), 2)
    seconds(bench.render_command(scene, "expected.png", "--frames", "0"))
    seconds(bench.render_command(scene, "actual.png", "--frames", str(other_frame)))
    pair = [bench.folder / "expected.png", bench.folder / "actual.png"]
    differ = other_frame != 0
    ours = partial(seconds, [bench.metaball, "compare", *pair], 1 if differ else 0)
    races = {
        "ImageMagick": bench.race(ours, partial(seconds, ["compare", "-metric", "AE", *pair, "null:"], int(differ))),
        "idiff": bench.race(ours, partial(seconds, ["idiff", *pair], 2 if differ else 0)),
    }
    results = {name: race.at_least(2, "a pair") for name, race in races.items()}
    figures = "; ".join(f"{name}: {result.figures}" for name, result in results.items())
    return Result(figures, all(result.met for result in results.values()))


WORKLOADS: dict[str, Workload] = {
    "compare-same": partial(compare, balls=8, other_frame=0),
    "compare-different": partial(compare, balls=8, other_frame=1),
    "compare-detailed": partial(compare, balls=10_000, other_frame=1),
}
