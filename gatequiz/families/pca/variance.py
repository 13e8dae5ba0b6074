"""What the eigenvalues of a covariance matrix say about the variance kept and lost."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

from sympy import Rational

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.pca.common import draw_covariance, require_covariance
from gatequiz.families.quantities import quotients, require_short, stated, values_of
from gatequiz.maths import pca
from gatequiz.maths.vectors import Matrix, Vector, squared_norm, total
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_EIGENVALUES = 100
TARGETS = tuple(Rational(percent, 100) for percent in (70, 75, 80, 85, 90, 95))


@dataclass(frozen=True)
class Given:
    eigenvalues: Vector = ()
    covariance: Matrix = ()
    k: int = 1
    target: Rational | None = None
    ask: Literal["share", "components", "projected", "error", "claims"] = "share"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    if level == "hard" and ask != "claims":
        return Given(covariance=draw_covariance(dice), ask=ask)
    count = dice.integer(3, 4) if level == "easy" and ask == "share" else dice.integer(5, 6)
    values = sorted({dice.number(1, dice.choice((6, 15, 40))) for _ in range(count)}, reverse=True)
    if len(values) < count or (ask != "projected" and total(values) % 5):
        return None
    listed = tuple(values if level == "easy" else dice.shuffled(values))
    target = dice.choice(TARGETS) if ask in ("components", "claims") else None
    k = 1 if ask == "components" else dice.integer(1 if count < 5 else 2, count - 2)
    return Given(listed, k=k, target=target, ask=ask)


def pose(given: Given) -> Problem:
    listed, k, target, ask = given.eigenvalues, given.k, given.target, given.ask
    require(bool(listed) != bool(given.covariance), "Give eigenvalues or covariance, but not both.")
    if given.covariance:
        require_covariance(given.covariance)
        require_short("covariance", given.covariance)
        ordered: Vector = pca.eigenvalues(given.covariance)
        # A student who skips the eigenvalues works with the variances.
        listed = (given.covariance[0][0], given.covariance[1][1])
    else:
        require(len(listed) <= MAX_EIGENVALUES, f"The limit is {MAX_EIGENVALUES} eigenvalues.")
        require(min(listed) >= 0, "eigenvalues of a covariance matrix cannot be negative.")
        require_short("eigenvalues", (listed,))
        ordered = tuple(sorted(listed, reverse=True))
    require(any(listed), "The eigenvalues are all 0, so there is no variance to share out.")
    require(1 <= k <= len(listed), f"k must be from 1 to {len(listed)}.")
    require(target is None or 0 < target <= 1, "target must be above 0 and at most 1, as in 0.9.")
    require(target or ask not in ("components", "claims"), f"ask={ask} needs target, as in 0.9.")

    whole, running = total(listed), tuple(accumulate(ordered))
    kept = running[k - 1]
    results: dict[str, Any] = {
        "eigenvalues": ordered,
        "share": kept / whole,
        "projected": ordered[k - 1],
        "error": whole - kept,
    }
    if target:
        results["components"] = _needed(ordered, target)
    values = {
        "whole": whole,
        "kept": kept,
        "rows": [(i, v, r, r / whole) for i, (v, r) in enumerate(zip(ordered, running), 1)],
        "det": (ordered[0] * ordered[1]).expand() if given.covariance else None,
        "tied": len(set(ordered)) < len(ordered),
    }
    slips = _slips(given, listed, ordered)
    if ask == "claims":
        return Problem(results, ("share",), values, claims=_claims(results, slips, whole))
    return Problem(results, (ask,), values, slips[ask])


def _needed(values: Vector, target: Rational) -> int:
    """How many of the values, taken in this order, reach the target share."""
    goal = target * total(values)
    return next(count for count, kept in enumerate(accumulate(values), 1) if kept >= goal)


def _slips(given: Given, listed: Vector, ordered: Vector) -> dict[str, list[Mistake]]:
    k, whole, kept = given.k, total(listed), total(ordered[: given.k])
    unsorted, taken = "unsorted", listed
    if given.covariance:
        unsorted, taken = "used-diagonal", tuple(sorted(listed, reverse=True))
    shares = quotients(
        (unsorted, total(taken[:k]), whole),
        ("share-lost", whole - kept, whole),
        ("one-component", ordered[k - 1], whole),
        ("squared-eigenvalues", squared_norm(ordered[:k]), squared_norm(ordered)),
        ("counted-components", Rational(k), len(listed)),
        ("one-too-many", total(ordered[: k + 1]), whole),
        ("one-too-few", total(ordered[: k - 1]), whole),
    )
    slips = {
        "share": [slip for slip in shares if slip.value not in (0, 1)],
        "projected": quotients(
            (unsorted, taken[k - 1], 1),
            ("wrong-end", ordered[-k], 1),
            ("running-total", kept, 1),
            ("squared-eigenvalues", ordered[k - 1] ** 2, 1),
            ("whole-variance", whole, 1),
            ("mean-eigenvalue", whole, len(listed)),
        ),
        "error": quotients(
            (unsorted, total(taken[k:]), 1),
            ("variance-kept", kept, 1),
            ("squared-eigenvalues", squared_norm(ordered[k:]), 1),
            ("one-too-many", total(ordered[k + 1 :]), 1),
            ("one-too-few", total(ordered[k - 1 :]), 1),
            ("share-for-amount", whole - kept, whole),
        ),
    }
    if given.target:
        needed = _needed(ordered, given.target)
        counts = [
            Mistake(unsorted, _needed(taken, given.target)),
            Mistake("stopped-short", needed - 1),
            Mistake("squared-eigenvalues", _needed(tuple(v**2 for v in ordered), given.target)),
        ]
        slips["components"] = [slip for slip in counts if slip.value]
    return slips


def _claims(results: dict[str, Any], slips: dict[str, list[Mistake]], whole: Any) -> list[Claim]:
    ordered = results["eigenvalues"]
    return [
        *stated("share", results["share"], values_of(slips["share"]), "kept"),
        *stated("error", results["error"], values_of(slips["error"]), "kept"),
        *stated("components", results["components"], values_of(slips["components"])),
        *stated("trace", whole, [ordered[0], squared_norm(ordered).expand()]),
        *stated("best", ordered[0], [whole, (ordered[0] ** 2).expand()], "trace"),
        *stated("scaled", 4 * ordered[-1], [2 * ordered[-1], ordered[-1]]),
    ]
