"""Reviews in a made-up language, scored by their counts of words."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from sympy import Rational, S, floor

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import point_names, require_features, require_size
from gatequiz.families.perceptron.fitting import Side, draw_candidates, fit_problem
from gatequiz.maths.perceptron import Rule, RuleName, rule_named, score
from gatequiz.maths.training import other_zero, steps_to_class
from gatequiz.maths.vectors import Matrix, Vector, dot, total, vector
from gatequiz.problem import Claim, Mistake, Problem, Settings

# Each has its own initial, so that a review can be counted at a glance.
WORDS = ("brindo", "dulvi", "fenko", "gorpa", "jorvi", "kelmu", "nolbi", "pruva", "yarbo", "zeldu")


@dataclass(frozen=True)
class Given:
    words: tuple[str, ...]
    reviews: tuple[str, ...]
    w: Vector | None = None
    b: Rational = S.Zero
    labels: Vector = ()
    candidates: Matrix = ()
    rule: RuleName = "error"
    zero: Side | None = None
    ask: Literal["score", "happy", "repeat", "fit"] = "score"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level, rule = settings.ask, settings.difficulty, rule_named(settings.rule)
    size = 3 if level == "hard" or (level == "medium" and ask in ("score", "happy")) else 2
    words = tuple(dice.sample(WORDS, size))
    limit = 2 if ask == "fit" else 4
    w, b = tuple(dice.nonzero(-limit, limit) for _ in words), dice.nonzero(-5, 5)
    counts = dice.points(4 if ask in ("happy", "fit") else 1, size, 0, 3)
    scores = [score(w, b, x) for x in counts]
    happy = [rule.predict(z) == 1 for z in scores]
    least = 3 if len(counts) == 1 else 1
    if max(w) < 0 or not all(least <= total(x) <= 7 for x in counts):
        return None
    if ask == "repeat" and not (w[0] > 1 and scores[0] < -w[0]):
        return None
    if (ask == "happy" and sum(happy) != settings.right) or (ask == "fit" and sum(happy) != 2):
        return None
    reviews = tuple(
        " ".join(dice.shuffled(word for word, n in zip(words, x) for _ in range(n))) for x in counts
    )
    given = Given(words, reviews, w, b, rule=settings.rule, ask=ask)
    if ask != "fit":
        return given
    rows = draw_candidates(dice, w, b, counts, rule, settings.right)
    labels = tuple(map(rule.label, happy))
    return replace(given, w=None, b=S.Zero, labels=labels, candidates=rows) if rows else None


def pose(given: Given) -> Problem:
    rule, w, b = rule_named(given.rule, given.zero), given.w, given.b
    words = [word.lower() for word in given.words]
    require(
        len(set(words)) == len(words) and all(map(str.isalpha, words)),
        "words must be different single words, parted by commas.",
    )
    counts = tuple(vector(map(text.lower().split().count, words)) for text in given.reviews)
    require_features("words", counts[0])
    values: dict[str, Any] = {"rule": rule, "counts": counts, "names": point_names(len(counts))}
    if given.ask == "fit":
        require_size("labels", given.labels, len(counts), "one for each review")
        rule.require_labels("labels", given.labels)
        problem = fit_problem(given.candidates, counts, given.labels, rule, values)
        return replace(problem, results={"counts": counts, **problem.results})
    if w is None:
        raise BadInput("Give w, a weight for each word; or give labels with ask=fit.")
    require_size("w", w, len(words), "one for each word")
    scores = tuple(score(w, b, x) for x in counts)
    happy = tuple(rule.predict(z) == 1 for z in scores)
    results = {"counts": counts, "scores": scores, "happy": happy}
    if given.ask == "happy":
        claims = [
            Claim(("review", i), happy[i], "misjudged" if z else "zero-score")
            for i, z in enumerate(scores)
        ]
        return Problem(results, ("happy",), values, claims=claims)
    x, z = counts[0], scores[0]
    slips = [
        ("forgot-bias", z - b),
        ("bias-sign", z - 2 * b),
        ("counted-once", score(w, b, tuple(min(n, S.One) for n in x))),
        ("dropped-minus", score(tuple(map(abs, w)), b, x)),
        ("reversed-weights", score(w[::-1], b, x)),
        ("bias-per-word", dot(w, x) + b * total(x)),
    ]
    if given.ask == "repeat":
        require(len(counts) == 1, "ask=repeat takes one entry in reviews.")
        require(w[0] > 0, "ask=repeat adds the first word, so the first of w must be positive.")
        copies = _copies(z, w[0], rule)
        mistakes = [Mistake("zero-score", _copies(z, w[0], other_zero(rule)))]
        mistakes += [Mistake("rounded-down", floor(-z / w[0])), Mistake("total", copies + x[0])]
        # The other slips would also change what each added word is worth.
        mistakes += [
            Mistake(tag, _copies(s, w[0], rule))
            for tag, s in slips
            if tag in ("forgot-bias", "bias-sign", "dropped-minus")
        ]
        values["after"] = z + copies * w[0]
        mistakes = [mistake for mistake in mistakes if mistake.value > 0]
        return Problem(results | {"copies": copies}, ("copies",), values, mistakes)
    if len(counts) > 1:
        return Problem(results, ("scores",), values)
    return Problem(results | {"score": z}, ("score",), values, [Mistake(*slip) for slip in slips])


def _copies(z: Rational, weight: Rational, rule: Rule) -> Rational:
    return max(S.Zero, steps_to_class(rule, S.One, z, weight))
