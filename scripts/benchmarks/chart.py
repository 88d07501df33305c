"""A line chart as SVG, with nothing that GitHub would strip."""

import math
from collections.abc import Callable, Iterable
from html import escape

WIDTH, HEIGHT = 760, 400
LEFT, RIGHT, TOP, BOTTOM = 64, 600, 52, 348
BASELINE_COLOUR = "#8a8f99"
COLOURS = ["#d9480f", "#1c6fd1", "#2b8a3e", "#8b3fc4"]
LABEL_SPACING = 17


def log_axis(values: Iterable[float], start: float, end: float) -> tuple[Callable[[float], float], list[float]]:
    """The place of a value, and the powers of ten to mark."""
    logs = [math.log10(value) for value in values]
    low, high = min(logs) - 0.1, max(logs) + 0.1
    marks = [10.0**power for power in range(math.ceil(low), math.floor(high) + 1)]
    return lambda value: start + (end - start) * (math.log10(value) - low) / (high - low), marks


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(words)}</text>'


def log_log_chart(title: str, x_name: str, lines: dict[str, dict[int, float]]) -> str:
    """The first line is the baseline, and is grey. Points at or below zero are noise, and are left out."""
    lines = {name: {x: y for x, y in line.items() if y > 0} for name, line in lines.items()}
    x_of, x_marks = log_axis((x for line in lines.values() for x in line), LEFT, RIGHT)
    y_of, y_marks = log_axis((y for line in lines.values() for y in line.values()), BOTTOM, TOP)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" height="{HEIGHT}"'
        ' font-family="system-ui, sans-serif" font-size="13" fill="#555a63">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="8" fill="#fff"/>',
        text(20, 30, title, 'font-size="16" font-weight="600" fill="#1b1c1f"'),
        text((LEFT + RIGHT) / 2, BOTTOM + 40, x_name, 'text-anchor="middle"'),
    ]
    for x in x_marks:
        parts.append(f'<path d="M{x_of(x):.1f} {TOP}V{BOTTOM}" stroke="#eceded"/>')
        parts.append(text(x_of(x), BOTTOM + 20, f"{x:,.0f}", 'text-anchor="middle"'))
    for y in y_marks:
        parts.append(f'<path d="M{LEFT} {y_of(y):.1f}H{RIGHT}" stroke="#dcdee1"/>')
        parts.append(text(LEFT - 8, y_of(y) + 4, f"{y:,g}", 'text-anchor="end"'))

    labels = []
    for (name, line), colour in zip(lines.items(), [BASELINE_COLOUR, *COLOURS], strict=False):
        points = [(x_of(x), y_of(y)) for x, y in line.items()]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.5"/>')
        parts += [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}"/>' for x, y in points]
        labels.append((*points[-1], name, colour))
    lowest: dict[float, float] = {}  # The last label's height, among those that end at one x.
    for x, y, name, colour in sorted(labels):
        lowest[x] = max(y, lowest.get(x, 0) + LABEL_SPACING)
        parts.append(text(x + 12, lowest[x] + 4, name, f'fill="{colour}" font-weight="600"'))
    return "\n".join([*parts, "</svg>\n"])
