"""Top-down clustering: a split by a splinter group, or by the least sum of squares."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.clustering import data
from gatequiz.families.clustering.data import claim
from gatequiz.maths.distances import Metric
from gatequiz.maths.hierarchy import (
    Distances,
    Partition,
    Round,
    diameter,
    link,
    size,
    splinter_outcomes,
    splinter_rounds,
    two_way,
)
from gatequiz.maths.kmeans import spread
from gatequiz.maths.vectors import Matrix, centroid, manhattan, total
from gatequiz.problem import Claim, Mistake, Problem, Settings
from gatequiz.record import DIFFICULTIES


@dataclass(frozen=True)
class Given:
    points: Matrix | None = None
    distances: Matrix | None = None
    metric: Metric = "euclidean"
    ask: Literal["split", "diameter", "claims", "squares"] = "split"


def draw(dice: Dice, settings: Settings) -> Given | None:
    level = DIFFICULTIES.index(settings.difficulty)
    if settings.ask == "squares":
        line = tuple(sorted(dice.points(4 + level, 1, 0, 16 + 2 * level)))
        costs = sorted((spread(line[:i]) + spread(line[i:]), i) for i in range(1, len(line)))
        pleasant = costs[0][0].q <= 2 and costs[0][0] != costs[1][0]
        return Given(line, ask="squares") if pleasant else None
    points, distances = data.random_source(dice, 4 + (level > 0), plane=level == 2)
    rounds = splinter_rounds(data.read_distances(points, distances, "manhattan"))
    if any(len(turn.movers) > 1 for turn in rounds) or (len(rounds) == 2 and dice.chance(0.8)):
        return None
    if any(pull.excess == 0 for turn in rounds for pull in turn.pulls):
        return None
    return Given(points, distances, "manhattan", settings.ask)


def pose(given: Given) -> Problem:
    d = data.read_distances(given.points, given.distances, given.metric)
    name = "points" if given.points else "distances"
    require(any(map(any, d)), f"{name}: the points are all in one place, so there is no split.")
    if given.ask == "squares":
        return _squares(given.points, d)
    rounds = splinter_rounds(d)
    tied = any(len(turn.movers) > 1 for turn in rounds)
    require(
        not tied or len(splinter_outcomes(d)) == 1,
        f"{name}: two points tie to move to the splinter group, and the result depends on which "
        "goes. Change one value slightly.",
    )
    split = two_way(len(d), rounds[-1].splinter)
    widths = tuple(diameter(d, cluster) for cluster in split)
    widest = max(widths, key=size)
    results = {"split": _numbered(split), "diameter": widest}
    values = data.source_values(given.points, d)
    values |= {"rounds": rounds, "tied": tied, "parts": split, "widths": widths}
    wrong = list(_wrong_splits(d, rounds))
    if given.ask == "claims":
        return Problem(results, ("split",), values, claims=list(_claims(len(d), rounds, split)))
    if given.ask == "split":
        return Problem(results, ("split",), values, [Mistake(t, _numbered(s)) for t, s in wrong])
    mistakes = [
        Mistake("whole-diameter", diameter(d, tuple(range(len(d))))),
        Mistake("smaller-diameter", min(widths, key=size)),
        Mistake("gap-between", link(d, split[0], split[1], "single")),
        *(Mistake(tag, max((diameter(d, c) for c in slip), key=size)) for tag, slip in wrong[:2]),
    ]
    return Problem(results, ("diameter",), values, [m for m in mistakes if m.value != 0])


def _numbered(split: Partition) -> Partition:
    """With the points counted from 1, as `solve` reports them."""
    return tuple(tuple(i + 1 for i in cluster) for cluster in split)


def _wrong_splits(d: Distances, rounds: list[Round]) -> Iterator[tuple[str, Partition]]:
    count, last = len(d), rounds[-1]
    for turn in rounds[1:-1]:
        yield "stopped-early", two_way(count, turn.splinter)
    for pull in sorted(last.pulls, key=lambda pull: -size(pull.excess)):
        yield "moved-too-many", two_way(count, (*last.splinter, pull.point))
    for pull in rounds[0].pulls:
        if pull.point not in rounds[0].movers:
            yield "wrong-founder", two_way(count, (pull.point,))


def _claims(count: int, rounds: list[Round], split: Partition) -> Iterator[Claim]:
    founder, splinter = rounds[0].movers[0], rounds[-1].splinter
    if len(rounds[0].movers) == 1:  # or either cluster might be the splinter group
        for pull in sorted(rounds[0].pulls, key=lambda pull: -size(pull.own))[:3]:
            yield claim("founder", (pull.point,), pull.point == founder, "wrong-founder", "founder")
        for number in range(2, min(count, 4)):
            yield claim("size", (number,), number == len(splinter), "misjudged-group", "size")
    for pair in combinations(range(count), 2):
        together = any(set(pair) <= set(cluster) for cluster in split)
        yield claim("together", pair, together, "misjudged-group", *(f"point {i}" for i in pair))


def _squares(typed: Matrix | None, d: Distances) -> Problem:
    points = data.read_points(typed) if typed else ()
    if not points or len(points[0]) > 1:
        raise BadInput("ask=squares needs points on a line, as in points=1,2,6,9.")
    line = tuple(sorted(points))
    cuts = [(line[:i], line[i:]) for i in range(1, len(line))]
    costs = [spread(left) + spread(right) for left, right in cuts]
    least = min(costs)
    best = cuts[costs.index(least)]
    gaps = [right[0][0] - left[-1][0] for left, right in cuts]
    at_widest = [cost for cost, gap in zip(costs, gaps) if gap == max(gaps)]
    mistakes = [
        # Where gaps tie for widest, the best cut may be at one of them.
        Mistake("other-cut" if least in at_widest else "widest-gap", at_widest[0]),
        *(Mistake("other-cut", cost) for cost in sorted(costs)[1:3]),
        Mistake("not-squared", total(manhattan(x, centroid(c)) for c in best for x in c)),
        Mistake("one-cluster", max(map(spread, best))),
        Mistake("variances", total(spread(cluster) / len(cluster) for cluster in best)),
        Mistake("gave-fall", spread(line) - least),
    ]
    rows = [
        [([x for (x,) in side], centroid(side)[0], spread(side)) for side in cut] for cut in cuts
    ]
    values = data.source_values(points, d) | {"rows": rows, "costs": costs, "whole": spread(line)}
    return Problem({"cost": least}, ("cost",), values, mistakes)
