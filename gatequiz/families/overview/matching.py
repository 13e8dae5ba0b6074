"""Two lists to match: methods from the whole syllabus, and what describes each."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from typing import Literal, NamedTuple

from gatequiz import catalog
from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import point_names
from gatequiz.problem import Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    methods: tuple[str, ...]  # the ids of the pairs, in the order of the first list
    descriptions: tuple[str, ...]  # the same ids, in the order of the second
    ask: Literal["match"] = "match"


class Pair(NamedTuple):
    id: str
    area: str
    method: str
    description: str
    reason: str
    also: str = ""  # the ids of other methods that the description could be said to fit


@cache
def pairs() -> dict[str, Pair]:
    return {row["id"]: Pair(**row) for row in catalog.card("overview/matching").facts["pairs"]}


def draw(dice: Dice, settings: Settings) -> Given | None:
    # Methods of one area are harder to tell apart than those of different areas.
    size, each = {"easy": (3, 1), "medium": (4, 2), "hard": (4, 4)}[settings.difficulty]
    areas = dice.sample(sorted({pair.area for pair in pairs().values()}), size // each)
    chosen: list[Pair] = []
    for pair in dice.shuffled(pairs().values()):
        suits = pair.area in areas and sum(pair.area == other.area for other in chosen) < each
        if suits and not any(_clash(pair, other) for other in chosen):
            chosen.append(pair)
        if len(chosen) == size:
            ids = [pair.id for pair in chosen]
            return Given(tuple(ids), tuple(dice.shuffled(ids)))
    return None


def pose(given: Given) -> Problem:
    chosen = [pairs()[name] for name in given.methods]
    for a, b in combinations(chosen, 2):
        require(not _clash(a, b), f"One description could fit both {a.id} and {b.id}.")
    key = tuple(given.descriptions.index(name) + 1 for name in given.methods)
    return Problem(
        {"matching": key},
        ("matching",),
        {
            "letters": point_names(len(key)),
            "left": chosen,
            "right": [pairs()[name] for name in given.descriptions],
        },
        [
            Mistake("swapped-two" if misplaced == 2 else "mixed-up", order)
            for order in permutations(key)
            if (misplaced := sum(a != b for a, b in zip(order, key)))
        ],
    )


def _clash(a: Pair, b: Pair) -> bool:
    return a.id in b.also.split() or b.id in a.also.split()
