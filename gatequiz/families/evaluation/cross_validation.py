"""What k-fold and leave-one-out validation cost, and the errors that they report."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_size
from gatequiz.families.quantities import require_short, stated
from gatequiz.maths.evaluation import folds
from gatequiz.maths.vectors import Vector, mean, total, vector
from gatequiz.problem import Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    n: int | None = None
    k: int | None = None  # None is leave-one-out
    test: int = 0
    candidates: int = 1
    refit: bool = False
    x: Vector | None = None
    y: Vector | None = None
    ask: Literal["fits", "counts", "mean", "neighbour"] = "fits"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, ("easy", "medium", "hard").index(settings.difficulty)
    if ask == "mean":
        n, k = dice.choice(((3, None), (4, 2)) if level == 1 else ((4, None), (5, None), (6, 3)))
        # Whole-number predictions keep the squares easy.
        least, step = dice.number(0, 9), 2 if k else n - 1
        y = tuple(least + step * dice.integer(0, 12 // step) for _ in range(n))
        whole = all(row[2].q == 1 for row in _held_out(Given(k=k, y=y, ask=ask), y))
        return Given(k=k, y=y, ask=ask) if whole and len(set(y)) > 2 else None
    if ask == "neighbour":
        n, k = (
            (dice.integer(5, 6), None) if level == 1 else dice.choice(((8, None), (6, 3), (8, 4)))
        )
        x, y = vector(dice.sample(range(21), n)), tuple(dice.nonzero(-1, 1) for _ in range(n))
        drawn = Given(k=k, x=x if k else tuple(sorted(x)), y=y, ask=ask)
        rows = _held_out(drawn, y)
        wrong = sum(row[1] != row[2] for row in rows)
        fair = abs(total(y)) <= 2 and 0 < wrong < n and all(len(row[3]) == 1 for row in rows)
        return drawn if fair else None
    k = dice.choice((3, 4, 5, 6, 8, 10))
    n = k * 5 * dice.integer(3, 20)
    test = 10 * dice.integer(2, max(2, n // 30)) if level or ask == "fits" else 0
    candidates = dice.integer(2, 9) if level == 2 or (level and ask == "fits") else 1
    leave_one = dice.chance(0.3) or (ask == "fits" and not level)
    refit = level == 2 and ask == "fits"
    return Given(n + test, None if leave_one else k, test, candidates, refit, ask=ask)


def pose(given: Given) -> Problem:
    if given.ask in ("mean", "neighbour"):
        return _error(given)
    if given.n is None:
        raise BadInput("n is missing. For an error, give y with ask=mean or ask=neighbour.")
    require(not (given.x or given.y), "x and y are for ask=mean and ask=neighbour.")
    require(given.n >= 2, "n must be at least 2.")
    require(0 <= given.test <= given.n - 2, f"test must be from 0 to {given.n - 2}.")
    require(given.candidates >= 1, "candidates must be at least 1.")
    used = given.n - given.test
    k = _fold_count(given, used)
    results = {"folds": k, "fits": given.candidates * k + given.refit}
    values = {"used": used, "fold": used // k, "even": used % k == 0}
    if given.ask == "fits":
        return Problem(results, ("fits",), values, list(_fit_slips(given, given.n, k)))
    require(used % k == 0, f"ask=counts needs equal folds, and k does not divide {used}.")
    sizes = _quantities(given, used, k)
    claims = [c for name, (true, *slips) in sizes.items() for c in stated(name, true, slips)]
    return Problem(results, (), values | {"sizes": sizes}, claims=claims)


def _fold_count(given: Given, size: int) -> int:
    k = size if given.k is None else given.k
    require(2 <= k <= size, f"k must be from 2 to {size}, the number of examples to be split.")
    return k


def _fit_slips(given: Given, n: int, k: int) -> Iterator[Mistake]:
    m, last = given.candidates, int(given.refit)
    yield Mistake("forgot-refit", m * k)
    yield Mistake("one-candidate", k + last)
    yield Mistake("fold-short", m * (k - 1) + last)
    if given.k is None:
        yield Mistake("kept-test", m * n + last)
        yield Mistake("per-training-example", m * k * (k - 1) + last)
        if given.test:
            yield Mistake("split-test", m * given.test + last)
    else:
        yield Mistake("fold-size", m * ((n - given.test) // k) + last)
        yield Mistake("left-one-out", m * (n - given.test) + last)
    if m > 1:
        yield Mistake("added", m + k + last)
        yield Mistake("refit-each", m * (k + 1))


def _quantities(given: Given, used: int, k: int) -> dict[str, tuple[int, ...]]:
    """Each quantity's true value, and then what slips make of it."""
    fold, m, n = used // k, given.candidates, used + given.test
    return {
        "training": (used - fold, n - n // k, used),
        "fits": (m * k + given.refit, m * (k - 1), k, m * fold),
        "trained-on": (k - 1, k, 1),
        "shared": (used - 2 * fold, used - fold, 0),
        "predictions": (used, n, fold, used * k),
    }


def _held_out(given: Given, y: Vector) -> list[tuple[int, Rational, Rational, Vector]]:
    """For each example: its fold, its target, its prediction and the nearest training inputs."""
    rows: list[tuple[int, Rational, Rational, Vector]] = []
    for number, fold in enumerate(folds(len(y), _fold_count(given, len(y))), 1):
        rest = [j for j in range(len(y)) if j not in fold]
        if given.ask == "mean":
            centre = mean([y[j] for j in rest])
            rows += [(number, y[i], centre, ()) for i in fold]
            continue
        x = given.x or ()
        for i in fold:
            gaps = {j: abs(x[i] - x[j]) for j in rest}
            least = min(gaps.values())
            nearest = [j for j in rest if gaps[j] == least]
            require(
                len({y[j] for j in nearest}) == 1,
                f"x: points with different labels tie as nearest to {x[i]}, so its prediction "
                "depends on a tie-break.",
            )
            rows.append((number, y[i], y[nearest[0]], tuple(x[j] for j in nearest)))
    return rows


def _error(given: Given) -> Problem:
    y = given.y or ()
    require(len(y) >= 2, f"ask={given.ask} needs y, with two values or more.")
    require(
        (given.test, given.candidates, given.refit) == (0, 1, False) and given.n in (None, len(y)),
        f"ask={given.ask} splits all of y: leave out n, test, candidates and refit.",
    )
    require_short("y", (y,))
    if given.ask == "neighbour":
        require_size("x", given.x or (), len(y), "one for each entry of y")
    rows, n, k = _held_out(given, y), len(y), _fold_count(given, len(y))
    squared = given.ask == "mean"
    losses = [(b - a) ** 2 if squared else S(int(a != b)) for _, a, b, _ in rows]
    error = mean(losses)
    slips: dict[str, Any] = {"training-error": S.Zero, "accuracy": 1 - error}
    if squared:
        centre = mean(y)
        slips = {
            "training-error": mean([(value - centre) ** 2 for value in y]),
            "not-averaged": n * error,
            "not-squared": mean([abs(a - b) for _, a, b, _ in rows]),
            "one-fewer": n * error / (n - 1),
            "per-fold": n * error / k,
            "halved": error / 2,
        }
    return Problem(
        {"error": error, "predictions": [row[2] for row in rows]},
        ("error",),
        {
            "rows": rows,
            "losses": losses,
            "loss": total(losses),
            "tied": any(r[3][1:] for r in rows),
        },
        [Mistake(*slip) for slip in slips.items()],
        places=2,
    )
