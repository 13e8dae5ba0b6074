"""Choosing among splits: the attribute at the root, the whole greedy tree, or a threshold."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, NamedTuple

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.tree import data, growing, thresholds
from gatequiz.families.tree.data import Attribute, Table
from gatequiz.figures import Tree
from gatequiz.maths.impurity import OTHER, Measure, about, ceiling
from gatequiz.maths.vectors import Vector, mean
from gatequiz.problem import Claim, Problem, Settings
from gatequiz.record import DIFFICULTIES


@dataclass(frozen=True)
class Given:
    examples: Table | None = None
    x: Vector | None = None
    labels: tuple[int, ...] | None = None
    measure: Measure = "entropy"
    ask: Literal["gain", "tree", "claims", "threshold"] = "gain"


class Statement(NamedTuple):
    kind: str
    first: Attribute
    second: Attribute
    true: bool


def draw(dice: Dice, settings: Settings) -> Given | None:
    measure: Measure = dice.choice(("entropy", "gini"))
    level = DIFFICULTIES.index(settings.difficulty)
    if settings.ask == "threshold":
        x, labels = thresholds.draw(dice, level)
        return Given(None, x, labels, measure, "threshold")
    widths = ((2, 2), (3, 2) if settings.ask == "gain" else (2, 2, 2), (2, 2, 2))[level]
    table = data.random_table(dice, widths, (6, 7, 8)[level])
    if settings.ask == "tree":
        table = growing.relabelled(dice, table)
    data.require_table(table)
    ranked = growing.ranked(table, data.column(table, -1), measure)
    if len(ranked) < len(widths) or min(ranked[0].split.parent) < 2:
        return None
    if settings.ask == "tree" and ranked[0].split.remainder == 0:  # one split would be seen at once
        return None
    best, second = (about(choice.split.gain) for choice in ranked[:2])
    return Given(table, measure=measure, ask=settings.ask) if (best - second) * 25 > 1 else None


def pose(given: Given) -> Problem:
    if given.ask == "threshold":
        return thresholds.pose(given.x, given.labels, given.measure)
    if not given.examples:
        raise BadInput("Give examples, or else x and labels with ask=threshold.")
    table, classes = given.examples, data.column(given.examples, -1)
    data.require_table(table)
    ranked = growing.ranked(table, classes, given.measure)
    require(ranked, "examples: every attribute has one value, so there is no split.")
    best = ranked[0]
    tied = tuple(choice.name for choice in ranked if choice.split.gain == best.split.gain)
    results = {"best": tied, "gain": best.split.gain}
    values = {
        "classes": classes,
        "about": about,
        "ranked": ranked,
        "multiway": any(len(choice.values) > 2 for choice in ranked),
        "stump": data.stump(f"{best.name}?", best.values, best.split.branches),
    }
    if given.ask == "claims":
        require(len(ranked) <= 5, "examples has too many attributes for ask=claims; 5 at most.")
        return Problem(results, ("best",), values, claims=list(_claims(ranked, given.measure)))
    if given.ask == "tree":
        tree, choices = growing.grow(table, classes, given.measure)
        values |= {"tree": tree, "choices": choices}
        claims = list(_pictures(table, tree, given.measure))
        return Problem(results | {"leaves": growing.leaves(tree)}, ("best",), values, claims=claims)
    before = about(best.split.before)
    reached = [
        *(("other-attribute", choice.split.gain) for choice in ranked[1:]),
        ("gave-remainder", best.split.remainder),
        ("unweighted", max(before - mean([*map(about, c.split.impurities)]) for c in ranked)),
        ("gave-parent", before),
    ]
    other = growing.ranked(table, classes, OTHER[given.measure])[0]
    reached.append(("other-measure", other.split.gain))
    return Problem(
        results,
        ("gain",),
        values,
        data.slips(best.split.gain, reached),
        places=2,
        near=data.allowed(best.split.gain, (data.by_hand(best.split, n)[1] for n in (2, 3))),
    )


def _claims(ranked: list[Attribute], measure: Measure) -> Iterator[Claim]:
    best = ranked[0]
    leaders = [choice for choice in ranked if choice.split.gain == best.split.gain]
    limit = ceiling(len(best.split.parent), measure)

    def claim(kind: str, first: Attribute, second: Attribute, true: bool, idea: str) -> Claim:
        statement = Statement(kind, first, second, true)
        return Claim(statement, true, f"misjudged-{kind}", ideas=frozenset({idea}))

    for choice in ranked:
        parts = choice.split
        yield claim("pure", choice, choice, 0 in parts.impurities, f"pure {choice.name}")
        wrong = data.slips(parts.gain, [("gave-remainder", parts.remainder)])
        yield from data.bands("gain", choice, parts.gain, wrong, "size", limit)
        if choice not in leaders or len(leaders) == 1:
            yield claim("root", choice, best, choice is best, "order")
    for first, second in permutations(ranked, 2):
        gap = about(first.split.gain) - about(second.split.gain)
        if abs(gap) > 2 * data.MARGIN:
            yield claim("order", first, second, bool(gap > 0), "order")


def _pictures(table: Table, tree: Tree, measure: Measure) -> Iterator[Claim]:
    seen = {tree}
    yield Claim("right", True, "wrong-root", tree)
    for tag, wrong in growing.wrong_trees(table, tree, measure):
        if wrong not in seen and growing.leaves(wrong) <= 5:
            seen.add(wrong)
            yield Claim(tag, False, tag, wrong)
