"""Lays out a plot. Ticks stand outside the frame and names in a legend, clear of the data."""

import math
from functools import lru_cache

from gatequiz.figures import Pair, Plot, Point
from gatequiz.figures.canvas import Canvas, distance_to_segment, text_width
from gatequiz.figures.describe import number
from gatequiz.figures.geometry import Window, cut, window_of

TOP = 18
TICK_SIZE = 8
ROOM = 14  # points that are enough around a name


def lay_out(plot: Plot) -> Canvas:
    window = window_of(plot)
    columns, rows = window.right - window.left, window.top - window.bottom
    cell = min(26, 156 // max(columns, rows))
    ends = (window.bottom, window.top)
    left = 10 + max(text_width(number(edge * window.step)) for edge in ends)
    right, bottom = left + columns * cell, TOP + rows * cell

    def place(at: Pair) -> Pair:
        x, y = at[0] / window.step - window.left, at[1] / window.step - window.bottom
        return (left + x * cell, bottom - y * cell)

    canvas = Canvas(right + 10 + text_width(plot.axes[0]), bottom + 16)
    cuts = [(line, *cut(line, window)) for line in plot.lines]
    for line, _, side in cuts:
        if line.shaded:
            canvas.polygon("shade", list(map(place, side)))
    grid = _grid(window, left, cell)
    canvas.paths += grid.paths
    canvas.labels += grid.labels
    origin = place((0, 0))
    strokes: list[tuple[Pair, Pair]]
    strokes = [((left, origin[1]), (right, origin[1])), ((origin[0], bottom), (origin[0], TOP))]
    for axis in strokes:
        canvas.line("thin", *axis)
    canvas.text((right + 4, origin[1]), plot.axes[0], "start")
    half = text_width(plot.axes[1]) / 2
    canvas.text((max(origin[0], half + 2), TOP - 9), plot.axes[1])
    for line, (start, end), _ in cuts:
        strokes.append((place(start), place(end)))
        canvas.line("dashed" if line.dashed else "line", *strokes[-1])
    for segment in plot.segments:
        strokes.append((place(segment.start), place(segment.end)))
        draw = canvas.arrow if segment.arrow else canvas.line
        draw("dashed" if segment.dashed else "line", *strokes[-1])
    taken = [place(point.at) for point in plot.points]
    for point, at in zip(plot.points, list(taken)):
        canvas.mark(point.mark, at)
        if point.ringed:
            canvas.circle("thin", at, 6.8)
        if point.label:
            taken.append(_clearest(point, at, taken, strokes))
            canvas.text(taken[-1], point.label)
    _legend(canvas, plot)
    return canvas


@lru_cache(maxsize=256)
def _grid(window: Window, left: float, cell: int) -> Canvas:
    width, height = (window.right - window.left) * cell, (window.top - window.bottom) * cell
    canvas = Canvas(width, height)
    across = {i: left + (i - window.left) * cell for i in range(window.left, window.right + 1)}
    up = {i: TOP + (window.top - i) * cell for i in range(window.bottom, window.top + 1)}
    grid = [f"M{x:g} {TOP}v{height}" for x in across.values()]
    grid += [f"M{left:g} {y}h{width}" for y in up.values()]
    canvas.paths.append(("grid", "".join(grid)))
    widest = max(text_width(number(edge * window.step)) for edge in window[:2])
    every = math.ceil(widest * 0.9 / cell)
    for i, x in across.items():
        if i % every == 0:
            canvas.text((x, TOP + height + 8), number(i * window.step), size=TICK_SIZE)
    for i, y in up.items():
        if i % min(every, 2) == 0:
            canvas.text((left - 4, y), number(i * window.step), "end", TICK_SIZE)
    return canvas


def _clearest(point: Point, at: Pair, taken: list[Pair], strokes: list[tuple[Pair, Pair]]) -> Pair:
    """A place beside a point with room enough, or else the one with most."""
    gap = 2.5 * point.ringed
    dx, dy = 4.5 + gap + text_width(point.label) / 2, 7.5 + gap
    spots = [(at[0] + i * dx, at[1] + j * dy) for j in (-1, 1) for i in (1, -1)]
    spots += [(at[0] + i * (dx + 2), at[1]) for i in (1, -1)]
    spots += [(at[0], at[1] + j * (dy + 3)) for j in (-1, 1)]

    def room(spot: Pair) -> float:
        to_marks = [math.dist(spot, other) for other in taken if other != at]
        to_strokes = [2 * distance_to_segment(spot, *stroke) for stroke in strokes]
        return min(*to_marks, *to_strokes)

    # The corners come first, since the other places lie on grid lines.
    return next((spot for spot in spots if room(spot) >= ROOM), None) or max(spots, key=room)


def _legend(canvas: Canvas, plot: Plot) -> None:
    named = [line for line in plot.lines if line.name]
    names = [name for _, name in plot.legend] + [line.name for line in named]
    if not names:
        return
    x = canvas.width + 12
    rows = [TOP + 6 + 15 * row for row in range(len(names))]
    for y, name in zip(rows, names):
        canvas.text((x + 14, y), name, "start")
    for y, (mark, _) in zip(rows, plot.legend):
        canvas.mark(mark, (x, y))
    for y, line in zip(rows[len(plot.legend) :], named):
        canvas.line("dashed" if line.dashed else "line", (x - 9, y), (x + 9, y))
    canvas.width = x + 18 + max(map(text_width, names))
    canvas.height = max(canvas.height, rows[-1] + 10)
