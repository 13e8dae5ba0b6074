"""Two ways to judge a classifier: its count of mistakes, and its perceptron error."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import point_names
from gatequiz.families.perceptron.fitting import Trial, require_data, trial, trials
from gatequiz.maths.perceptron import RuleName, Zero, rule_named
from gatequiz.maths.vectors import Matrix, Vector, total
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    classifiers: Matrix
    rule: RuleName = "error"
    zero: Zero | None = None
    ask: Literal["error", "better", "claims"] = "error"


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule, level, ask = rule_named(settings.rule), settings.difficulty, settings.ask
    count = 4 if level != "hard" and (level == "easy" or ask != "error") else 5
    points = dice.points(count, 2, 0 if level == "easy" else -2, 3)
    labels = tuple(rule.label(i % 2 == 0) for i in dice.shuffled(range(count)))
    rows = [
        (dice.nonzero(-3, 3), dice.nonzero(-3, 3), dice.nonzero(-4, 4))
        for _ in range(1 if ask == "error" and level != "hard" else 2)
    ]
    tried = [trial(row[:-1], row[-1], points, labels, rule) for row in rows]
    if any(not 1 <= len(t.missed) <= 3 or (level == "easy" and 0 in t.scores) for t in tried):
        return None
    # Each boundary passes among the points, or the signs would need no thought.
    if not all(-9 <= min(t.scores) < 0 < max(t.scores) <= 9 for t in tried):
        return None
    if len(tried) == 1:
        pleasant = len(tried[0].missed) > 1
    else:
        first, second = tried
        product = (len(first.missed) - len(second.missed)) * (_error(first) - _error(second))
        # The measures seldom disagree by chance, and that is the case worth meeting.
        pleasant = product < 0 or (product > 0 and dice.chance(0.2))
    return Given(points, labels, tuple(rows), settings.rule, ask=ask) if pleasant else None


def _sizes(tried: Trial) -> list[Rational]:
    return [abs(tried.scores[i]) for i in tried.missed]


def _error(tried: Trial) -> Rational:
    return total(_sizes(tried))


def pose(given: Given) -> Problem:
    rule, points, labels = rule_named(given.rule, given.zero), given.points, given.labels
    require_data(points, labels, rule, len(points[0]))
    tried = trials("classifiers", given.classifiers, points, labels, rule)
    counts, errors = tuple(len(t.missed) for t in tried), tuple(map(_error, tried))
    results: dict[str, Any] = {"mistakes": counts, "errors": errors, "error": min(errors)}
    values = {"rule": rule, "names": point_names(len(points)), "tried": tried}
    values["sizes"] = list(map(_sizes, tried))
    if given.ask == "error":
        mistakes = [Mistake(tag, min(map(measure, tried))) for tag, measure in _slips(given)]
        mistakes.insert(0, Mistake("fewest-mistakes", errors[counts.index(min(counts))]))
        return Problem(results, ("error",), values, [m for m in mistakes if m.value > 0])
    require(len(tried) == 2, f"ask={given.ask} needs two rows in classifiers, not {len(tried)}.")
    if given.ask == "claims":
        return Problem(results, ("errors",), values, claims=list(_claims(tried, counts, errors)))
    require(
        len(set(counts)) == len(set(errors)) == 2,
        "The classifiers tie on one measure, so neither is better by it. ask=error shows both.",
    )
    fewer, smaller = counts.index(min(counts)) + 1, errors.index(min(errors)) + 1
    mistakes = [
        Mistake("wrong-count", (3 - fewer, smaller)),
        Mistake("wrong-error", (fewer, 3 - smaller)),
        Mistake("both-wrong", (3 - fewer, 3 - smaller)),
    ]
    results |= {"fewer": fewer, "smaller": smaller}
    return Problem(results, ("fewer", "smaller"), values, mistakes)


def _slips(given: Given) -> list[tuple[str, Callable[[Trial], Rational]]]:
    rule = rule_named(given.rule, given.zero)
    return [
        ("all-points", lambda t: total(map(abs, t.scores))),
        ("counted", lambda t: S(len(t.missed))),
        ("signs-kept", lambda t: abs(total(t.scores[i] for i in t.missed))),
        ("forgot-bias", lambda t: _error(trial(t.w, S.Zero, given.points, given.labels, rule))),
        ("right-points", lambda t: total(map(abs, t.scores)) - _error(t)),
        ("worst-only", lambda t: max(_sizes(t), default=S.Zero)),
        ("squared", lambda t: total(size**2 for size in _sizes(t))),
    ]


def _claims(tried: Sequence[Trial], counts: Sequence[int], errors: Vector) -> Iterator[Claim]:
    def claim(kind: str, i: int, said: Any, true: bool, tag: str, idea: str) -> Claim:
        return Claim((kind, i, said, true), true, tag, ideas=frozenset({idea}))

    for i, t in enumerate(tried):
        yield claim("fewer", i, None, counts[i] < counts[1 - i], "wrong-count", "count")
        yield claim("smaller", i, None, bool(errors[i] < errors[1 - i]), "wrong-error", "order")
        for said in dict.fromkeys((errors[i], total(map(abs, t.scores)) - errors[i])):
            yield claim("error", i, said, said == errors[i], "error-value", "value")
        if errors[i]:
            for said in (True, False):
                yield claim("doubling", i, said, said, "scaled", "scale")
