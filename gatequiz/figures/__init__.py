"""Figures as data. Labels are plain text; coordinates may be given as exact numbers."""

from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

Mark = Literal["circle", "square", "triangle", "cross"]
Pair: TypeAlias = tuple[float, ...]


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Point(_Part, frozen=True):
    at: Pair
    mark: Mark = "circle"
    label: str = ""
    ringed: bool = False


class Line(_Part, frozen=True):
    """The line w·x + b = 0."""

    w: Pair
    b: float
    name: str = ""  # for the legend
    dashed: bool = False
    shaded: bool = False  # on the side where w·x + b > 0


class Segment(_Part, frozen=True):
    start: Pair
    end: Pair
    arrow: bool = False
    dashed: bool = False


class Plot(_Part, frozen=True, tag="plot", tag_field="kind"):
    """Points and lines on a grid, with one scale on both axes."""

    points: tuple[Point, ...] = ()
    lines: tuple[Line, ...] = ()
    segments: tuple[Segment, ...] = ()
    legend: tuple[tuple[Mark, str], ...] = ()
    axes: tuple[str, str] = ("x₁", "x₂")
    include: tuple[Pair, ...] = ()  # more places to keep in view, as for plots that are compared


class Network(_Part, frozen=True, tag="network", tag_field="kind"):
    """Layers of units from left to right."""

    layers: tuple[tuple[str, ...], ...]  # each unit's name
    # For each layer after the first, a row a unit: "" is an edge with no label, None is no edge.
    weights: tuple[tuple[tuple[str | None, ...], ...], ...]
    notes: tuple[tuple[str, str], ...] = ()  # a unit's name and what stands under it, as its bias
    captions: tuple[str, ...] = ()  # one above each layer


class Tree(_Part, frozen=True, tag="tree", tag_field="kind"):
    label: str
    branches: tuple[tuple[str, "Tree"], ...] = ()


class Dendrogram(_Part, frozen=True, tag="dendrogram", tag_field="kind"):
    leaves: tuple[str, ...]
    # Two clusters and a height. Leaves are numbered from 0, and each merge takes the next number.
    merges: tuple[tuple[int, int, float], ...]


Figure: TypeAlias = Plot | Network | Tree | Dendrogram


def frozen(figure: Figure) -> Figure:
    """The figure as it is stored, with floats for its exact numbers."""
    return msgspec.convert(msgspec.to_builtins(figure, enc_hook=_as_float), type(figure))


def _as_float(number: object) -> float:
    # sympy's own conversion goes through mpmath, which is slow for a mere fraction.
    top, bottom = getattr(number, "p", None), getattr(number, "q", 1)
    return float(number if top is None else top / bottom)  # type: ignore[arg-type]
