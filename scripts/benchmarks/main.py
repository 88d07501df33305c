"""Time metaball beside its baselines, and check that both did the same work.

Every target is a ratio within one run, or a memory limit. metaball is timed as a whole process, with a warm
shader cache unless a workload says otherwise. The exit code is 1 if a target is missed.

Needs Debian's python3-moderngl, python3-numpy, python3-pil, time, ffmpeg, povray, imagemagick and openimageio-tools.
"""

import argparse
import importlib
import pkgutil
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from . import groups
from .harness import ROOT, Bench, Workload


def all_workloads() -> dict[str, dict[str, Workload]]:
    """Workloads by group and name."""
    names = [module.name for module in pkgutil.iter_modules(groups.__path__)]
    return {name: importlib.import_module(f"{groups.__name__}.{name}").WORKLOADS for name in names}


def select(pattern: str) -> dict[str, Workload]:
    return {
        name: workload
        for group, workloads in all_workloads().items()
        for name, workload in workloads.items()
        if pattern == group or fnmatch(name, pattern)
    }


def picture_size(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(width), int(height)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("patterns", nargs="*", default=["*"], metavar="NAME", help="a group, a workload or a glob")
    parser.add_argument("--list", action="store_true", help="list the groups and their workloads")
    parser.add_argument("--metaball", type=Path, default=ROOT / "build/metaball", help="the program to time")
    parser.add_argument("--seed", type=int, default=1, help="changes every generated scene")
    parser.add_argument("--size", type=picture_size, default=(1920, 1080), metavar="WxH")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many runs")
    parser.add_argument("--out", type=Path, default=ROOT / "build/bench", help="the folder for charts")
    args = parser.parse_args()
    if args.list:
        for group, workloads in all_workloads().items():
            print(f"{group}:", *workloads)
        return 0
    if not args.metaball.is_file():
        parser.error(f"{args.metaball} is not there; run scripts/quickstart, or pass --metaball")

    chosen: dict[str, Workload] = {}
    for pattern in args.patterns:
        chosen |= select(pattern) or parser.error(f"nothing is named {pattern!r}; see --list")

    short = []
    for name, workload in chosen.items():
        with tempfile.TemporaryDirectory() as folder:
            result = workload(Bench(args.metaball.resolve(), Path(folder), args.out, args.seed, args.size, args.runs))
        verdict = {True: ": met", False: ": SHORT", None: ""}[result.met]
        print(f"{name}: {result.figures}{verdict}", flush=True)
        if result.met is False:
            short.append(name)
    if short:
        print("Short of the target:", *short)
    return 1 if short else 0
