"""Paths and labels at page positions, in points, with y growing downwards."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from gatequiz.figures import Mark, Pair

FONT_SIZE = 10
_VARIABLE = re.compile(r"(?<![A-Za-z])([a-zŷη])(?![A-Za-z])")

Style = Literal["grid", "shade", "thin", "line", "dashed", "solid", "open", "blank"]
Anchor = Literal["start", "middle", "end"]


class Label(NamedTuple):
    x: float
    y: float
    pieces: tuple[tuple[str, str], ...]  # upright text, then a variable in italics
    anchor: Anchor
    size: int


@lru_cache(maxsize=1024)
def text_width(text: str) -> float:
    return sum(3.4 if letter in " .,()₀₁₂₃₄₅₆₇₈₉il" else 5.8 for letter in text)


@lru_cache(maxsize=1024)
def _pieces(text: str) -> tuple[tuple[str, str], ...]:
    parts = [*_VARIABLE.split(text), ""]
    return tuple(zip(parts[::2], parts[1::2]))


@dataclass
class Canvas:
    width: float
    height: float
    paths: list[tuple[Style, str]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def line(self, style: Style, *corners: Pair) -> None:
        self.paths.append((style, "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in corners)))

    def polygon(self, style: Style, corners: Sequence[Pair]) -> None:
        self.line(style, *corners)
        self.paths[-1] = (style, self.paths[-1][1] + "Z")

    def box(self, style: Style, centre: Pair, width: float, height: float) -> None:
        left, top = centre[0] - width / 2, centre[1] - height / 2
        self.paths.append((style, f"M{left:.1f} {top:.1f}h{width:g}v{height:g}h{-width:g}Z"))

    def circle(self, style: Style, centre: Pair, radius: float) -> None:
        arc = f"a{radius} {radius} 0 1 0"
        start = f"M{centre[0] - radius:.1f} {centre[1]:.1f}"
        self.paths.append((style, f"{start}{arc} {2 * radius} 0{arc} {-2 * radius} 0Z"))

    def arrow(self, style: Style, start: Pair, end: Pair) -> None:
        angle = math.atan2(start[1] - end[1], start[0] - end[0])
        barbs = [
            (end[0] + 6 * math.cos(angle + turn), end[1] + 6 * math.sin(angle + turn))
            for turn in (-0.33, 0.33)
        ]
        self.line(style, start, end)
        self.polygon("solid", [end, *barbs])

    def mark(self, mark: Mark, at: Pair) -> None:
        """Classes differ in fill as well as shape, so a poor photocopy tells them apart."""
        x, y = at
        if mark == "circle":
            self.circle("solid", at, 3.2)
        elif mark == "square":
            self.box("open", at, 6.6, 6.6)
        elif mark == "triangle":
            self.polygon("open", [(x, y - 4.6), (x + 4.2, y + 3), (x - 4.2, y + 3)])
        else:
            self.line("line", (x - 3.6, y - 3.6), (x + 3.6, y + 3.6))
            self.line("line", (x - 3.6, y + 3.6), (x + 3.6, y - 3.6))

    def text(self, at: Pair, text: str, anchor: Anchor = "middle", size: int = FONT_SIZE) -> None:
        """`at` is halfway up the letters."""
        x, y = round(at[0], 1), round(at[1] + size * 0.32, 1)
        self.labels.append(Label(x, y, _pieces(text), anchor, size))

    def tag(self, at: Pair, text: str) -> None:
        """Text on a blank patch, for a label that sits on its line."""
        self.box("blank", at, round(text_width(text)) + 3, FONT_SIZE + 1)
        self.text(at, text)


def distance_to_segment(at: Pair, start: Pair, end: Pair) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((at[0] - start[0]) * dx + (at[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    return math.dist(at, between(start, end, min(1, max(0, along))))


def between(start: Pair, end: Pair, share: float) -> Pair:
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
