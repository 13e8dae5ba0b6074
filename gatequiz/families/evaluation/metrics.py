"""Accuracy, precision, recall and their relatives, from a confusion matrix and back to one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal, get_args

from sympy import Rational

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_size
from gatequiz.families.quantities import rounded
from gatequiz.maths.evaluation import Counts, class_counts
from gatequiz.maths.vectors import Matrix, mean, total
from gatequiz.problem import Claim, Mistake, Problem, Settings

Measure = Literal["precision", "recall", "f1", "specificity", "accuracy"]
MEASURES = get_args(Measure)


@dataclass(frozen=True)
class Given:
    confusion: Matrix
    positive: int = 1
    measure: Measure = "precision"
    ask: Literal["all", "measure", "macro", "rates", "compare"] = "all"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, hard = settings.ask, settings.difficulty == "hard"
    if ask == "rates":
        return _draw_rates(dice, hard)
    size = 3 if hard or ask == "macro" else 2
    most = 12 if size == 3 or settings.difficulty == "easy" else 40
    confusion = tuple(
        tuple(
            dice.number(most // 3, most + 4) if i == j else dice.number(1, most // 2)
            for j in range(size)
        )
        for i in range(size)
    )
    measure: Measure = "precision"
    if ask == "macro":
        measure = dice.choice(MEASURES[:2])
    elif ask == "measure":
        easy = settings.difficulty == "easy"
        measure = dice.choice(MEASURES[: 2 if easy else 4])
    positive = 1 if ask in ("macro", "compare") else dice.integer(1, size)
    counts = class_counts(confusion)[positive - 1]
    if ask != "macro" and counts.fp == counts.fn:
        return None  # a student who swapped precision and recall would never find out
    return Given(confusion, positive, measure, ask)


def _draw_rates(dice: Dice, hard: bool) -> Given | None:
    """The two rates that the stem quotes are short decimals."""
    positives, negatives = 10 * dice.number(2, 12), 20 * dice.number(4, 25)
    tp = positives * dice.integer(5, 9) / 10
    fp = tp * 20 / dice.integer(5, 18) - tp if hard else negatives * dice.integer(1, 6) / 20
    if fp.q != 1 or 2 * fp > negatives or fp == positives - tp:
        return None
    confusion = ((tp, positives - tp), (fp, negatives - fp))
    return Given(confusion, 1, "accuracy" if hard else "precision", "rates")


def pose(given: Given) -> Problem:
    confusion, measure, ask = given.confusion, given.measure, given.ask
    _check(given)
    classes = class_counts(confusion)
    counts = classes[given.positive - 1]
    correct, size = total(c.tp for c in classes), total(counts)
    results: dict[str, Any] = {name: [c.value(name) for c in classes] for name in MEASURES[:4]}
    results["accuracy"] = correct / size
    own = {name: counts.value(name) for name in MEASURES} | {"accuracy": correct / size}
    values = {"classes": classes, "counts": counts, "correct": correct, "size": size, "own": own}
    if ask == "compare":
        return Problem(results, (), values, claims=list(_claims(classes, correct / size)))
    if ask == "all":
        results["summary"] = (own["accuracy"], own["precision"], own["recall"])
        return Problem(results, ("summary",), values, list(_summary_slips(counts, own)))
    if ask == "macro":
        require(measure in MEASURES[:2], "ask=macro takes measure=precision or measure=recall.")
        require(None not in results[measure], f"confusion: a class has a {measure} of 0/0.")
        results["value"] = mean(results[measure])
        near = [mean([rounded(each) for each in results[measure]])]
        slips = list(_macro_slips(results, measure))
        return Problem(results, ("value",), values, slips, places=2, near=near)
    require(own[measure] is not None, f"confusion makes the {measure} 0/0, which is undefined.")
    results["value"] = own[measure]
    near = []
    if measure == "f1" and counts.tp:  # by way of a rounded precision and recall
        p, r = (rounded(own[name]) for name in MEASURES[:2])
        near = [rounded(2 * p * r / (p + r))] if p + r else []
    slips = list(_slips(given, counts, own))
    return Problem(results, ("value",), values, slips, places=2, near=near)


def _check(given: Given) -> None:
    confusion = given.confusion
    require(len(confusion) > 1, "confusion needs two classes or more. Part its rows with ';'.")
    for number, row in enumerate(confusion, 1):
        require_size(f"Row {number} of confusion", row, len(confusion), "one for each class")
        require(all(n.q == 1 and n.p >= 0 for n in row), "confusion holds counts: 0, 1, 2...")
    require(any(map(any, confusion)), "confusion is all zeros.")
    require(1 <= given.positive <= len(confusion), f"positive must be 1 to {len(confusion)}.")
    if given.ask == "rates":
        require(
            len(confusion) == 2 and confusion[0][0] and confusion[1][1],
            "ask=rates needs a confusion of two classes, with no zero on its diagonal.",
        )
        require(given.measure != "recall", "ask=rates gives the recall: choose another measure.")


def _slips(given: Given, counts: Counts, own: dict[str, Any]) -> Iterator[Mistake]:
    tp, fp, fn, tn = counts
    if None in own.values():
        return
    precision, recall = own["precision"], own["recall"]
    if given.measure == "f1":
        yield Mistake("plain-mean", (precision + recall) / 2)
        yield Mistake("dropped-two", own["f1"] / 2)
    else:
        yield Mistake("complement", 1 - own[given.measure])
    if given.ask == "rates":
        if given.measure == "precision":
            yield Mistake("equal-classes", recall / (recall + 1 - own["specificity"]))
        if given.measure == "accuracy":
            yield Mistake("no-false-positives", (tp + fp + tn) / total(counts))
            yield Mistake("no-false-negatives", (tp + fn + tn) / total(counts))
    for name in MEASURES:
        # F1 is so near precision and recall that, unasked, it would only crowd the key.
        if name != "f1":
            yield Mistake(f"gave-{name}", own[name])
    yield Mistake("over-all", tp / total(counts))
    if tn + fn:
        yield Mistake("other-class", tn / (tn + fn))


def _summary_slips(counts: Counts, own: dict[str, Any]) -> Iterator[Mistake]:
    if None in own.values():
        return
    accuracy, precision, recall = own["accuracy"], own["precision"], own["recall"]
    share = counts.tp / total(counts)
    yield Mistake("swapped", (accuracy, recall, precision))
    yield Mistake("one-cell", (share, precision, recall))
    yield Mistake("one-cell-swapped", (share, recall, precision))
    yield Mistake("error-rate", (1 - accuracy, precision, recall))
    yield Mistake("specificity-for-recall", (accuracy, precision, own["specificity"]))
    yield Mistake("all-complements", (1 - accuracy, 1 - precision, 1 - recall))


def _macro_slips(results: dict[str, Any], measure: str) -> Iterator[Mistake]:
    other = results["recall" if measure == "precision" else "precision"]
    if None not in other:
        yield Mistake("swapped", mean(other))
    yield Mistake("gave-accuracy", results["accuracy"])
    yield Mistake("summed", total(results[measure]))


def _claims(classes: list[Counts], accuracy: Rational) -> Iterator[Claim]:
    require(len(classes) <= 4, "ask=compare takes a confusion of at most four classes.")
    numbers = range(len(classes))
    sizes: dict[Any, Any] = {(m, i): classes[i].value(m) for m in MEASURES[:2] for i in numbers}
    require(None not in sizes.values(), "confusion has an empty row or column, which gives 0/0.")
    pairs = [(m, (m, i), (m, j)) for m in MEASURES[:2] for i, j in combinations(numbers, 2)]
    pairs += [("both", ("precision", i), ("recall", i)) for i in numbers]
    for idea, *pair in pairs:
        for a, b in (pair, pair[::-1]):
            greater = ("greater", a, b, sizes[a], sizes[b])
            yield Claim(greater, bool(sizes[a] > sizes[b]), "compared", ideas=frozenset([idea]))
    for i, counts in enumerate(classes):
        # A class's precision is above its recall just when it has fewer FP than FN.
        for stated in dict.fromkeys((counts.fp, counts.fn)):
            claim = ("false", i, stated, counts.fp)
            yield Claim(claim, stated == counts.fp, "swapped-errors", ideas=frozenset(["both"]))
    # The slips add up the first row or the first column in place of the diagonal.
    tp, fp, fn, _ = classes[0]
    size = total(classes[0])
    for stated in dict.fromkeys((accuracy, (tp + fn) / size, (tp + fp) / size)):
        overall = ("accuracy", stated)
        yield Claim(overall, stated == accuracy, "misread-accuracy", ideas=frozenset(["all"]))
