"""How much one split lowers the impurity, from a table of examples or from counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sympy import Expr, Rational, log

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.quantities import rounded
from gatequiz.families.tree import data
from gatequiz.families.tree.data import Attribute, Table
from gatequiz.maths.impurity import OTHER, Counts, Measure, Split, about, ceiling, impurity, split
from gatequiz.maths.vectors import mean, total
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    counts: tuple[Counts, ...] | None = None
    examples: Table | None = None
    attribute: str | None = None
    measure: Measure = "entropy"
    ask: Literal["gain", "remainder", "ratio", "claims"] = "gain"


def draw(dice: Dice, settings: Settings) -> Given | None:
    measure: Measure = "entropy" if settings.ask == "ratio" or dice.chance(0.7) else "gini"
    if settings.difficulty == "easy":
        # A pure branch saves one of the three calculations.
        pure = tuple(dice.shuffled((dice.integer(2, 8), 0)))
        counts = tuple(dice.shuffled((pure, (dice.integer(1, 8), dice.integer(1, 8)))))
        return Given(counts, measure=measure, ask=settings.ask)
    width = 3 if settings.difficulty == "hard" else 2
    table = data.random_table(dice, (width, 3, 2), dice.integer(8, 10))
    chosen = data.attribute(table, 0, data.column(table, -1), measure).split
    if len(chosen.sizes) < width or min(*chosen.sizes, *chosen.parent) < 2:
        return None
    if chosen.remainder == 0 or about(chosen.gain) * 12 < 1:
        return None
    order = [*dice.shuffled(range(3)), 3]
    shuffled = tuple(tuple(row[i] for i in order) for row in table)
    return Given(None, shuffled, table[0][0], measure, settings.ask)


def pose(given: Given) -> Problem:
    name, answers, parts = _read(given)
    results = {"gain": parts.gain, "remainder": parts.remainder, "parent": parts.before}
    spread = impurity(parts.sizes, "entropy")
    by_hand = [data.by_hand(parts, places) for places in (2, 3)]
    near = [gain if given.ask == "gain" else remainder for remainder, gain in by_hand]
    if given.ask == "ratio":
        require(given.measure == "entropy", "ask=ratio goes with measure=entropy only.")
        results["ratio"] = parts.gain / spread
        divisor = rounded(about(spread), 3)
        near = [gain / divisor for _, gain in by_hand if divisor]
    asked = "gain" if given.ask == "claims" else given.ask
    return Problem(
        results,
        (asked,),
        values={
            "name": name,
            "answers": answers,
            "classes": data.column(given.examples, -1) if given.examples else (),
            "split": parts,
            "parts": tuple(map(about, parts.impurities)),
            "shown": {key: about(value) for key, value in results.items()},
            "spread": about(spread),
            "stump": data.stump(f"{name}?" if name else str(parts.parent), answers, parts.branches),
        },
        mistakes=[] if given.ask == "claims" else _mistakes(given.ask, parts, given.measure),
        claims=list(_claims(parts, given.measure)) if given.ask == "claims" else (),
        places=2,
        near=data.allowed(results[asked], near),
    )


def _read(given: Given) -> Attribute:
    if given.counts and not given.examples:
        data.require_counts(given.counts)
        require(len(given.counts) > 1, "counts needs a row for each branch, parted by ';'.")
        numbers = tuple(str(i) for i in range(1, len(given.counts) + 1))
        return Attribute("", numbers, split(given.counts, given.measure))
    if given.counts or not given.examples:
        raise BadInput('Give either counts, as in counts="3,2;1,4", or examples and attribute.')
    data.require_table(given.examples)
    names = given.examples[0][:-1]
    require(given.attribute in names, f"attribute must be one of {', '.join(names)}.")
    classes = data.column(given.examples, -1)
    chosen = data.attribute(given.examples, names.index(given.attribute), classes, given.measure)
    require(len(chosen.values) > 1, f"attribute: {chosen.name} has one value, so it cannot split.")
    return chosen


def _wrong_remainders(parts: Split) -> Iterator[tuple[str, Rational]]:
    each, n = [about(part) for part in parts.impurities], sum(parts.sizes)
    yield "unweighted", mean(each)
    if len(each) == 2:
        yield "swapped-weights", total(p * (n - size) for p, size in zip(each, parts.sizes)) / n
    yield "summed-branches", total(each)
    if sum(map(bool, each)) > 1:
        yield "dropped-branch", max(p * size for p, size in zip(each, parts.sizes)) / n


def _mistakes(ask: str, parts: Split, measure: Measure) -> list[Mistake]:
    before, remainder, gain = map(about, (parts.before, parts.remainder, parts.gain))
    other = split(parts.branches, OTHER[measure])
    reached: list[tuple[str, Expr]]
    if ask == "remainder":
        answer = remainder
        reached = [*_wrong_remainders(parts), ("gave-gain", gain), ("gave-parent", before)]
        reached.append(("other-measure", other.remainder))
    else:
        answer = gain
        reached = [(tag, before - wrong) for tag, wrong in _wrong_remainders(parts)]
        reached += [("gave-remainder", remainder), ("gave-parent", before)]
        reached.append(("other-measure", other.gain))
        even = about(ceiling(len(parts.parent), measure))
        reached.append(("even-parent", even - remainder))
    if ask == "ratio":
        spread = about(impurity(parts.sizes, "entropy"))
        kept = ("unweighted", "swapped-weights", "dropped-branch", "even-parent", "gave-remainder")
        reached = [(tag, value / spread) for tag, value in reached if tag in kept]
        reached += [("forgot-ratio", gain), ("divided-by-branches", gain / len(parts.sizes))]
        return data.slips(gain / spread, [*reached, ("divided-by-parent", gain / (before or 1))])
    if measure == "entropy":
        reached.append(("natural-log", answer * about(log(2))))
        reached.append(("base-ten", answer * about(log(2) / log(10))))
    return data.slips(answer, reached)


def _claims(parts: Split, measure: Measure) -> Iterator[Claim]:
    limit = ceiling(len(parts.parent), measure)
    for kind, value in (("gain", parts.gain), ("remainder", parts.remainder)):
        slips = _mistakes(kind, parts, measure)[:2]
        yield from data.bands(kind, None, value, slips, "after", limit)
    for i, node in enumerate((parts.parent, *parts.branches)):
        value = impurity(node, measure)
        wrong = [("other-measure", impurity(node, OTHER[measure]))]
        if i:
            wrong.append(("weighted-branch", about(value) * sum(node) / sum(parts.sizes)))
        yield from data.bands("node", i, value, data.slips(value, wrong), f"node {i}", limit)
