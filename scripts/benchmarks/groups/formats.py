"""Each format beside piping the same frames, raw, from metaball into ffmpeg.

ffmpeg gets the encoder and the settings that metaball reports for itself. Where the format is 4:2:0 the pipe carries
Y4M, so that ffmpeg converts nothing. PNG has no settings to share, and gets FFmpeg's fastest. For GIF, ffmpeg too makes
one palette for the clip and an ordered dither. No raw output holds EXR's floats, so they are piped from a file while
metaball renders beside it. Both sides must write every frame.
"""

import json
import shlex
import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PIL import Image, ImageSequence

from ..harness import FPS, Bench, Result, Word, Workload, seconds
from ..scenes import glow_scene, swarm_scene

GIF_FPS = 50
FLOATS = "gbrpf32le"
TO_BT709 = "-vf scale=out_color_matrix=bt709"


@dataclass(frozen=True)
class Output:
    name: str
    frames: int
    raw: str
    """The format that goes through the pipe."""
    ffmpeg: str = ""
    """What ffmpeg needs besides the encoder's settings."""
    flags: str = ""
    transparent: bool = False


OUTPUTS = {
    "png": Output("%04d.png", 60, "rgb24", "-compression_level 1 -pred up"),
    "exr": Output("%04d.exr", 6, FLOATS),
    "h264": Output(".mp4", 120, "y4m", "-movflags +faststart"),
    "hevc": Output(".mp4", 30, "y4m", "-movflags +faststart", "--codec hevc"),
    "av1": Output(".mp4", 30, "y4m", "-movflags +faststart", "--codec av1"),
    "prores": Output(".mov", 30, "rgb24", f"{TO_BT709} -pix_fmt yuv422p10le"),
    "prores-alpha": Output(".mov", 12, "rgba", f"{TO_BT709} -pix_fmt yuva444p10le", transparent=True),
    "vp9": Output(".webm", 30, "y4m"),
    "vp9-alpha": Output(".webm", 20, "rgba", f"{TO_BT709} -pix_fmt yuva420p", transparent=True),
    "ffv1": Output(".mkv", 30, "rgb24", "-pix_fmt bgr0"),
    "gif": Output(".gif", 30, "rgb24", "-lavfi split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer"),
    "apng": Output(".apng", 12, "rgb24", "-plays 0"),
    "webp": Output(".webp", 20, "rgba", "-pix_fmt bgra -loop 0"),
}


def output_of(command: list[Word]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def encoder_arguments(render: list[Word]) -> list[str]:
    """The encoder that a render command uses, as ffmpeg's options."""
    events = map(json.loads, output_of([*render, "--dry-run", "--json"]).splitlines())
    start = next(event for event in events if event["event"] == "start")
    if not start["encoder"]:
        return []
    settings = [word for key, value in start["encoder_options"].items() for word in (f"-{key}:v", value)]
    return ["-c:v", start["encoder"], *settings]


def frame_count(files: list[Path]) -> int:
    if len(files) != 1:
        return len(files)
    if files[0].suffix == ".webp":  # FFmpeg 5 can't read it.
        return sum(1 for _ in ImageSequence.Iterator(Image.open(files[0])))
    entries = ["-count_packets", "-show_entries", "stream=nb_read_packets", "-of", "json"]
    return int(json.loads(output_of(["ffprobe", *entries, files[0]]))["streams"][0]["nb_read_packets"])


def raw_writer(bench: Bench, scene: Path, raw: str, clip: list[str]) -> str:
    """A shell command that renders to standard output, with its shaders already compiled."""
    command = [str(bench.metaball), "render", str(scene), "--quiet", "-o", "-", "--format", raw]
    seconds([*command, "--frames", "0"])
    return shlex.join(command + clip)


def beside_pipe(output: Output, bench: Bench) -> Result:
    clear = swarm_scene(24) | {"background": "transparent"}
    scene = bench.write_scene(clear if output.transparent else glow_scene(8, bench.rng()), 2 * FPS)
    fps = GIF_FPS if output.name == ".gif" else FPS
    clip = ["--fps", str(fps), "--frames", f"0-{output.frames - 1}"]
    ours = bench.render_command(scene, f"ours{output.name}", *output.flags.split())
    seconds([*ours, "--frames", "0"])  # Warms the shader cache.

    source = f"-f rawvideo -pix_fmt {output.raw} -s {bench.size[0]}x{bench.size[1]} -r {fps}"
    reader = ["ffmpeg", "-v", "error", "-y", *("-f yuv4mpegpipe" if output.raw == "y4m" else source).split(), "-i", "-"]
    reader += [*output.ffmpeg.split(), *encoder_arguments(ours), str(bench.folder / f"base{output.name}")]
    if output.raw == FLOATS:
        floats = bench.folder / "floats"
        seconds([*ours, *clip])
        seconds(["ffmpeg", "-i", bench.folder / f"ours{output.name}", "-f", "rawvideo", "-pix_fmt", FLOATS, floats])
        writer = f"{{ {raw_writer(bench, scene, 'rgb24', clip)} >/dev/null & cat {shlex.quote(str(floats))}; wait; }}"
    else:
        writer = raw_writer(bench, scene, output.raw, clip)
    race = bench.race(
        lambda: seconds([*ours, *clip]) / output.frames,
        lambda: seconds(["bash", "-o", "pipefail", "-c", f"{writer} | {shlex.join(reader)}"]) / output.frames,
    )

    written = [list(bench.folder.glob(f"{side}*")) for side in ("ours", "base")]
    if any(frame_count(files) != output.frames for files in written):
        return Result("frames are missing", False)
    our_size, base_size = (sum(file.stat().st_size for file in files) for files in written)
    speed = race.at_least(1)
    return Result(f"{speed.figures}; size x{our_size / base_size:.2f}", speed.met)


WORKLOADS: dict[str, Workload] = {f"format-{name}": partial(beside_pipe, output) for name, output in OUTPUTS.items()}
