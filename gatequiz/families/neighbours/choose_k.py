"""How the prediction at one point changes as k grows."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.neighbours.common import (
    around,
    is_cut,
    neighbour_plot,
    other_metric,
    ranked,
    vote,
    winner,
)
from gatequiz.maths.distances import Metric
from gatequiz.maths.vectors import Matrix, Vector, scale, vector
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    x: Vector
    target: Rational | None = None
    metric: Metric = "euclidean"
    plot: bool = False
    ask: Literal["least", "count", "values"] = "least"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, easy, hard = settings.ask, settings.difficulty == "easy", settings.difficulty == "hard"
    count = 9 if hard else dice.integer(5, 6) if easy and ask == "least" else dice.integer(7, 8)
    if ask == "values" and not easy:
        count = 9 + hard
    metric: Metric = "euclidean" if easy or dice.chance(0.5) else "manhattan"
    x, target = dice.vector(2, 4, 5), dice.nonzero(-1, 1)
    odd = range(1, count + 1, 2)
    if ask == "least":
        first = dice.choice(odd[1:])
        wins = [k for k in odd if k == first or (k > first and dice.chance(0.5))]
    elif ask == "count":
        wins = sorted(dice.sample(odd, dice.integer(1, 3)))
    else:
        wins = [k for k in odd[:-4] if dice.chance(0.5)]
        wins += sorted(dice.sample(odd[-4:], settings.right))
    labels = scale(target, _votes(dice, count, wins))
    reach = 3 if easy else 5 if metric == "manhattan" and count > 7 else 4
    points, labels = zip(*dice.shuffled(zip(around(dice, x, count, reach, metric), labels)))
    return Given(points, labels, x, target, metric, easy or dice.chance(0.7), ask)


def _votes(dice: Dice, count: int, wins: list[int]) -> Vector:
    """Votes of 1 and -1, nearest first, that are ahead at just those odd k."""
    while True:
        votes = [dice.choice((1, -1)) for _ in range(count)]
        ahead = [k for k in range(1, count + 1, 2) if sum(votes[:k]) > 0]
        if ahead == wins and abs(sum(votes)) <= 3:
            return vector(votes)


def pose(given: Given) -> Problem:
    points, labels = given.points, given.labels
    ranking = ranked(points, labels, given.x, given.metric)
    require(len(set(labels)) == 2, "labels must hold exactly two classes.")
    target = given.target
    if target is None:
        (target,) = set(labels) - {vote(ranking, 1)}
    require(target in labels, "target must be one of the labels.")
    picture = neighbour_plot(points, labels, given.x) if given.plot else None

    odd = range(1, len(points) + 1, 2)
    rows = []
    for k in odd:
        rows.append((k, sum(n.label == target for n in ranking[:k]), vote(ranking, k)))
        if given.ask == "least" and rows[-1][2] == target:
            break  # a tie farther out cannot change the answer
    wins = [k for k, _, label in rows if label == target]
    values = {"ranking": ranking, "rows": rows, "wins": wins, "target": target, "picture": picture}
    values["cut"] = any(is_cut(ranking, k) for k, _, _ in rows)
    results: dict[str, Any] = {"k": S(wins[0]) if wins else "none"}
    if given.ask != "least":
        results |= {"values": wins, "count": S(len(wins))}
    if given.ask == "values":
        # k = 1 is settled at a glance, so it is offered only to make up four options.
        offered = rows[1:] if len(rows) > 4 else rows
        claims = [Claim(row, row[2] == target, "vote") for row in offered]
        return Problem(results, (), values, claims=claims)

    other = ranked(points, labels, given.x, other_metric(given.metric))
    other_wins = [k for k in odd if winner(other, k) == target]
    if given.ask == "count":
        every = sum(winner(ranking, k) == target for k in range(1, len(points) + 1))
        slips = {
            "other-class": len(rows) - len(wins),
            "other-metric": len(other_wins),
            "even": every,
        }
    else:
        slips = {"first-of-class": [n.label for n in ranking].index(target) + 1}
        slips |= {"other-metric": other_wins[0]} if other_wins else {}
        slips |= {"level-vote": wins[0] - 1, "votes": (wins[0] + 1) // 2} if wins else {}
    asked = "k" if given.ask == "least" else "count"
    return Problem(results, (asked,), values, [Mistake(tag, S(k)) for tag, k in slips.items()])
