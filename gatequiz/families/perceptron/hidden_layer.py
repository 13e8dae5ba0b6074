"""Threshold units in two layers, which can compute XOR."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from sympy import Rational, S, ceiling, floor

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_rows, require_size
from gatequiz.families.perceptron.fitting import Side, truth_table
from gatequiz.figures import Network
from gatequiz.maths.boolean import Function, function, inputs
from gatequiz.maths.perceptron import Rule, RuleName, rule_named, score
from gatequiz.maths.training import other_zero
from gatequiz.maths.vectors import Matrix, Vector, scale, vector
from gatequiz.notation import indexed, plain
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_INPUTS = 3
MAX_UNITS = 4
PARITIES = (function((0, 1, 1, 0)), function((1, 0, 0, 1)))  # XOR and XNOR


@dataclass(frozen=True)
class Given:
    w: Matrix
    b: Vector
    v: Vector
    c: Rational
    outputs: Vector | None = None
    end: Literal["greatest", "least"] | None = None
    rule: RuleName = "error"
    zero: Side | None = None
    ask: Literal["function", "missing", "claims"] = "function"


class Row(NamedTuple):
    x: Vector
    scores: Vector
    h: Vector
    z: Rational  # the output unit's score, less the term of a missing weight


class Limit(NamedTuple):
    """What one input demands of the missing weight."""

    x: Vector
    value: Rational
    upper: bool
    closed: bool

    @property
    def whole(self) -> Rational:
        """The allowed integer that is nearest to the limit."""
        if self.upper:
            return floor(self.value) if self.closed else ceiling(self.value) - 1
        return ceiling(self.value) if self.closed else floor(self.value) + 1


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule = rule_named(settings.rule)
    units = 3 if settings.difficulty == "hard" else 2
    limit = 1 if settings.difficulty == "easy" else 3
    wants_xor = settings.ask == "missing" or dice.chance(0.25)
    corners = dice.sample(inputs(2), units)
    if wants_xor and units == 2:
        corners = [corners[0], tuple(1 - x for x in corners[0])]
    w, b, gates = zip(*(_draw_unit(dice, rule, limit, corner) for corner in corners))
    # Few output units give XOR, so many are tried on one hidden layer, in plain ints.
    columns = [[int(rule.label(on)) for on in row] for row in zip(*(g.table for g in gates))]
    for _ in range(40):
        *v, c = (dice.choice((-3, -2, -1, 1, 2, 3)) for _ in range(units + 1))
        scores = [sum(a * h for a, h in zip(v, row)) + c for row in columns]
        net = function(z > 0 or (z == 0 and rule.zero == "positive") for z in scores)
        if net.is_constant or net in gates or (wants_xor and net not in PARITIES):
            continue
        given = Given(w, b, vector(v), S(c), rule=settings.rule, ask=settings.ask)
        if settings.ask == "missing":
            given = replace(given, v=given.v[:-1], outputs=vector(map(int, net.table)))
            return replace(given, end="least" if dice.chance(0.5) else "greatest")
        return given
    return None


def _draw_unit(
    dice: Dice, rule: Rule, limit: int, corner: Vector
) -> tuple[Vector, Rational, Function]:
    """A unit that singles out this corner of the square, as AND and OR do."""
    sign = dice.choice((1, -1))  # whether the corner has the highest score or the lowest
    w = tuple(sign * (2 * x - 1) * dice.number(1, limit) for x in corner)
    sums = sorted(score(w, S.Zero, x) for x in inputs(2))
    low, high = sums[2:] if sign > 0 else sums[:2]
    cutoff = dice.number(int(low), int(high) - 1) + int(rule.zero == "positive")
    if limit == 1:
        cutoff = (low + high) / 2  # an easy question has no zero score in its hidden layer
    return w, -cutoff, function(rule.predict(score(w, -cutoff, x)) == 1 for x in inputs(2))


def pose(given: Given) -> Problem:
    rule, w = rule_named(given.rule, given.zero), given.w
    require_rows("w", w)
    require(
        len(w) <= MAX_UNITS and len(w[0]) <= MAX_INPUTS,
        f"w may have up to {MAX_UNITS} rows (hidden units) of up to {MAX_INPUTS} weights.",
    )
    require_size("b", given.b, len(w), "one for each row of w")
    if given.ask == "missing":
        require_size("v", given.v, len(w) - 1, "one for each hidden unit but the last")
    else:
        require_size("v", given.v, len(w), "one for each row of w")
    rows = _rows(given, rule)
    gates = [function(row.h[j] == 1 for row in rows) for j in range(len(w))]
    values = {"rule": rule, "rows": rows, "gates": gates, "network": _network(given)}
    if given.ask == "missing":
        return _missing(given, rule, rows, values)
    net = _net(given, rule)
    values["predictions"] = [rule.label(on) for on in net.table]
    if given.ask == "claims":
        return Problem({"function": net}, ("function",), values, claims=_claims(rows, gates, net))
    slips = [
        ("zero-score", _net(given, other_zero(rule))),
        ("forgot-bias", _net(replace(given, c=S.Zero), rule)),
        ("bias-sign", _net(replace(given, b=scale(-S.One, given.b), c=-given.c), rule)),
        (
            "no-threshold",
            function(rule.predict(score(given.v, given.c, r.scores)) == 1 for r in rows),
        ),
        ("opposite", net.opposite),
        *(("hidden-unit", gate) for gate in gates),
        *(("assumed-xor", parity) for parity in PARITIES if len(rows) == 4),
    ]
    mistakes = [Mistake(tag, slip) for tag, slip in slips if not slip.is_constant]
    return Problem({"function": net}, ("function",), values, mistakes)


def _rows(given: Given, rule: Rule) -> list[Row]:
    rows = []
    for x in inputs(len(given.w[0])):
        scores = tuple(score(w, b, x) for w, b in zip(given.w, given.b))
        h = tuple(rule.predict(z) for z in scores)
        rows.append(Row(x, scores, h, score(given.v, given.c, h[: len(given.v)])))
    return rows


def _net(given: Given, rule: Rule) -> Function:
    return function(rule.predict(row.z) == 1 for row in _rows(given, rule))


def _claims(rows: list[Row], gates: list[Function], net: Function) -> list[Claim]:
    """Each is a kind, a position and what is said of it; the wrong ones are near misses."""
    claims = []
    for j, gate in enumerate(gates):
        for said in dict.fromkeys((gate, gate.opposite, function(gate.table[::-1]))):
            ideas = frozenset({f"unit {j}"})
            if not said.is_constant:
                claims.append(Claim(("unit", j, said), said == gate, "unit-gate", ideas=ideas))
    for i, actual in enumerate(net.table):
        ideas = frozenset({f"row {i}"})
        claims += [
            Claim(("row", i, said), said == actual, "one-input", ideas=ideas)
            for said in (True, False)
        ]
    if len(rows) == 4:
        alone = net not in PARITIES
        claims += [
            Claim(("alone", 0, said), said == alone, "one-unit", ideas=frozenset({"alone"}))
            for said in (True, False)
        ]
    return claims


def _missing(given: Given, rule: Rule, rows: list[Row], values: dict[str, Any]) -> Problem:
    wanted = function(sum(row.x) % 2 for row in rows)
    if given.outputs is not None:
        wanted = truth_table(given.outputs, rule, [len(given.w[0])])
    require(not wanted.is_constant, "outputs must have a true row and a false row.")
    for row, on in zip(rows, wanted.table):
        require(
            row.h[-1] or (rule.predict(row.z) == 1) == on,
            f"No weight gives these outputs: at the input {row.x} the last hidden unit is 0, "
            "and the other values give the wrong class.",
        )
    limits = list(_limits(rows, wanted, rule))
    lows, highs = ([limit.whole for limit in limits if limit.upper == up] for up in (False, True))
    require(limits, "The last row of w never fires, so its weight makes no difference.")
    require(
        not (lows and highs) or max(lows) <= min(highs),
        "No integer weight gives these outputs: the rows' conditions leave none between them.",
    )
    upper = given.end == "greatest" if given.end else bool(highs)
    pick, ends = (min, highs) if upper else (max, lows)
    require(ends, f"The weights that work have no {given.end} value. Leave out end.")
    weight = pick(ends)
    slips = {
        "zero-score": _limits(rows, wanted, other_zero(rule)),
        "forgot-bias": _limits([row._replace(z=row.z - given.c) for row in rows], wanted, rule),
    }
    mistakes = [
        Mistake(tag, pick(limit.whole for limit in slip if limit.upper == upper))
        for tag, slip in slips.items()
    ]
    mistakes += [Mistake("other-row", limit.whole) for limit in limits]
    values |= {"wanted": wanted, "upper": upper, "limits": {limit.x: limit for limit in limits}}
    return Problem({"weight": weight}, ("weight",), values, mistakes)


def _limits(rows: list[Row], wanted: Function, rule: Rule) -> Iterator[Limit]:
    for row, on in zip(rows, wanted.table):
        if h := row.h[-1]:
            yield Limit(row.x, -row.z / h, on != (h == 1), on == (rule.zero == "positive"))


def _network(given: Given) -> Network:
    xs = tuple(indexed("x", i + 1) for i in range(len(given.w[0])))
    hs = tuple(indexed("h", j + 1) for j in range(len(given.w)))
    last = (*map(plain, given.v), "v")[: len(hs)]
    biases = zip((*hs, "y"), (*given.b, given.c))
    return Network(
        (xs, hs, ("y",)),
        (tuple(tuple(map(plain, row)) for row in given.w), (last,)),
        tuple((unit, f"bias {plain(bias)}") for unit, bias in biases),
    )
