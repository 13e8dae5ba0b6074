"""Which points are support vectors, and what removing or adding a point does."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_size
from gatequiz.families.svm.common import (
    Row,
    Strip,
    inseparable,
    read_training_data,
    shown,
)
from gatequiz.families.svm.drawing import draw_data
from gatequiz.maths.svm import train
from gatequiz.maths.vectors import Matrix, Vector, add, vector
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_REMOVALS = 20


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    told: bool = False
    index: int | None = None
    added: Matrix = ()
    added_labels: Vector = ()
    ask: Literal["set", "which", "count", "remove", "without", "add"] = "set"


class Removal(NamedTuple):
    row: Row
    after: Strip
    changes: bool


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    told = level == "easy" and (ask == "count" or dice.chance(0.5))
    # Where the weights are told there is no need to see them, so the boundary may slant.
    slant = "hard" if told else level
    count = dice.integer(7, 8) if ask == "count" else dice.integer(6, 6 + (level == "hard"))
    if ask in ("without", "add"):
        count -= 1
    on_edges = dice.integer(3 if level == "hard" else 2, 5 if ask == "count" else 4)
    facing = False if level == "hard" and ask != "remove" else None
    points, labels = draw_data(dice, slant, count, on_edges, facing)
    if ask == "add":
        return _with_additions(dice, points, labels, told)
    if ask != "without":
        return Given(points, labels, told, ask=ask)
    given = Given(points, labels, index=dice.integer(1, count), ask=ask)
    removal = pose(given).values["removal"]
    pleasant = removal.after.trained.squared_margin.q <= 5
    # A support vector that can go without effect is worth asking about now and then.
    worthwhile = removal.changes or (removal.row.agreement == 1 and dice.chance(0.25))
    return given if pleasant and worthwhile else None


def _with_additions(dice: Dice, points: Matrix, labels: Vector, told: bool) -> Given | None:
    """Candidates close to the data, most with the label of the side that they are on."""
    trained = train(points, labels)
    assert trained
    moves = dice.points(12, 2, -2, 2)
    near = dict.fromkeys(add(dice.choice(points), move) for move in moves)
    scores = {x: trained.machine.score(x) for x in near if x not in points}
    added = tuple(x for x, score in scores.items() if 0 < abs(score) <= 2)[:7]
    signs = vector(1 if (scores[x] > 0) == dice.chance(0.85) else -1 for x in added)
    # The stem promises a hard margin after each addition.
    rows = [(x, y) for x, y in zip(added, signs) if train((*points, x), (*labels, y))]
    if len(rows) < 4:
        return None
    added, signs = zip(*rows)
    return Given(points, labels, told, added=added, added_labels=signs, ask="add")


def pose(given: Given) -> Problem:
    data, ask = read_training_data(given.points, given.labels), given.ask
    require(given.index is None or ask == "without", "index goes with ask=without.")
    require(not (given.added or given.added_labels) or ask == "add", "added goes with ask=add.")
    trained = train(data.points, data.labels)
    if trained is None:
        return inseparable(data)
    strip = Strip(data, trained)
    results, values = strip.results, shown(data) | {"strip": strip}
    if ask == "remove":
        return _removals(strip, values)
    if ask == "without":
        return _without(strip, given.index, values)
    if ask == "add":
        return _additions(strip, given, values)
    if ask == "which":
        claims = [
            Claim(row, row.agreement == 1, "missed-one" if row.agreement == 1 else "beyond-edge")
            for row in strip.rows
        ]
        return Problem(results, ("support",), values, claims=claims)
    sets = _set_slips(strip)
    if ask == "set":
        return Problem(results, ("support",), values, sets)
    return Problem(results, ("count",), values, [Mistake(tag, len(names)) for tag, names in sets])


def _set_slips(strip: Strip) -> list[Mistake]:
    rows, support = strip.rows, strip.support
    pair = strip.data.nearest_pair()
    behind = sorted((row for row in rows if row not in support), key=lambda row: row.agreement)
    sides = [[row for row in support if row.y == label] for label in (1, -1)]
    spare = [row for side in sides if len(side) > 1 for row in side][:4]
    slips = [("nearest-pair", [row for row in rows if row.x in pair])]
    slips += [("missed-one", [row for row in support if row != gone]) for gone in spare]
    slips += [("beyond-edge", [*support, extra]) for extra in behind[:3]]
    slips += [("beyond-edge", [*support, *behind[:2]])]
    slips += [("one-class", side) for side in sides]
    slips += [
        ("wrong-neighbour", [extra, *(row for row in support if row != gone)])
        for extra in behind[:2]
        for gone in support[:4]
        if gone.y == extra.y
    ]
    return [Mistake(tag, tuple(r.name for r in rows if r in chosen)) for tag, chosen in slips]


def _removal(strip: Strip, index: int) -> Removal:
    row, rest = strip.rows[index], strip.data.without(index)
    require(len(set(rest.labels)) == 2, f"{row.name} is alone in its class, so it cannot go.")
    trained = train(rest.points, rest.labels)
    assert trained
    return Removal(row, Strip(rest, trained), trained.machine != strip.machine)


def _removals(strip: Strip, values: dict[str, Any]) -> Problem:
    require(
        len(strip.rows) <= MAX_REMOVALS,
        f"ask=remove takes at most {MAX_REMOVALS} points. For one removal, use ask=without.",
    )
    labels = strip.data.labels
    removals = [_removal(strip, i) for i, y in enumerate(labels) if labels.count(y) > 1]
    require(removals, "ask=remove needs a class with more than one point.")

    def tag(removal: Removal) -> str:
        if removal.changes:
            return "strip-widens"
        return "still-held" if removal.row.agreement == 1 else "no-part"

    needed = tuple(removal.row.name for removal in removals if removal.changes)
    claims = [Claim(removal, removal.changes, tag(removal)) for removal in removals]
    return Problem(strip.results | {"needed": needed}, ("needed",), values, claims=claims)


def _without(strip: Strip, index: int | None, values: dict[str, Any]) -> Problem:
    removal = _removal(strip, strip.position(index, "without"))
    after = removal.after
    return Problem(
        strip.results | {"new_margin": after.margin},
        ("new_margin",),
        values | {"removal": removal},
        [Mistake("strip-widens", strip.margin), *after.margin_slips()],
        places=2,
        near=after.near_margin(),
    )


def _additions(strip: Strip, given: Given, values: dict[str, Any]) -> Problem:
    added = given.added
    require(added, "ask=add needs added, the new points, and added_labels.")
    for x in added:
        require_size("A row of added", x, len(strip.machine.w), "one for each feature")
    require_size("added_labels", given.added_labels, len(added), "one for each added point")
    require(set(given.added_labels) <= {1, 0, -1}, "added_labels must be 1 and -1, or 1 and 0.")
    signs = vector(1 if y == 1 else -1 for y in given.added_labels)
    claims = [
        Claim((x, y, m), bool(m >= 1), "constraint-met" if m >= 1 else "constraint-broken")
        for x, y, m in zip(added, signs, strip.machine.agreements(added, signs))
    ]
    results = strip.results | {"unchanged": tuple(claim.right for claim in claims)}
    return Problem(results, ("unchanged",), values, claims=claims)
