"""2D frames beside what the fastest shader recorders do.

The baseline is a fragment shader that loops over the balls, a ring of readback buffers, and a thread that pipes
frames to ffmpeg. Its encoders are tuned for speed, and it is not charged for starting Python. PNGs must agree with its
own to one level. Video must be as good, and nearly as small, as with ffmpeg's slower default settings.
"""

import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import moderngl
import numpy as np

from ..harness import FPS, Bench, Result, Scene, Word, Workload, both, pixels
from ..scenes import centres, glow_scene

FAST_PNG = ["-pix_fmt", "rgb24", "-start_number", "0", "-compression_level", "1", "-pred", "up"]
DEFAULT_X264 = ["-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-colorspace", "bt709"]
FAST_X264 = [*DEFAULT_X264, "-preset", "ultrafast", "-crf", "21"]
FAST_X264 += ["-x264-params", "cabac=1:deblock=1:8x8dct=1:subme=1:bframes=3:b-adapt=0"]

VERTEX_SHADER = """#version 330
void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1); }"""


def fragment_shader(count: int, width: int, height: int) -> str:
    return f"""#version 330
    layout(std140) uniform Balls {{ vec4 balls[{count}]; }};
    out vec4 color;
    void main() {{
        vec2 p = (gl_FragCoord.xy - vec2({width}, {height}) / 2.0) * vec2(1, -1) / {height}.0;
        float f = 0.0;
        for (int i = 0; i < {count}; ++i) f += balls[i].z / distance(p, balls[i].xy);
        color = vec4(f, f * f / 3.0, 0, 1);
    }}"""


def pipe_baseline(bench: Bench, scene: Scene, frames: int, encode: list[str], output: str) -> float:
    """Render a glow scene through a fragment shader into ffmpeg; return seconds a frame."""
    width, height = bench.size
    count = len(scene["balls"])
    table = np.zeros((frames, count, 4), "f4")
    table[:, :, :2] = [centres(scene, n / FPS) for n in range(frames)]
    table[:, :, 2] = [ball["radius"] for ball in scene["balls"]]

    start = time.perf_counter()
    source = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", f"{width}x{height}", "-r", str(FPS), "-i", "-"]
    command: list[Word] = ["ffmpeg", "-v", "error", "-y", *source, *encode, bench.folder / output]
    ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE)
    assert ffmpeg.stdin
    gl = moderngl.create_standalone_context(backend="egl", require=330)
    program = gl.program(vertex_shader=VERTEX_SHADER, fragment_shader=fragment_shader(count, width, height))
    balls = gl.buffer(reserve=count * 16)
    balls.bind_to_uniform_block(0)
    target = gl.simple_framebuffer((width, height))
    target.use()
    triangle = gl.vertex_array(program, [])
    ring = [gl.buffer(reserve=width * height * 4) for _ in range(3)]
    with ThreadPoolExecutor(1) as writer:
        writes = []
        for n in range(frames + 2):
            if n < frames:
                balls.write(table[n].tobytes())
                triangle.render(vertices=3)
                target.read_into(ring[n % 3], components=4)
            if n >= 2:
                writes.append(writer.submit(ffmpeg.stdin.write, ring[(n - 2) % 3].read()))
            if len(writes) > 4:
                writes.pop(0).result()
    ffmpeg.stdin.close()
    if ffmpeg.wait():
        raise SystemExit("ffmpeg failed")
    elapsed = time.perf_counter() - start
    gl.release()
    return elapsed / frames


def psnr(video: Path, frames: Path) -> float:
    """RGB PSNR of a video against the lossless frames."""
    graph = "[0]scale=flags=accurate_rnd+full_chroma_int,format=gbrp,setpts=N/TB[a];"
    graph += "[1]format=gbrp,setpts=N/TB[b];[a][b]psnr"
    command: list[Word] = ["ffmpeg", "-i", video, "-i", frames, "-lavfi", graph, "-vsync", "0", "-f", "null", "-"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"average:([\d.]+)", log)[0])


def png(bench: Bench, balls: int, frames: int, baseline_frames: int, target: float) -> Result:
    """A slow baseline draws fewer frames; times are compared per frame."""
    scene = glow_scene(balls, bench.rng())
    race = bench.race(
        bench.frame_timer(bench.write_scene(scene, frames), frames),
        lambda: pipe_baseline(bench, scene, baseline_frames, FAST_PNG, "base%04d.png"),
    )
    if len(list(bench.folder.glob("ours*.png"))) != frames:
        return Result("frames are missing", False)
    ours, base = (bench.folder / f"{name}{baseline_frames - 1:04d}.png" for name in ("ours", "base"))
    error = abs(pixels(ours) - pixels(base)).max()
    size = ours.stat().st_size / base.stat().st_size
    picture = Result(f"largest difference {error}/255, size x{size:.2f}", error <= 1 and size <= 1.6)
    return both(race.at_least(target), picture)


def mp4(bench: Bench, balls: int, frames: int, target: float) -> Result:
    scene = glow_scene(balls, bench.rng())
    race = bench.race(
        bench.frame_timer(bench.write_scene(scene, frames), frames, "ours.mp4"),
        lambda: pipe_baseline(bench, scene, frames, FAST_X264, "base.mp4"),
    )
    pipe_baseline(bench, scene, frames, FAST_PNG, "exact%04d.png")
    pipe_baseline(bench, scene, frames, DEFAULT_X264, "base.mp4")
    ours, base = (psnr(bench.folder / name, bench.folder / "exact%04d.png") for name in ("ours.mp4", "base.mp4"))
    size = (bench.folder / "ours.mp4").stat().st_size / (bench.folder / "base.mp4").stat().st_size
    picture = Result(f"{ours:.1f} dB against {base:.1f}, size x{size:.2f}", ours >= base - 0.5 and size <= 1.5)
    return both(race.at_least(target), picture)


WORKLOADS: dict[str, Workload] = {
    "png-8": partial(png, balls=8, frames=120, baseline_frames=120, target=2.5),
    "mp4-8": partial(mp4, balls=8, frames=120, target=2),
    "png-64": partial(png, balls=64, frames=120, baseline_frames=20, target=9),
    "png-1024": partial(png, balls=1024, frames=60, baseline_frames=3, target=80),
}
