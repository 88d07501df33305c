"""Whole runs: batches, start-up and memory.

A batch of 100 different 320x180 stills is timed beside 100 calls that render one each. Start-up is the glow scene as a
1080p PNG, from start to exit, with Mesa's shader cache warm and with it empty. Memory is the peak resident size; over
10,000 frames of 320x180 it may exceed that of 100 frames by a tenth, plus the few MiB of a container's index.
"""

import shlex
import tempfile
from functools import partial

from ..harness import ROOT, Bench, Result, Word, Workload, seconds
from ..scenes import glow_scene

GLOW = ROOT / "scenes" / "glow.json"
SMALL = {"size": [320, 180]}
INDEX_MIB = 4

# Takes 4 KiB at a time, and rests now and then, so that the queue before it is always full.
SLOW_READER = """
import itertools, os, time
for count in itertools.count():
    if not os.read(0, 4096): break
    if count % 32 == 0: time.sleep(0.001)
"""


def batch(bench: Bench) -> Result:
    rng = bench.rng()
    scenes = [bench.write_scene(glow_scene(int(rng.integers(2, 20)), rng) | SMALL, 1, f"s{n}") for n in range(100)]
    singles = [bench.render_command(scene, "single/{scene}.png") for scene in scenes]
    together = bench.render_command(scenes[0], "batch/{scene}.png", *scenes[1:])
    seconds(together)
    return bench.race(lambda: seconds(together), lambda: sum(map(seconds, singles))).at_least(5, "in all")


def start_up(warm: bool, limit: float, bench: Bench) -> Result:
    def still() -> float:
        cache = bench.folder if warm else tempfile.mkdtemp(dir=bench.folder)
        return seconds(["env", f"MESA_SHADER_CACHE_DIR={cache}", *bench.render_command(GLOW, "still.png")])

    still()
    elapsed = bench.median(still)
    return Result(f"{elapsed:.3f} s (limit {limit:g})", elapsed < limit)


def largest_still(bench: Bench) -> Result:
    peak = bench.peak_mib(bench.render_command(GLOW, "huge.png", "--size", "16384x16384"))
    return Result(f"{peak:.0f} MiB at 16384x16384 (limit 3072)", peak < 3072)


def flat_memory(format_name: str, slow_reader: bool, bench: Bench) -> Result:
    def peak(frames: int) -> float:
        scene = bench.write_scene(glow_scene(8, bench.rng()) | SMALL, frames)
        command: list[Word] = bench.render_command(scene, f"clip.{format_name}")
        if slow_reader:
            words = ["render", str(scene), "-q", "-o", "/dev/stdout", "--format", format_name]
            writer = shlex.join([str(bench.metaball), *words])
            command = ["bash", "-o", "pipefail", "-c", f"{writer} | python3 -c {shlex.quote(SLOW_READER)}"]
        return bench.peak_mib(command)

    peak(1)  # Compiling shaders takes memory too.
    short, long = peak(100), peak(10_000)
    return Result(f"{long:.0f} MiB for 10,000 frames against {short:.0f} for 100", long <= 1.1 * short + INDEX_MIB)


WORKLOADS: dict[str, Workload] = {
    "batch-100": batch,
    "start-warm": partial(start_up, True, 0.2),
    "start-cold": partial(start_up, False, 0.6),
    "memory-16k": largest_still,
    "memory-mp4": partial(flat_memory, "mp4", False),
    "memory-gif": partial(flat_memory, "gif", False),
    "memory-slow-y4m": partial(flat_memory, "y4m", True),
    "memory-slow-gif": partial(flat_memory, "gif", True),
}
