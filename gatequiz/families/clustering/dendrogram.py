"""Dendrograms: which one the distances give, and what reading or cutting one shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise
from typing import Any, Literal

from sympy import Expr, Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.clustering import data
from gatequiz.families.clustering.data import claim
from gatequiz.maths.distances import Metric
from gatequiz.maths.hierarchy import (
    LINKAGES,
    Distances,
    Linkage,
    Merge,
    Merger,
    Partition,
    between,
    size,
)
from gatequiz.maths.vectors import Matrix
from gatequiz.problem import Claim, Mistake, Problem, Settings
from gatequiz.record import DIFFICULTIES

FINEST = 14  # heights closer than the tallest over this cannot both be labelled on the axis


@dataclass(frozen=True)
class Given:
    linkage: Linkage
    points: Matrix | None = None
    distances: Matrix | None = None
    metric: Metric = "euclidean"
    ask: Literal["picture", "cut", "join", "claims"] = "picture"
    height: Rational | None = None
    pair: tuple[int, ...] | None = None
    drawn: bool = False


def draw(dice: Dice, settings: Settings) -> Given | None:
    level, ask = DIFFICULTIES.index(settings.difficulty), settings.ask
    from_figure = ask != "picture" and level < 2
    linkage = dice.choice(LINKAGES[:2])
    distances: Matrix | None
    if from_figure:
        points, distances = None, _tree_distances(dice, dice.integer(6, 7) + level)
    else:
        points, distances = data.random_source(dice, 4 + (level > 0), plane=level == 2)
    merges = Merger(data.read_distances(points, distances, "manhattan"), linkage).merges()
    if any(merge.tied for merge in merges) or not _legible(merges):
        return None
    height = pair = None
    if ask in ("cut", "claims"):
        # Below the second merge, every linkage gives the same clusters.
        below, above = dice.choice(list(pairwise(merges if from_figure else merges[1:])))
        height = dice.integer(int(below.height), int(above.height) - 1) + S.Half
    if ask == "join":
        merge = dice.choice([merge for merge in merges if len(merge.cluster) > 2])
        pair = tuple(sorted(dice.choice(side) + 1 for side in (merge.first, merge.second)))
    return Given(
        linkage, points, distances, "manhattan", ask, height, pair, from_figure or ask == "picture"
    )


def _tree_distances(dice: Dice, count: int) -> Distances:
    """The heights at which points meet in a random tree, which every linkage turns back into it."""
    rows = [[S.Zero] * count for _ in range(count)]
    clusters = [[i] for i in range(count)]
    for height in sorted(dice.sample(range(1, FINEST - 1), count - 1)):
        first, second, *clusters = dice.shuffled(clusters)
        for i in first:
            for j in second:
                rows[i][j] = rows[j][i] = S(height)
        clusters.append(first + second)
    return tuple(map(tuple, rows))


def _legible(merges: list[Merge]) -> bool:
    heights = sorted(set(map(size, (S.Zero, *(merge.height for merge in merges)))))
    return all(FINEST * (high - low) >= heights[-1] for low, high in pairwise(heights))


def pose(given: Given) -> Problem:
    d = data.read_distances(given.points, given.distances, given.metric)
    cuts = given.ask in ("cut", "claims")
    require(cuts or given.height is None, "height goes with ask=cut or ask=claims.")
    require(given.ask == "join" or not given.pair, "pair goes with ask=join.")
    from_figure = given.drawn and given.ask != "picture"
    merger = Merger(d, given.linkage)
    merges = merger.merges()
    if any(merge.tied for merge in merges):
        _require_one_answer(given, merger, merges)
    results: dict[str, Any] = {"heights": tuple(merge.height for merge in merges)}
    values = data.source_values(given.points, d)
    values |= {"merges": merges, "between": partial(between, d), "tree": data.dendrogram(merges)}
    values["from_figure"] = from_figure
    rivals = {
        f"used-{linkage}": Merger(d, linkage).merges()
        for linkage in LINKAGES
        if linkage != given.linkage and not from_figure
    }
    if given.ask == "picture":
        pictures = list(_pictures(merges, rivals)) if given.drawn else []
        return Problem(results, ("heights",), values, claims=pictures)
    if given.ask == "join":
        pair = tuple(n - 1 for n in given.pair or ())
        valid = len(set(pair)) == len(pair) == 2 and all(0 <= i < len(d) for i in pair)
        require(valid, f"ask=join needs pair: two different numbers from 1 to {len(d)}.")
        meeting = _meeting(merges, pair)
        mistakes = [Mistake(tag, _meeting(run, pair).height) for tag, run in rivals.items()]
        mistakes.append(Mistake("direct-distance", d[pair[0]][pair[1]]))
        mistakes += [Mistake("first-merge", _meeting(merges, (i,)).height) for i in pair]
        mistakes += [Mistake("other-merge", merge.height) for merge in merges]
        whole = [mistake for mistake in mistakes if mistake.value.is_Integer]
        values |= {"meeting": meeting, "ends": pair}
        return Problem(results | {"join": meeting.height}, ("join",), values, whole)
    require(given.height is not None and given.height > 0, "This ask needs a positive height.")
    require(
        given.height not in results["heights"],
        "height is exactly that of a merge, and books differ on whether such a merge is kept. "
        "Cut slightly above or below it.",
    )
    clusters = _cut(merges, given.height)
    results["clusters"] = S(len(clusters))
    values |= {"clusters": clusters, "kept": len(d) - len(clusters)}
    if given.ask == "claims":
        return Problem(results, ("clusters",), values, claims=list(_claims(merges, clusters)))
    counts = [(tag, len(_cut(run, given.height))) for tag, run in rivals.items()]
    counts += [
        ("merges-above", len(clusters) - 1),
        ("merges-below", len(d) - len(clusters)),
        ("forgot-single-points", sum(len(cluster) > 1 for cluster in clusters)),
        ("ignored-merges", len(d)),
    ]
    return Problem(results, ("clusters",), values, [Mistake(t, S(n)) for t, n in counts if n])


def _require_one_answer(given: Given, merger: Merger, merges: list[Merge]) -> None:
    """Ties are harmless if each pair of points meets at one height, however they are broken."""
    if given.linkage != "single":
        met = {
            (i, j, merge.height) if i < j else (j, i, merge.height)
            for level in merger.levels()
            for merge in level
            for i in merge.first
            for j in merge.second
        }
        require(
            len(met) == len(merges) * (len(merges) + 1) // 2,
            f"{'points' if given.points else 'distances'}: two pairs of clusters tie, and the "
            "dendrogram depends on which is merged first. Change one value slightly.",
        )


def _meeting(merges: list[Merge], points: tuple[int, ...]) -> Merge:
    return next(merge for merge in merges if set(points) <= set(merge.cluster))


def _cut(merges: list[Merge], height: Expr) -> Partition:
    below = [merge.after for merge in merges if size(merge.height) < size(height)]
    return below[-1] if below else tuple((i,) for i in range(len(merges) + 1))


def _pictures(merges: list[Merge], rivals: dict[str, list[Merge]]) -> Iterator[Claim]:
    runs = [("right", merges), *rivals.items()]
    pairs = list(combinations(range(len(merges) + 1), 2))
    # The rival gets slips of its own, or the key would be the picture that the others resemble.
    for _, run in runs[:2]:
        for i, j in [(merge.first[-1], run[-1].second[-1]) for merge in run[:2]]:
            runs.append(("wrong-pairs", _exchanged(run, i, j)))
    seen = set()
    for tag, run in runs:
        meetings = tuple(_meeting(run, pair).height for pair in pairs)
        if meetings not in seen and (run is merges or _legible(run)):
            seen.add(meetings)
            wrong = next(
                (
                    (pair, h)
                    for pair, h in zip(pairs, meetings)
                    if h != _meeting(merges, pair).height
                ),
                None,
            )
            about = (*wrong, _meeting(merges, wrong[0]).height) if wrong else ()
            statement = data.Statement(tag, about, not wrong)
            yield Claim(statement, not wrong, tag if wrong else "wrong-pairs", data.dendrogram(run))


def _exchanged(merges: list[Merge], i: int, j: int) -> list[Merge]:
    def renamed(cluster: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted({i: j, j: i}.get(point, point) for point in cluster))

    return [m._replace(first=renamed(m.first), second=renamed(m.second)) for m in merges]


def _claims(merges: list[Merge], clusters: Partition) -> Iterator[Claim]:
    for count in range(max(2, len(clusters) - 1), len(clusters) + 2):
        yield claim("count", (count,), count == len(clusters), "misjudged-cut", "count")
    for cluster in (merge.cluster for merge in merges[:-1]):
        ideas = [f"point {i}" for i in cluster]
        yield claim("cluster", (cluster,), cluster in clusters, "misjudged-cut", *ideas)
    for pair in combinations(range(len(merges) + 1), 2):
        together = any(set(pair) <= set(cluster) for cluster in clusters)
        about = (*pair, _meeting(merges, pair).height)
        kind = "together" if sum(pair) % 2 else "apart"
        true = together == (kind == "together")
        yield claim(kind, about, true, "misjudged-pair", f"point {pair[0]}", f"pair {about[2]}")
