"""A naive Bayes posterior, from given probabilities or from a table of examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, Literal, NamedTuple

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.bayes.checks import require_likelihoods, require_priors
from gatequiz.families.common import require_features, require_labelled, require_size
from gatequiz.families.quantities import quotients, rounded
from gatequiz.maths.vectors import Matrix, Vector, total, vector
from gatequiz.notation import fixed
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    x: Vector
    priors: Vector | None = None
    likelihoods: Matrix | None = None
    points: Matrix | None = None
    labels: Vector | None = None
    alpha: Rational = S.Zero
    target: int = 1
    ask: Literal["posterior", "odds", "statements"] = "posterior"


class Model(NamedTuple):
    classes: Vector
    priors: Vector
    factors: Matrix  # a row a class: the probability of each observed value
    counts: Sequence[Sequence[int]] = ()  # the matching rows behind each factor
    sizes: Sequence[int] = ()  # the rows of each class
    levels: Sequence[Vector] = ()  # the values that each feature can take


def draw(dice: Dice, settings: Settings) -> Given | None:
    easy, hard = settings.difficulty == "easy", settings.difficulty == "hard"
    target = dice.integer(1, 2)
    if easy or (not hard and dice.chance(0.4)):
        size, prior = 2 if easy else 3, dice.choice((2, 3, 4, 6, 7, 8)) / S(10)
        rows = tuple(tuple(p / 10 for p in row) for row in dice.matrix(2, size, 1, 9))
        given = Given(
            dice.vector(size, 0, 1), (prior, 1 - prior), rows, target=target, ask=settings.ask
        )
    else:
        labels = vector(
            n for n, size in enumerate(dice.sample((3, 4, 5), 2), 1) for _ in range(size)
        )
        tops = (1, dice.integer(1, 2) if hard else 1)
        points = tuple(tuple(dice.number(0, top) for top in tops) for _ in labels)
        if any(len(set(column)) <= top for column, top in zip(zip(*points), tops)):
            return None
        x = tuple(dice.number(0, top) for top in tops)
        given = Given(x, None, None, points, labels, S(int(hard)), target, settings.ask)
    model = _model(given, given.alpha)
    first, second = _scores(model.priors, model.factors)
    # Statements quote exact values, and a long fraction is tedious to check.
    if given.points and given.ask == "statements" and (first + second).q > 250:
        return None
    return given if first != second and first < 9 * second < 81 * first else None


def _model(given: Given, alpha: Rational) -> Model:
    if given.priors and given.likelihoods:
        rows = tuple(
            tuple(p if v else 1 - p for p, v in zip(row, given.x)) for row in given.likelihoods
        )
        return Model(vector(range(1, len(rows) + 1)), given.priors, rows)
    points, labels = given.points or (), given.labels or ()
    classes = tuple(sorted(set(labels)))
    seen = [set(column) for column in zip(*points, given.x)]
    levels = [vector((0, 1) if values <= {0, 1} else sorted(values)) for values in seen]
    groups = [[point for point, label in zip(points, labels) if label == c] for c in classes]
    sizes = [len(group) for group in groups]
    counts = [[sum(p[j] == v for p in group) for j, v in enumerate(given.x)] for group in groups]
    factors = tuple(
        tuple((count + alpha) / (size + alpha * len(values)) for count, values in zip(row, levels))
        for row, size in zip(counts, sizes)
    )
    return Model(
        classes, tuple(Rational(n, len(labels)) for n in sizes), factors, counts, sizes, levels
    )


def _scores(priors: Vector, factors: Matrix) -> Vector:
    return tuple(prior * prod(row) for prior, row in zip(priors, factors))


def _check(given: Given) -> None:
    supplied = [bool(v) for v in (given.priors, given.likelihoods, given.points, given.labels)]
    require(
        supplied in ([True, True, False, False], [False, False, True, True]),
        "Give either priors and likelihoods, or points and labels.",
    )
    require_features("x", given.x)
    require(given.alpha >= 0, "alpha cannot be negative.")
    if given.priors and given.likelihoods:
        require_priors(given.priors)
        require_likelihoods(given.likelihoods, len(given.priors))
        require_size("x", given.x, len(given.likelihoods[0]), "one for each column of likelihoods")
        require(set(given.x) <= {0, 1}, "With likelihoods, x holds only 0 and 1.")
        require(not given.alpha, "alpha smooths counts, so it needs points and labels.")
    elif given.points and given.labels:
        require_labelled(given.points, given.labels)
        require_size("x", given.x, len(given.points[0]), "one for each feature of points")
        require(2 <= len(set(given.labels)) <= 10, "labels must hold from 2 to 10 classes.")


def pose(given: Given) -> Problem:
    _check(given)
    model = _model(given, given.alpha)
    require(given.target in model.classes, f"target must be a class, such as {model.classes[0]}.")
    at, scores = model.classes.index(given.target), _scores(model.priors, model.factors)
    evidence = total(scores)
    require(evidence, "x has probability 0 in every class. With counts, smooth them: alpha=1.")
    posteriors = [score / evidence for score in scores]
    results: dict[str, Any] = {
        "posterior": posteriors[at],
        "posteriors": posteriors,
        "scores": scores,
    }
    best = [c for c, score in zip(model.classes, scores) if score == max(scores)]
    values = {"model": model, "at": at, "evidence": evidence, "best": best}
    if given.ask == "statements":
        return Problem(results, (), values, claims=list(_claims(model, scores)))
    if given.ask == "odds":
        require(len(scores) == 2, "ask=odds needs exactly two classes.")
        require(scores[1 - at], "x has probability 0 in the other class, so the odds are infinite.")
        results["odds"] = scores[at] / scores[1 - at]

    def asked(some: Vector) -> Rational:
        return some[at] / (total(some) if given.ask == "posterior" else some[1 - at])

    slips = [Mistake(tag, asked(slip)) for tag, slip in _slips(given, model) if all(slip)]
    if given.ask == "posterior":
        slips += [Mistake("not-normalised", scores[at]), Mistake("other-class", 1 - posteriors[at])]
    else:
        slips += quotients(("other-class", S.One, results["odds"]))
        slips += [Mistake("gave-posterior", posteriors[at])]
    # A student may round the scores, or the probabilities that go into them. Scores can be so
    # small that three places would move their ratio by several hundredths.
    factors = tuple(map(vector, fixed(model.factors, 3)))
    short = (vector(fixed(scores, 4)), _scores(vector(fixed(model.priors, 3)), factors))
    near = [rounded(asked(some)) for some in short if all(some)]
    return Problem(results, (given.ask,), values, slips, places=2, near=near)


def _slips(given: Given, model: Model) -> Iterator[tuple[str, Vector]]:
    """The scores that each slip leads to."""
    priors, factors = model.priors, model.factors
    yield "no-prior", tuple(prod(row) for row in factors)
    if given.likelihoods:
        yield "no-complement", _scores(priors, given.likelihoods)
    if given.alpha:
        yield "no-smoothing", _scores(priors, _model(given, S.Zero).factors)
        tops = [[count + given.alpha for count in row] for row in model.counts]
        unbalanced = tuple(tuple(top / n for top in row) for row, n in zip(tops, model.sizes))
        yield "numerator-only", _scores(priors, unbalanced)
    if given.points and given.labels and not given.alpha:
        matches = [y for point, y in zip(given.points, given.labels) if point == given.x]
        yield "whole-rows", vector(matches.count(c) for c in model.classes)
    yield "added", tuple(prior * total(row) for prior, row in zip(priors, factors))
    yield "prior-only", priors
    yield "prior-each", tuple(p ** len(given.x) * prod(row) for p, row in zip(priors, factors))


def _claims(model: Model, scores: Vector) -> Iterator[Claim]:
    likelihoods = tuple(prod(row) for row in model.factors)
    for i, label in enumerate(model.classes):
        for kind, sizes in (("predicts", scores), ("equal-priors", likelihoods)):
            # Where the classes tie, the claim has no verdict.
            if sizes.count(max(sizes)) == 1:
                winner = model.classes[sizes.index(max(sizes))]
                yield Claim((kind, label, winner), label == winner, kind, ideas=frozenset([kind]))
        for kind, ideas, actual, slip in (
            ("likelihood", ["likelihood"], likelihoods[i], scores[i]),
            ("posterior", ["predicts"], scores[i] / total(scores), scores[i]),
            ("evidence", ["evidence"], total(scores), total(likelihoods) / len(scores)),
        ):
            for stated in dict.fromkeys((actual, slip) if kind != "evidence" or not i else ()):
                claim = (kind, label, stated, actual)
                yield Claim(claim, stated == actual, kind, ideas=frozenset(ideas))
