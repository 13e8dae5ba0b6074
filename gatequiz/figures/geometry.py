"""What part of the plane a plot shows, and where its lines cross that part."""

import math
from typing import NamedTuple

from gatequiz.figures import Line, Pair, Plot

MAX_CELLS = 14


class Window(NamedTuple):
    """The edges count in grid steps from the origin."""

    left: int
    right: int
    bottom: int
    top: int
    step: float

    def corners(self) -> list[Pair]:
        left, right, bottom, top = (edge * self.step for edge in self[:4])
        return [(left, bottom), (right, bottom), (right, top), (left, top)]


def window_of(plot: Plot) -> Window:
    places: list[Pair] = [(0, 0), *plot.include, *(point.at for point in plot.points)]
    places += [end for segment in plot.segments for end in (segment.start, segment.end)]
    centre = tuple((min(axis) + max(axis)) / 2 for axis in zip(*places))
    places += [_nearest(line, centre) for line in plot.lines]
    xs, ys = zip(*places)
    step = _step(max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
    left, right, bottom, top = (
        outward(edge / step + margin)
        for axis in (xs, ys)
        for outward, edge, margin in ((math.floor, min(axis), -0.5), (math.ceil, max(axis), 0.5))
    )
    # A thin strip leaves no room to see a line's slope.
    right = max(right, left + (top - bottom + 1) // 2)
    top = max(top, bottom + (right - left + 1) // 2)
    return Window(left, right, bottom, top, step)


def _step(span: float) -> float:
    if 1 <= span <= MAX_CELLS - 2:
        return 1
    unit = 10.0 ** math.floor(math.log10(span / (MAX_CELLS - 2)))
    return next(unit * k for k in (1, 2, 5, 10, 20) if span / (unit * k) <= MAX_CELLS - 2)


def score(line: Line, at: Pair) -> float:
    return line.w[0] * at[0] + line.w[1] * at[1] + line.b


def _nearest(line: Line, at: Pair) -> Pair:
    shift = score(line, at) / (line.w[0] ** 2 + line.w[1] ** 2)
    return (at[0] - shift * line.w[0], at[1] - shift * line.w[1])


def cut(line: Line, window: Window) -> tuple[list[Pair], list[Pair]]:
    """The ends of the line in the window, and the corners of the part on its positive side."""
    corners = window.corners()
    ends: list[Pair] = []
    side: list[Pair] = []
    for here, there in zip(corners, corners[1:] + corners[:1]):
        a, b = score(line, here), score(line, there)
        if a > 0:
            side.append(here)
        if (a > 0) != (b > 0):
            ends.append(tuple(p + (q - p) * a / (a - b) for p, q in zip(here, there)))
            side.append(ends[-1])
    return ends, side
