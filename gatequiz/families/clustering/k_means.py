"""Iterations of k-means: where the points go, where the centres move, and the cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.clustering import data
from gatequiz.families.clustering.data import bare, claim
from gatequiz.families.common import point_names, require_rows, require_size
from gatequiz.families.quantities import require_short
from gatequiz.maths.kmeans import Iteration, endings, iterate, spread
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    centroid,
    manhattan,
    scale,
    squared_distance,
    total,
    transpose,
)
from gatequiz.problem import Claim, Mistake, Problem, Settings
from gatequiz.record import DIFFICULTIES

MAX_ITERATIONS = 20


@dataclass(frozen=True)
class Given:
    points: Matrix
    centres: Matrix
    ask: Literal["cost", "centre", "final", "claims"] = "cost"
    index: int = 1


def draw(dice: Dice, settings: Settings) -> Given | None:
    level, ask = DIFFICULTIES.index(settings.difficulty), settings.ask
    if (
        ask == "final"
        or (level == 0 and ask != "claims")
        or (ask, settings.type) == ("centre", "NAT")
    ):
        points = tuple(sorted(dice.points(5 + level, 1, 0, 24)))
    else:
        points = dice.points(5 + (level > 0), 2, 0, 8)
    count = 3 if level == 2 and ask != "final" else 2
    # Centres that start at one end have far to go, and so need several iterations.
    start = dice.choice((points[:3], points[-3:])) if ask == "final" else points
    centres = tuple(sorted(dice.sample(start, count)))
    if ask != "final" and dice.chance(0.5):
        centres = tuple(sorted(dice.points(count, len(points[0]), 1, int(max(map(max, points))))))
    index = dice.integer(1, count) if ask in ("centre", "final") else 1
    run = _run(points, centres) if ask == "final" else [iterate(points, centres)]
    if any(step.tied for step in run) or any(v.q > 2 for mean in run[-1].after for v in mean):
        return None
    if ask == "final" and len(run) != 2 + level:
        return None
    if len(run[-1].clusters[index - 1]) < 2 or run[0].after[index - 1] == centres[index - 1]:
        return None
    return Given(points, centres, ask, index)


def pose(given: Given) -> Problem:
    points, centres = data.read_points(given.points), given.centres
    require_rows("centres", centres)
    require_short("centres", centres)
    if len(points[0]) == len(centres) == 1:
        centres = data.on_a_line(centres)
    require_size("Each row of centres", centres[0], len(points[0]), "as many as a point")
    require(2 <= len(centres) <= 6, "centres needs 2 to 6 centres, parted by ';'.")
    require(1 <= given.index <= len(centres), f"index must be from 1 to {len(centres)}.")
    run = _run(points, centres) if given.ask == "final" else [iterate(points, centres)]
    _require_one_answer(given, points, run)
    last, j = run[-1], given.index - 1
    costs = tuple(map(spread, last.clusters, last.after))
    results = {
        "clusters": tuple(label + 1 for label in last.labels),
        "centres": last.after,
        "centre": bare(last.after[j]),
        "cost": total(costs),
    }
    values = {
        "points": points,
        "centres": centres,
        "names": point_names(len(points)),
        "run": run,
        "tied": any(step.tied for step in run),
        "members": lambda step, j: [i for i, label in enumerate(step.labels) if label == j],
        "squares": [[squared_distance(x, m) for x in c] for c, m in zip(last.clusters, last.after)],
        "costs": costs,
        "old_cost": total(map(min, last.squares)),
        "plot": data.cluster_plot(points, last.labels, last.after),
    }
    if given.ask == "claims":
        return Problem(results, ("clusters",), values, claims=list(_claims(points, last)))
    if given.ask == "cost":
        return Problem(results, ("cost",), values, _wrong_costs(points, last))
    mistakes = [Mistake(tag, bare(centre)) for tag, centre in _wrong_centres(points, run, j)]
    return Problem(results, ("centre",), values, mistakes)


def _run(points: Matrix, centres: Matrix) -> list[Iteration]:
    """Up to and including the first iteration that moves no centre."""
    run = [iterate(points, centres)]
    while run[-1].after != run[-1].before:
        require(len(run) < MAX_ITERATIONS, f"points: this takes over {MAX_ITERATIONS} iterations.")
        run.append(iterate(points, run[-1].after))
    return run


def _require_one_answer(given: Given, points: Matrix, run: list[Iteration]) -> None:
    """Ties are harmless if what is asked comes out the same however they are broken."""

    def asked(step: Iteration) -> object:
        if given.ask == "cost":
            return total(map(spread, step.clusters, step.after))
        return step.labels if given.ask == "claims" else step.after[given.index - 1]

    ties = [(number, step, i) for number, step in enumerate(run, 1) for i in step.tied]
    if ties:
        number, step, i = ties[0]
        row, converge = step.squares[i], given.ask == "final"
        rivals = " and ".join(str(j) for j, square in enumerate(row, 1) if square == min(row))
        answer = asked(run[-1])
        require(
            all(asked(end) == answer for end in endings(points, step.before, converge)),
            f"points: in iteration {number}, point {i + 1} is equally near centres {rivals}, and "
            "the answer depends on how ties are broken. Move a starting centre slightly"
            f"{'' if converge else ', or try ask=final to run to the end'}.",
        )


def _wrong_centres(points: Matrix, run: list[Iteration], j: int) -> Iterator[tuple[str, Vector]]:
    last = run[-1]
    cluster, mean = last.clusters[j], last.after[j]
    for step in run[:-1]:
        yield "stopped-early", step.after[j]
    yield "did-not-move", run[0].before[j]
    if len(run) == 1:
        yield "counted-centre", centroid((*cluster, last.before[j]))
    columns = [sorted(column) for column in transpose(cluster)]
    middle = len(cluster) // 2
    yield "median", tuple((column[middle] + column[-1 - middle]) / 2 for column in columns)
    yield "midrange", tuple((column[0] + column[-1]) / 2 for column in columns)
    yield "all-points", centroid(points)
    yield "divided-by-all", tuple(value * len(cluster) / len(points) for value in mean)
    yield "forgot-to-divide", scale(len(cluster), mean)
    for other in last.after:
        yield "other-centre", other


def _wrong_costs(points: Matrix, step: Iteration) -> list[Mistake]:
    costs = list(map(spread, step.clusters, step.after))
    gaps = (manhattan(x, step.after[label]) for x, label in zip(points, step.labels))
    return [
        Mistake("old-centres", total(map(min, step.squares))),
        Mistake("not-squared", total(gaps)),
        Mistake("mean-cost", total(costs) / len(points)),
        Mistake("one-cluster", max(costs)),
        Mistake("variances", total(cost / len(c) for cost, c in zip(costs, step.clusters))),
        Mistake("overall-mean", spread(points)),
        Mistake("all-pairs", total(cost * len(c) for cost, c in zip(costs, step.clusters))),
    ]


def _claims(points: Matrix, step: Iteration) -> Iterator[Claim]:
    # Two ideas between them, or claims about single points would fill the question.
    for i, label in enumerate(step.labels):
        if points[i] not in step.before:
            for j in range(len(step.before)):
                yield claim("goes", (i, j), j == label, "wrong-cluster", f"half {i % 2}")
    for j, mean in enumerate(step.after):
        slips: list[tuple[str, Any]] = [("misjudged-centre", mean)]
        slips += list(_wrong_centres(points, [step], j))[1:4]
        for tag, centre in {centre: (tag, centre) for tag, centre in slips[::-1]}.values():
            # Thirds and fifths would mark a claim as the odd one out.
            if all(value.q in (1, 2, 4) for value in centre) or centre == mean:
                yield claim("moves", (j, centre), centre == mean, tag, f"centre {j}")
    later = [[squared_distance(x, mean) for mean in step.after] for x in points]
    # A second assignment to three centres is too long to do by hand.
    if len(step.after) == 2 and all(first != second for first, second in later):
        movers = tuple(i for i, row in enumerate(later) if row[step.labels[i]] != min(row))
        for kind, true in (("settled", not movers), ("unsettled", movers)):
            yield claim(kind, movers, true, "misjudged-next", "next")
