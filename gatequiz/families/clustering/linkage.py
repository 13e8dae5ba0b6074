"""Agglomerative clustering: the distance between clusters, and the order and heights of merges."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, combinations
from typing import Any, Literal

from sympy import Add, Expr

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.clustering import data
from gatequiz.families.clustering.data import claim
from gatequiz.maths.distances import Metric, distance
from gatequiz.maths.hierarchy import (
    LINKAGES,
    Distances,
    Linkage,
    Merge,
    Merger,
    between,
    diameter,
    link,
    size,
)
from gatequiz.maths.vectors import Matrix, centroid
from gatequiz.problem import Claim, Mistake, Problem, Settings
from gatequiz.record import DIFFICULTIES

TEMPTING = {"average": ("sum",), "complete": ("sum", "max-min")}  # formulas that are no linkage


@dataclass(frozen=True)
class Given:
    linkage: Linkage
    points: Matrix | None = None
    distances: Matrix | None = None
    metric: Metric = "euclidean"
    ask: Literal["heights", "height", "between", "claims", "formula"] = "heights"
    step: int | None = None
    first: int | None = None


def draw(dice: Dice, settings: Settings) -> Given | None:
    level, ask = DIFFICULTIES.index(settings.difficulty), settings.ask
    linkage = dice.choice(LINKAGES if level == 2 or ask in ("between", "formula") else LINKAGES[:2])
    if ask == "formula":
        return Given(linkage, ask="formula")
    if ask == "between":
        plane = dice.points(4 + level, 2, 0, 8) if level else dice.points(5, 1, 0, 20)
        metric: Metric = "euclidean" if linkage != "average" and dice.chance(0.5) else "manhattan"
        ordered = tuple(sorted(plane))
        return Given(linkage, ordered, None, metric, ask, first=dice.integer(2, len(plane) - 2))
    count = 4 if level == 0 and ask == "heights" else 5
    points, distances = data.random_source(dice, count, plane=level > 0)
    merges = Merger(data.read_distances(points, distances, "manhattan"), linkage).merges()
    if any(merge.tied for merge in merges):
        return None
    step = dice.integer(2 + (level > 0), 3 + (level > 0)) if ask == "height" else None
    if step and len(merges[step - 1].cluster) == 2:  # the linkage would not matter
        return None
    return Given(linkage, points, distances, "manhattan", ask, step)


def pose(given: Given) -> Problem:
    if given.ask == "formula":
        return Problem({"linkage": given.linkage}, ("linkage",), claims=list(_formulas(given)))
    require(given.ask == "height" or given.step is None, "step goes with ask=height.")
    require(given.ask == "between" or given.first is None, "first goes with ask=between.")
    d = data.read_distances(given.points, given.distances, given.metric)
    values = data.source_values(given.points, d) | {"between": partial(between, d)}
    if given.ask == "between":
        return _between(given, d, values)
    merges = _merges(given, d)
    heights = tuple(merge.height for merge in merges)
    values |= {"merges": merges, "tree": data.dendrogram(merges)}
    rivals = {
        linkage: Merger(d, linkage).merges() for linkage in LINKAGES if linkage != given.linkage
    }
    if given.ask == "claims":
        claims = list(_claims(merges, rivals))
        return Problem({"heights": heights}, ("heights",), values, claims=claims)
    slips = [(f"used-{name}", tuple(m.height for m in run)) for name, run in rivals.items()]
    entries = sorted((d[i][j] for i, j in combinations(range(len(d)), 2)), key=size)
    slips.append(("smallest-entries", tuple(entries[: len(merges)])))
    slips.append(("first-members", tuple(d[m.first[0]][m.second[0]] for m in merges)))
    slips.append(("added-heights", tuple(accumulate(heights))))
    if given.linkage == "average":
        slips.append(
            ("averaged-averages", tuple(_halving(d, m.first, m.second, merges) for m in merges))
        )
    # A height beyond every distance, or heights that fall, would be ruled out at a glance.
    greatest = size(entries[-1])
    if given.ask == "heights":
        rising = [Mistake(*slip) for slip in slips if list(slip[1]) == sorted(slip[1], key=size)]
        possible = [slip for slip in rising if size(slip.value[-1]) <= greatest]
        return Problem({"heights": heights}, ("heights",), values, possible)
    step = given.step or 0
    require(1 <= step <= len(merges), f"ask=height needs step, from 1 to {len(merges)}.")
    mistakes = [Mistake(tag, wrong[step - 1]) for tag, wrong in slips]
    mistakes = [mistake for mistake in mistakes if size(mistake.value) <= greatest]
    mistakes += [Mistake("other-merge", height) for height in heights[max(step - 2, 0) : step + 1]]
    return Problem({"heights": heights, "height": heights[step - 1]}, ("height",), values, mistakes)


def _merges(given: Given, d: Distances) -> list[Merge]:
    merger = Merger(d, given.linkage)
    merges = merger.merges()
    tied = [step for step, merge in enumerate(merges, 1) if merge.tied]
    if tied:
        where = f"{'points' if given.points else 'distances'}: two pairs tie at merge {tied[0]}"
        require(given.ask != "claims", f"{where}, so the order of the merges is not settled.")
        # Single linkage's heights are the edges of a minimum spanning tree, whatever the ties.
        require(
            given.linkage == "single"
            or all(len({m.height for m in level}) == 1 for level in merger.levels()),
            f"{where}, and the heights depend on how ties are broken. Change one value slightly.",
        )
    return merges


def _halving(d: Distances, a: tuple[int, ...], b: tuple[int, ...], merges: list[Merge]) -> Expr:
    """The distance if each merge takes the plain mean of two distances, whatever the sizes."""

    def weight(i: int, cluster: tuple[int, ...]) -> int:
        return int(2 ** sum(i in m.cluster and set(m.cluster) <= set(cluster) for m in merges))

    return Add(*(d[i][j] / (weight(i, a) * weight(j, b)) for i in a for j in b))


def _between(given: Given, d: Distances, values: dict[str, Any]) -> Problem:
    first, points = given.first or 0, values["points"]
    require(1 <= first < len(d), f"ask=between needs first, from 1 to {len(d) - 1}.")
    a, b = tuple(range(first)), tuple(range(first, len(d)))
    answer = link(d, a, b, given.linkage)
    mistakes = [Mistake(f"used-{name}", link(d, a, b, name)) for name in LINKAGES]
    if points:
        means = centroid(points[:first]), centroid(points[first:])
        mistakes.append(Mistake("used-centroid", distance(*means, given.metric)))
        other = data.pairwise(points, "manhattan" if given.metric == "euclidean" else "euclidean")
        mistakes.append(Mistake("other-metric", link(other, a, b, given.linkage)))
        if given.metric == "euclidean" and given.linkage != "average" and len(points[0]) > 1:
            mistakes.append(Mistake("forgot-root", answer**2))
    if given.linkage == "average":
        mistakes.append(Mistake("divided-by-points", Add(*between(d, a, b)) / len(d)))
    elif given.linkage == "single":
        closest = min((d[i][j] for i, j in combinations(a + b, 2)), key=size)
        mistakes.append(Mistake("within-cluster", closest))
    else:
        mistakes.append(Mistake("within-cluster", diameter(d, a + b)))
    mistakes.append(Mistake("first-members", d[a[0]][b[0]]))
    values |= {"a": a, "b": b}
    places = None if answer.is_Integer and given.metric == "manhattan" else 2
    return Problem({"distance": answer}, ("distance",), values, mistakes, places=places)


def _claims(merges: list[Merge], rivals: dict[Linkage, list[Merge]]) -> Iterator[Claim]:
    runs = {"misjudged-merge": merges} | {f"used-{name}": run for name, run in rivals.items()}
    for step, right in enumerate(merges):
        heights, clusters = set(), set()
        for tag, run in runs.items():
            height, cluster = run[step].height, run[step].cluster
            if step and height not in heights and (height == right.height or height.is_Integer):
                yield claim("height", (step, height), height == right.height, tag, f"height {step}")
            if cluster not in clusters and 0 < step < len(merges) - 1:
                yield claim("forms", (step, cluster), cluster == right.cluster, tag, "order")
            heights.add(height)
            clusters.add(cluster)
    if len(merges) > 2:
        for pair in combinations(range(len(merges) + 1), 2):
            together = any(set(pair) <= set(cluster) for cluster in merges[-2].after)
            yield claim("together", pair, together, "misjudged-merge", "last two")


def _formulas(given: Given) -> Iterator[Claim]:
    """The given linkage is asked by its rule for a merged cluster, and the rest by definition."""
    for name in (*LINKAGES, "centroid"):
        kind, tag = "define", "wrong-formula"
        formulas = (*LINKAGES, "centroid", *TEMPTING.get(name, ()))
        if name == given.linkage:
            kind, tag, formulas = "update", "wrong-update", (*LINKAGES, "halfway")
        for formula in formulas:
            yield claim(kind, (name, formula), name == formula, tag, name, f"{kind} {formula}")
