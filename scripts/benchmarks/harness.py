"""What every workload uses: running the program, timing it beside something else, and saying how it went."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
FPS = 60

Scene = dict[str, Any]
Word = str | Path


@dataclass
class Result:
    figures: str
    met: bool | None = None
    """None where there is no target."""

    def __post_init__(self) -> None:
        if self.met is not None:
            self.met = bool(self.met)  # NumPy's comparisons give a type of their own.


@dataclass(frozen=True)
class Race:
    """Median seconds of two things that took turns, and the median of `base / ours`."""

    ours: float
    base: float
    speedup: float

    def at_least(self, target: float, unit: str = "a frame") -> Result:
        """Ours must be `target` times as fast as the baseline."""
        return Result(f"{self._times(unit)}, x{self.speedup:.1f} (target x{target:g})", self.speedup >= target)

    def costs_at_most(self, limit: float, unit: str = "a frame") -> Result:
        """Ours may take `limit` times as long as the baseline."""
        cost = 1 / self.speedup
        return Result(f"{self._times(unit)}, costs x{cost:.1f} (limit x{limit:g})", cost <= limit)

    def _times(self, unit: str) -> str:
        return f"{self.ours * 1e3:.1f} ms {unit} against {self.base * 1e3:.1f}"


@dataclass(frozen=True)
class Bench:
    """One workload's surroundings."""

    metaball: Path
    folder: Path
    """Empty at the start, and removed afterwards."""
    out: Path
    """For files that outlast the run."""
    seed: int
    size: tuple[int, int]
    runs: int

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def write_scene(self, scene: Scene, frames: int, name: str = "scene") -> Path:
        """Save a scene of `frames` frames. It gets this run's size and seed, unless it has its own."""
        path = self.folder / f"{name}.json"
        defaults = {"size": self.size, "seed": self.seed}
        path.write_text(json.dumps(defaults | scene | {"fps": FPS, "duration": frames / FPS}))
        return path

    def render_command(self, scene: Path, output: str, *flags: Word) -> list[Word]:
        """`output` is a name within the folder."""
        return [self.metaball, "render", scene, "--quiet", "-o", self.folder / output, *flags]

    def frame_timer(self, scene: Path, frames: int, output: str = "ours%04d.png", *flags: Word) -> Callable[[], float]:
        """Warm the shader cache. The function returned renders the first `frames`, and gives seconds a frame."""
        command = self.render_command(scene, output, *flags)
        seconds([*command, "--frames", "0"])
        return lambda: seconds([*command, "--frames", f"0-{frames - 1}"]) / frames

    def steady_timer(
        self, scene: Path, frames: int, output: str = "ours%04d.png", *flags: Word, patience: float = 1
    ) -> Callable[[], float]:
        """Like frame_timer(), but without the cost of starting: the time of some frames less that of the first alone.

        They are spread over the scene's `frames`, and are as many as take about `patience` seconds, but at least 3.
        """
        command = self.render_command(scene, output, *flags)

        def timed(count: int) -> float:
            return seconds([*command, "--frames", ",".join(str(n * frames // count) for n in range(count))])

        timed(1)
        first = timed(1)
        count = 3
        while count * 2 <= frames and (extra := timed(count) - first) < patience / 2:
            count = min(frames, count * (2 if extra > patience / 4 else 4))
        return lambda: (timed(count) - timed(1)) / (count - 1)

    def median(self, measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(self.runs))

    def race(self, ours: Callable[[], float], base: Callable[[], float]) -> Race:
        """Run two timers by turns, so that both see the same machine."""
        pairs = [(ours(), base()) for _ in range(self.runs)]
        return Race(
            statistics.median(o for o, _ in pairs),
            statistics.median(b for _, b in pairs),
            statistics.median(b / o for o, b in pairs),
        )

    def peak_mib(self, command: list[Word]) -> float:
        """A command's peak resident memory. GNU time starts it, since a child of Python inherits Python's peak."""
        log = self.folder / "peak.txt"
        seconds(["time", "--format=%M", "--output", log, *command])
        return int(log.read_text()) / 1024


Workload = Callable[[Bench], Result]


def seconds(command: list[Word], exit_code: int = 0) -> float:
    """Run a command, discard its standard output, and return the wall time."""
    start = time.perf_counter()
    run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    elapsed = time.perf_counter() - start
    if run.returncode != exit_code:
        raise SystemExit(f"{' '.join(map(str, command))}\nexited with {run.returncode}:\n{run.stderr}")
    return elapsed


def both(first: Result, second: Result) -> Result:
    return Result(f"{first.figures}; {second.figures}", first.met and second.met)


def pixels(path: Path) -> NDArray[np.int64]:
    """RGB levels by row, column and channel."""
    return np.asarray(Image.open(path).convert("RGB"), np.int64)
