"""Where the score is 0: its slope and intercepts, its positive side, and what scaling does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sympy import Rational, S, gcd_list

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_features, require_size
from gatequiz.families.perceptron.fitting import Side
from gatequiz.figures import Line, Plot
from gatequiz.maths.perceptron import Rule, RuleName, rule_named, score
from gatequiz.maths.vectors import Vector, dot, scale, squared_norm
from gatequiz.problem import Claim, Mistake, Problem, Settings

DOUBLE = S(2)


@dataclass(frozen=True)
class Given:
    w: Vector
    b: Rational
    axis: int = 1
    x: Vector | None = None
    factor: Rational = DOUBLE
    rule: RuleName = "error"
    zero: Side | None = None
    ask: Literal["facts", "slope", "intercept", "plot", "weights"] = "facts"


class Unit(NamedTuple):
    """A perceptron offered as an option, and how it compares with the given one."""

    w: Vector
    b: Rational
    relation: Literal["same", "flipped", "elsewhere"]
    point: Vector  # on the given boundary, and off this one if any such point is
    z: Rational  # this one's score there


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    if ask in ("plot", "weights"):
        # The intercepts come first, so that the line can be read from the grid.
        p, q = dice.nonzero(-4, 4), dice.nonzero(-4, 4)
        if abs(p) == abs(q):
            return None
        size = dice.choice((1, -1)) * (1 if level == "easy" else dice.integer(1, 3)) / p.gcd(q)
        return Given((q * size, p * size), -p * q * size, rule=settings.rule, ask=ask)
    plane = level == "hard" or (ask, level) == ("intercept", "medium")
    w, b = tuple(dice.nonzero(-6, 6) for _ in range(2 + plane)), dice.nonzero(-12, 12)
    axis = dice.integer(1, len(w))
    if len(set(map(abs, w))) < len(w) or (2 * b / w[axis - 1]).q != 1:
        return None
    if ask == "slope":
        return Given(w, b, ask=ask) if (20 * w[0] / w[1]).q == 1 else None
    if ask == "intercept":
        return Given(w, b, axis, ask=ask)
    factor = S(dice.choice((2, 3, 4, -1, -2, -3)))
    return Given(w, b, axis, dice.vector(len(w), -3, 3), factor, settings.rule)


def pose(given: Given) -> Problem:
    w, b, ask = given.w, given.b, given.ask
    rule = rule_named(given.rule, given.zero)
    require_features("w", w)
    require(any(w), "w is all zeros, so every point has the same score and there is no boundary.")
    require(1 <= given.axis <= len(w), f"axis must be from 1 to {len(w)}.")
    intercepts = [-b / a if a else None for a in w]
    slope = -w[0] / w[1] if len(w) == 2 and w[1] else None
    results: dict[str, Any] = {"w": w, "b": b, "slope": slope}
    results |= {f"intercept{i}": at for i, at in enumerate(intercepts, 1)}
    results = {name: value for name, value in results.items() if value is not None}
    values = {"rule": rule, "slope": slope, "intercepts": intercepts, "plot": _plot(w, b)}
    if ask == "facts":
        claims = [] if given.x is None else list(_facts(given, given.x, rule))
        return Problem(results, ("w", "b"), values, claims=claims)
    if ask == "intercept":
        name = f"intercept{given.axis}"
        require(name in results, f"Weight {given.axis} of w is 0, so that axis has no intercept.")
        return Problem(results, (name,), values, list(_intercept_slips(w, b, given.axis - 1)))
    require(len(w) == 2, f"ask={ask} needs two weights in w, not {len(w)}.")
    if ask == "slope":
        require(slope is not None, "The second weight of w is 0: a vertical line has no slope.")
        return Problem(results, ("slope",), values, list(_slope_slips(w, b)))
    return Problem(results, ("w", "b"), values, claims=list(_units(w, b, pictures=ask == "plot")))


def _plot(w: Vector, b: Rational, reach: Rational | None = None) -> Plot | None:
    if len(w) != 2:
        return None
    p, q = (-b / a if a else S.Zero for a in w)
    include = ((-reach, -reach), (reach, reach)) if reach else ((p, q), (-1, -1), (1, 1))
    return Plot(lines=(Line(w, b, shaded=True),), include=include)


def _slope_slips(w: Vector, b: Rational) -> Iterator[Mistake]:
    yield Mistake("lost-minus", w[0] / w[1])
    yield Mistake("not-divided", -w[0])
    yield Mistake("intercept-for-slope", -b / w[1])
    if w[0]:
        yield Mistake("upside-down", -w[1] / w[0])
        yield Mistake("along-w", w[1] / w[0])


def _intercept_slips(w: Vector, b: Rational, axis: int) -> Iterator[Mistake]:
    yield Mistake("lost-minus", b / w[axis])
    yield Mistake("not-divided", -b)
    yield Mistake("bias-for-intercept", b)
    yield from (Mistake("other-axis", -b / a) for a in w if a)
    if b:
        yield Mistake("upside-down", -w[axis] / b)


def _units(w: Vector, b: Rational, pictures: bool) -> Iterator[Claim]:
    """Each slip from either side, so that the right option is not the one most like the rest."""
    slips = [("multiple", w, b), ("lost-minus", w, -b), ("other-axis", w[::-1], b)]
    slips += [("wrong-line", w[::-1], -b), ("wrong-line", (w[0], -w[1]), b)]
    foot = scale(-b / squared_norm(w), w)
    on_line = [(-b / w[0], S.Zero), (S.Zero, -b / w[1])] if all(w) and b else []
    on_line = on_line or [foot, (foot[0] - w[1], foot[1] + w[0])]
    reach = max(abs(b / a) for a in w if a) or S(2)
    content = abs(gcd_list([*w, b]))
    seen = set()
    for tag, u, c in slips:
        for k in (1, -1) if pictures else (1, -1, 2, -2, 3, -3):
            v, d = scale(k / content, u), k * c / content
            if (v, d) in seen:
                continue
            seen.add((v, d))
            point = max(on_line, key=lambda x: score(v, d, x) != 0)
            z = score(v, d, point)
            unit = Unit(
                v, d, "elsewhere" if z else "same" if dot(v, w) > 0 else "flipped", point, z
            )
            figure = _plot(v, d, reach) if pictures else None
            name = "wrong-side" if unit.relation == "flipped" else tag
            yield Claim(unit, unit.relation == "same", name, figure)


class Fact(NamedTuple):
    kind: str
    said: Any
    true: bool
    z: Rational = S.Zero


def _facts(given: Given, x: Vector, rule: Rule) -> Iterator[Claim]:
    w, b, k = given.w, given.b, given.factor
    require_size("x", x, len(w), "one for each weight")
    require(len(w) > 1, "x needs a boundary that is a line or a plane: give two or more weights.")
    require(k not in (0, 1), "factor must be neither 0 nor 1.")
    z, a = score(w, b, x), w[given.axis - 1]
    facts = [Fact("point", y, rule.predict(z) == y, z) for y in (S.One, rule.negative)]
    if a:
        facts += [Fact("intercept", at, at == -b / a) for at in dict.fromkeys((-b / a, b / a))]
    if len(w) == 2 and all(w):
        slopes = dict.fromkeys((-w[0] / w[1], -w[1] / w[0], w[0] / w[1]))
        facts += [Fact("slope", m, m == -w[0] / w[1]) for m in slopes]
    for said in (True, False):
        facts += [Fact("scale-boundary", said, said), Fact("scale-classes", said, said == (k > 0))]
        facts += [Fact("scale-weights", said, said == (b == 0)), Fact("normal", said, said)]
    for fact in facts:
        idea = fact.kind.partition("-")[0]
        yield Claim(fact, fact.true, f"misread-{idea}", ideas=frozenset({idea}))
