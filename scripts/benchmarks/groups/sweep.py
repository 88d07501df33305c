"""Milliseconds a frame, less start-up, at 360p, 1080p and 4K, changing one thing at a time. There are no targets.

The scene is 64 balls of the sextic kernel in the glow look, to PNG. Each figure is from one short run.
`chart` draws cost against the number of balls, at --size, as cost-by-balls.svg in --out.
"""

from dataclasses import replace
from typing import Any

from ..chart import log_log_chart
from ..harness import Bench, Result, Scene, Workload
from ..scenes import glow_scene, swarm_scene
from .pipe import FAST_PNG, pipe_baseline

FRAMES = 120
SIZES = {"360p": (640, 360), "1080p": (1920, 1080), "4K": (3840, 2160)}
COUNTS = [8, 64, 1000, 10_000, 100_000, 1_000_000]
KERNELS = ["inverse", "inverse_square", "gaussian", "quartic", "sextic", "wyvill"]
OUTPUTS = ["%04d.png", "%04d.exr", "a.mp4", "a.mov", "a.webm", "a.mkv", "a.gif", "a.apng", "a.webp"]
SHADER = "vec4 shade(Sample s) { return vec4(s.coverage * (0.5 + 0.5 * sin(s.field * vec3(1, 2, 3))), 1); }\n"
LOOKS_2D: dict[str, Any] = {
    "flat": "flat",
    "glow": "glow",
    "ramp": {"type": "ramp", "stops": [[0, "navy"], [1, "teal"], [3, "gold"]]},
    "liquid": "liquid",
    "shader": {"type": "shader", "file": "look.glsl"},
}
LOOKS_3D = ["flat", "normal", "depth", "surface"]


def frame_ms(bench: Bench, scene: Scene, output: str = OUTPUTS[0]) -> float:
    # A GIF plays at 50 frames a second, so its clip has fewer frames than the scene asks for.
    return bench.steady_timer(bench.write_scene(scene, 2 * FRAMES), FRAMES, output, patience=0.5)() * 1e3


def table(bench: Bench, rows: dict[str, tuple[Scene, str]]) -> Result:
    """Markdown, from a scene and an output for each row."""
    lines = ["", "| ms a frame | " + " | ".join(SIZES) + " |", "|---|" + "---:|" * len(SIZES)]
    for name, (scene, output) in rows.items():
        cells = [f"{frame_ms(replace(bench, size=size), scene, output):.1f}" for size in SIZES.values()]
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return Result("\n".join(lines))


def kernels(bench: Bench) -> Result:
    return table(bench, {kernel: (swarm_scene(64, kernel, "glow"), OUTPUTS[0]) for kernel in KERNELS})


def looks(bench: Bench) -> Result:
    (bench.folder / "look.glsl").write_text(SHADER)
    scenes = {name: swarm_scene(64, look=look) for name, look in LOOKS_2D.items()}
    scenes |= {f"3D {look}": swarm_scene(64, look=look) | {"camera": {}} for look in LOOKS_3D}
    return table(bench, {name: (scene, OUTPUTS[0]) for name, scene in scenes.items()})


def formats(bench: Bench) -> Result:
    scene = swarm_scene(64, look="glow")
    return table(bench, {output.split(".")[1]: (scene, output) for output in OUTPUTS})


def balls(bench: Bench) -> Result:
    rows = [(count, kernel) for kernel in ("sextic", "inverse") for count in COUNTS]
    return table(bench, {f"{n:,} {kernel}": (swarm_scene(n, kernel, "glow"), OUTPUTS[0]) for n, kernel in rows})


def chart(bench: Bench) -> Result:
    lines = {
        "shader loop into ffmpeg": {
            count: pipe_baseline(bench, glow_scene(count, bench.rng()), frames, FAST_PNG, "base%04d.png") * 1e3
            for count, frames in {8: 60, 64: 20, 1000: 3}.items()
        }
    }
    solid: Scene = {"camera": {"position": [0, 0, 1.6]}, "antialias": False}
    lines["inverse, glow"] = {n: frame_ms(bench, swarm_scene(n, "inverse", "glow")) for n in COUNTS}
    lines["sextic, flat"] = {n: frame_ms(bench, swarm_scene(n)) for n in COUNTS}
    lines["3D quartic, normal"] = {n: frame_ms(bench, swarm_scene(n, "quartic", "normal") | solid) for n in COUNTS}

    bench.out.mkdir(parents=True, exist_ok=True)
    path = bench.out / "cost-by-balls.svg"
    path.write_text(log_log_chart("Milliseconds a frame, {}x{} to PNG".format(*bench.size), "balls", lines))
    rows = (f"  {name}: " + ", ".join(f"{ms:.1f} at {n:,}" for n, ms in line.items()) for name, line in lines.items())
    return Result("\n".join([str(path), *rows]))


WORKLOADS: dict[str, Workload] = {
    "sweep-kernels": kernels,
    "sweep-looks": looks,
    "sweep-formats": formats,
    "sweep-balls": balls,
    "chart": chart,
}
