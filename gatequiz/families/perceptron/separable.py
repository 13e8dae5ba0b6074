"""Which data sets a line can separate, and which point stands in the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from operator import mul
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import class_plot, point_names
from gatequiz.families.separation import Classes, class_legend, class_names, read_classes
from gatequiz.figures import Plot
from gatequiz.maths.perceptron import Rule, rule_named
from gatequiz.maths.separability import nearest
from gatequiz.maths.vectors import Matrix, Vector, squared_norm, transpose, vector
from gatequiz.problem import Claim, Problem, Settings

MAX_REMOVALS = 20


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    ask: Literal["tables", "plots", "remove"] = "tables"
    sizes: tuple[int, ...] | None = None


class Case(NamedTuple):
    data: Classes
    removed: str = ""


# Points, features, and the least and greatest coordinate.
_SHAPES = {
    "plots": {"easy": (4, 2, 0, 3), "medium": (6, 2, -2, 2), "hard": (8, 2, -2, 3)},
    "tables": {"easy": (4, 2, 0, 2), "medium": (5, 2, -2, 2), "hard": (5, 3, 0, 1)},
    "remove": {"medium": (5, 2, 0, 4), "hard": (7, 2, 0, 5)},
}


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule = rule_named(settings.rule)
    if settings.ask == "remove":
        data = _data_set(dice, settings, rule, separable=False)
        cases = [data.without(i) for i in range(len(data.points))]
        right = sum(case.separable for case in cases)
        fair = all(_is_plain(case) for case in cases if case.separable)
        if fair and right >= settings.right and len(cases) - right >= 4 - settings.right:
            return Given(data.points, data.labels, "remove")
        return None
    sets = [_data_set(dice, settings, rule, i < settings.right) for i in range(4)]
    if len({frozenset(data.points) for data in sets}) < 4:
        return None
    return Given(
        tuple(point for data in sets for point in data.points),
        tuple(label for data in sets for label in data.labels),
        settings.ask,
        tuple(len(data.points) for data in sets),
    )


def _data_set(dice: Dice, settings: Settings, rule: Rule, separable: bool) -> Classes:
    """Labelled by a line, and then spoilt by one swap, so that the two kinds look alike."""
    count, features, low, high = _SHAPES[settings.ask][settings.difficulty]
    slanted = settings.difficulty != "easy"
    # Plain integers, since most tries are thrown away.
    grid = list(product(range(low, high + 1), repeat=features))
    while True:
        points = sorted(dice.sample(grid, count))
        normal = [dice.random() - 0.5 for _ in range(features)]
        heights = [sum(map(mul, normal, point)) for point in points]
        cut = sorted(heights)[dice.integer(max(2, count // 2 - 1), min(count - 2, count // 2 + 1))]
        positive = [height >= cut for height in heights]
        if not separable:
            i = dice.choice(range(count))
            j = dice.choice([j for j in range(count) if positive[j] != positive[i]])
            positive[i], positive[j] = positive[j], positive[i]
        if (slanted or not separable) and _one_feature_splits(points, positive):
            continue
        data = Classes(tuple(map(vector, points)), tuple(map(rule.label, positive)))
        if _is_plain(data) if separable else not data.separable:
            return data


def _one_feature_splits(points: Sequence[Sequence[int]], positive: Sequence[bool]) -> bool:
    for column in zip(*points):
        ups, downs = ([x for x, y in zip(column, positive) if y == side] for side in (True, False))
        if max(ups) < min(downs) or max(downs) < min(ups):
            return True
    return False


def _is_plain(data: Classes) -> bool:
    """Whether there is a gap between the classes, wide enough to see."""
    return bool(5 * squared_norm(nearest(data.points, data.positive).gap) >= 1)


def pose(given: Given) -> Problem:
    data = read_classes(given.points, given.labels)
    values: dict[str, Any] = {"data": data, "classes": class_names(given.labels)}
    if given.ask == "remove":
        require(given.sizes is None, "sizes does not go with ask=remove, which takes one data set.")
        return _removals(data, values)
    if given.sizes is not None:
        return _several(given, given.sizes, values)
    results: dict[str, Any] = {"separable": data.separable}
    if data.line:
        results["w"], results["b"] = data.line
    elif data.shared:
        results |= {"shared": data.shared.positive, "weights": data.shared.weights}
    return Problem(results, ("separable",), values)


def _several(given: Given, sizes: tuple[int, ...], values: dict[str, Any]) -> Problem:
    require(
        min(sizes) > 0 and sum(sizes) == len(given.points),
        f"sizes must be positive and add up to {len(given.points)}, the number of points.",
    )
    sets = [
        Classes(given.points[end - size : end], given.labels[end - size : end])
        for size, end in zip(sizes, accumulate(sizes))
    ]
    # One window for all, so that the plots can be compared.
    columns = transpose(given.points)
    corners = (tuple(map(min, columns)), tuple(map(max, columns)))

    def picture(data: Classes) -> Plot | None:
        if given.ask != "plots":
            return None
        plot = class_plot(data.points, data.labels)
        require(plot, "ask=plots needs points with two features, and at most 30 in a data set.")
        return plot and replace(plot, include=corners)

    return Problem(
        {"separable": tuple(data.separable for data in sets)},
        ("separable",),
        values,
        claims=[
            Claim(Case(d), d.separable, "missed-line" if d.separable else "hulls-meet", picture(d))
            for d in sets
        ],
    )


def _removals(data: Classes, values: dict[str, Any]) -> Problem:
    count = len(data.points)
    require(count <= MAX_REMOVALS, f"ask=remove takes at most {MAX_REMOVALS} points.")
    require(not data.separable, "These points are separable already: leave out ask=remove.")
    names = point_names(count)
    cases = [Case(data.without(i), name) for i, name in enumerate(names)]
    assert data.shared
    involved = [name for name, weight in zip(names, data.shared.weights) if weight]
    plot = class_plot(data.points, data.labels, names=names, legend=class_legend(data.labels))
    return Problem(
        {"separable": False, "removable": tuple(c.removed for c in cases if c.data.separable)},
        ("removable",),
        values | {"names": names, "plot": plot, "involved": involved},
        claims=[
            Claim(c, c.data.separable, "missed-line" if c.data.separable else "still-meet")
            for c in cases
        ],
    )
