"""Chooses four options so that nothing but the mathematics points to the key."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from sympy import Expr

from gatequiz.dice import Dice
from gatequiz.figures import Figure
from gatequiz.notation import as_fraction
from gatequiz.problem import Claim

HANDS = 10  # how many sets of four are compared
_NUMBERS = re.compile(r"(?:- ?)?(?:\\frac\{\d+\}\{\d+\}|\d+\.?\d*)")
_SUBSCRIPT = re.compile(r"_\{?\d+\}?")
_POINT_NAME = re.compile(r"\b[P-W]\b")


class Choice(NamedTuple):
    """A possible option, with what a guesser could see in it."""

    text: str
    right: bool
    tag: str
    value: Any
    figure: Figure | None
    size: float | None  # its first number
    parts: frozenset[tuple[int, str]]


Hand = Sequence[Choice]  # four options, the right ones first
Measure = Callable[[Hand], Sequence[float]]


def choice(text: str, right: bool, tag: str, value: Any, figure: Figure | None = None) -> Choice:
    first = value
    while isinstance(first, tuple) and first:
        first = first[0]
    size = float(as_fraction(first)) if is_number(first) else None
    return Choice(text, right, tag, value, figure, size, _parts(text))


@lru_cache(maxsize=4096)
def _parts(text: str) -> frozenset[tuple[int, str]]:
    return frozenset(enumerate(_NUMBERS.findall(_SUBSCRIPT.sub("", text)) or text.split()))


def is_number(value: Any) -> bool:
    return type(value) is int or (isinstance(value, Expr) and bool(value.is_number))


def trios(dice: Dice, key: Choice, wrong: Sequence[Choice]) -> list[Hand]:
    """Ways to set three of the wrong answers beside the key."""
    if len(wrong) <= 5:
        return [(key, *trio) for trio in combinations(wrong, 3)]
    return [(key, *dice.sample(wrong, 3)) for _ in range(HANDS)]


def deal(claims: Sequence[Claim], right: int) -> list[Claim] | None:
    """The first four claims of which `right` are right and no two share an idea."""
    hand: list[Claim] = []
    room = {True: right, False: 4 - right}
    ideas: set[str] = set()
    for claim in claims:
        if room[claim.right] and ideas.isdisjoint(claim.ideas):
            hand.append(claim)
            room[claim.right] -= 1
            ideas |= claim.ideas
            if len(hand) == 4:
                return sorted(hand, key=lambda dealt: not dealt.right)
    return None


def fairest(dice: Dice, hands: Sequence[Hand], aim: int | None) -> Hand | None:
    """A hand whose key stands at a random place among the four, by each measure in turn.

    With an `aim`, only that place will do by the first measure, and there may be no such hand.
    """
    if not hands:
        return None
    key = hands[0][0]
    measures: tuple[Measure, ...] = (_overlaps, _sizes, _lengths)
    if is_number(key.value):
        measures = (_sizes, _lengths)
    elif key.size is None:
        measures = (_lengths, _overlaps)
    for measure in measures:
        by_place: dict[int, list[Hand]] = defaultdict(list)
        for hand in hands:
            by_place[_place(dice, measure(hand))].append(hand)
        hands = dice.choice(list(by_place.values())) if aim is None else by_place[aim]
        aim = None
        if len(hands) < 2:
            break
    return dice.choice(hands) if hands else None


def arranged(dice: Dice, hand: Hand) -> Hand:
    """Shuffled; but options that differ only in a point's name go in the names' order."""
    patterns = {_POINT_NAME.subn("", option.text) for option in hand}
    if len(patterns) == 1 and patterns.pop()[1] == 1:
        return sorted(hand, key=lambda option: option.text)
    return dice.shuffled(hand)


def _place(dice: Dice, scores: Sequence[float]) -> int:
    """How many options stand below the first; a guesser breaks ties at random."""
    return sorted(scores).index(scores[0]) + dice.integer(0, scores.count(scores[0]) - 1)


def _sizes(hand: Hand) -> list[float]:
    return [option.size or 0 for option in hand]


def _lengths(hand: Hand) -> list[int]:
    return [len(option.text) for option in hand]


def _overlaps(hand: Hand) -> list[int]:
    a, b, c, d = (option.parts for option in hand)
    ab, ac, ad, bc, bd, cd = map(len, (a & b, a & c, a & d, b & c, b & d, c & d))
    return [ab + ac + ad, ab + bc + bd, ac + bc + cd, ad + bd + cd]
