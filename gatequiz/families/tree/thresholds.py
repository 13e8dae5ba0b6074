"""The best threshold on a numerical feature, for tree/best-split."""

from itertools import pairwise

from sympy import Rational

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_size
from gatequiz.families.tree import data
from gatequiz.maths.impurity import Measure, Split, about, split
from gatequiz.maths.vectors import Vector, mean, vector
from gatequiz.notation import plain
from gatequiz.problem import Mistake, Problem

MAX_EXAMPLES = 20


def draw(dice: Dice, level: int) -> tuple[Vector, tuple[int, ...]]:
    """Runs of one class and then the other, since a best threshold lies where the class changes."""
    size, runs = (6, 7, 7)[level], (3, 3, 4)[level]
    changes, first = dice.sample(range(1, size), runs - 1), dice.integer(0, 1)
    labels = [(first + sum(i >= change for change in changes)) % 2 for i in range(size)]
    require(2 <= sum(labels) <= size - 2, "Each class needs two examples.")
    pairs = list(zip(sorted(dice.sample(range(1, 21), size)), labels))
    x, ordered = zip(*(dice.shuffled(pairs) if level else pairs))
    return vector(x), ordered


def pose(x: Vector | None, labels: tuple[int, ...] | None, measure: Measure) -> Problem:
    if x is None or labels is None:
        raise BadInput("ask=threshold needs x and labels.")
    require_size("labels", labels, len(x), "one for each value of x")
    require(len(x) <= MAX_EXAMPLES, f"x has {len(x)} values; the limit is {MAX_EXAMPLES}.")
    classes = sorted(set(labels))
    require(len(classes) > 1 and len(set(x)) > 1, "x and labels each need two different values.")
    pairs = sorted(zip(x, labels))
    splits: dict[Rational, Split] = {}
    changes = []
    for i, ((low, left), (high, right)) in enumerate(pairwise(pairs), 1):
        if low != high:
            sides = [[label for _, label in side] for side in (pairs[:i], pairs[i:])]
            counts = tuple(tuple(map(side.count, classes)) for side in sides)
            splits[(low + high) / 2] = split(counts, measure)
            changes += [(low + high) / 2] * (left != right)
    best, *others = sorted(splits, key=lambda t: about(splits[t].remainder))
    for other in others[:1]:
        require(
            splits[other].gain != splits[best].gain,
            f"x: the thresholds {plain(best)} and {plain(other)} tie for the greatest gain, so "
            "there is no single best one.",
        )
    unweighted = min(splits, key=lambda t: mean([*map(about, splits[t].impurities)]))
    return Problem(
        {"threshold": best, "gain": splits[best].gain},
        ("threshold",),
        values={
            "about": about,
            "classes": classes,
            "pairs": pairs,
            "splits": splits,
            "stump": data.stump(f"x ≤ {plain(best)}?", ("yes", "no"), splits[best].branches),
        },
        mistakes=[
            *(Mistake("other-boundary", t) for t in changes),
            Mistake("unweighted", unweighted),
            *(Mistake("other-threshold", t) for t in others),
        ],
        places=1,
    )
