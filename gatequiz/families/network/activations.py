"""Activation functions: their values, slopes and shapes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Expr, Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.network.common import require_exponent, verdict
from gatequiz.families.quantities import rounded
from gatequiz.maths.activations import LEAK, activate, slope
from gatequiz.problem import Claim, Mistake, Problem, Settings

Function = Literal["sigmoid", "tanh", "relu", "leaky"]
SMOOTH = ("sigmoid", "tanh")
MAX_MULTIPLE = 10


@dataclass(frozen=True)
class Given:
    function: Function = "sigmoid"
    ask: Literal["slope", "chain", "multiple", "properties"] = "slope"
    value: Rational | None = None
    x: Rational | None = None
    w: Rational = S.One
    b: Rational = S.Zero
    leak: Rational | None = None


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    if ask == "multiple":
        w = dice.choice((2, -2) if level == "medium" else (-2, 3, -3))
        return Given("sigmoid", ask, Rational(dice.integer(4, 16), 20), w=S(w))
    if ask == "slope":
        function: Function = "sigmoid" if dice.chance(0.6) else "tanh"
        steps = dice.choice((10, 20))
        value = Rational(dice.nonzero(1 if function == "sigmoid" else 1 - steps, steps - 1), steps)
        if level == "easy":
            return Given(function, ask, value)
        return Given(
            function,
            ask,
            value,
            None,
            dice.choice((-4, -3, -2, 2, 3, 4, 5)) * S.One,
            dice.number(-5, 5),
        )
    functions: tuple[Function, ...] = ("sigmoid", "tanh", "relu", "leaky")
    if ask == "chain":
        function = dice.choice(functions[:2]) if level == "hard" else "sigmoid"
        function = "leaky" if level == "easy" else function
    else:
        function = dice.choice((*functions, "relu"))
    leak = Rational(1, dice.choice((4, 5, 10, 20))) if function == "leaky" else None
    x = dice.nonzero(-5, 5)
    if ask == "properties" and level == "easy":
        return Given(function, ask, x=x, leak=leak)
    w = dice.choice((-4, -3, -2, 2, 3, 4)) * S.One
    if ask == "properties":
        return Given(function, ask, None, x, w, w * dice.number(-3, 3), leak)
    z = dice.nonzero(-6, 3) if function == "leaky" else dice.nonzero(-2, 2)
    if level == "hard":
        z /= 2
    return Given(function, ask, None, x, w, z - w * x, leak) if abs(w * x) <= 10 else None


def pose(given: Given) -> Problem:
    leak = LEAK if given.leak is None else given.leak
    require(0 < leak < 1, "leak must lie between 0 and 1.")
    require(given.w != 0, "w must not be 0.")
    if given.ask == "properties":
        corner = -given.b / given.w
        claims = list(_properties(given, corner))
        results = {claim.value.kind: claim.right for claim in claims}
        return Problem(results, tuple(results), {"leak": leak, "corner": corner}, claims=claims)
    if given.ask == "multiple":
        return _multiple(given)
    name, w = given.function, given.w
    if given.ask == "chain":
        require(given.x is not None, "ask=chain needs x, where the derivative is taken.")
        z = w * given.x + given.b
        if name in SMOOTH:
            require_exponent("wx + b", z)
        require(z != 0 or name in SMOOTH, "x is at the corner, where there is no derivative.")
        output = activate(name, z, leak)
    else:
        z, output = None, _checked_value(given)
    inner = slope(name, output, leak)
    near = [slope(name, rounded(output, n), leak) for n in (2, 3) if not output.is_Rational]
    near += [
        rounded(inner, n)
        for n in (2, 3)
        if w != 1 and name in SMOOTH and rounded(inner, 3) != inner
    ]
    return Problem(
        {"value": output, "slope": w * inner},
        ("slope",),
        {"leak": leak, "z": z, "inner": inner},
        list(_slope_slips(given, leak, z, output)),
        places=2,  # even for an integer, which would show the side of a leaky ReLU
        near=[w * value for value in near],
    )


def _checked_value(given: Given) -> Rational:
    require(given.value is not None, "Give value, the function's output; or ask=chain and x.")
    value: Rational = given.value
    require(given.function in SMOOTH, f"function={given.function} needs ask=chain and x.")
    low = 0 if given.function == "sigmoid" else -1
    require(low < value < 1, f"value must lie strictly between {low} and 1.")
    return value


def _slope_slips(given: Given, leak: Rational, z: Any, a: Expr) -> Iterator[Mistake]:
    name, w = given.function, given.w
    inner = slope(name, a, leak)
    yield Mistake("forgot-inner", inner)
    yield Mistake("value-for-slope", w * a)
    if name == "sigmoid":
        yield Mistake("tanh-formula", w * (1 - a**2))
        yield Mistake("one-factor", w * (1 - a))
        yield Mistake("squared-value", w * a**2)
    elif name == "tanh":
        yield Mistake("sigmoid-formula", w * a * (1 - a))
        yield Mistake("tangent-formula", w * (1 + a**2))
        yield Mistake("forgot-square", w * (1 - a))
        yield Mistake("squared-value", w * a**2)
    else:
        yield Mistake("other-side", w * slope(name, -z, leak))
        yield Mistake("plain-relu", w * slope("relu", z))
    if name in SMOOTH:
        yield Mistake("slope-at-zero", w * slope(name, activate(name, S.Zero)))
        if z is None:
            yield Mistake("value-as-input", w * slope(name, activate(name, a)))
    if name == "sigmoid":
        yield Mistake("sign-of-exponent", -w * inner)
    if z is not None:
        yield Mistake("x-for-w", given.x * inner)


def _multiple(given: Given) -> Problem:
    require(given.function == "sigmoid", "ask=multiple goes with function=sigmoid.")
    require(given.b == 0, "ask=multiple takes no b.")
    a, k = _checked_value(given), given.w
    require(k.is_Integer and abs(k) <= MAX_MULTIPLE, f"w must be whole, within ±{MAX_MULTIPLE}.")
    ratio = (1 - a) / a
    answer = 1 / (1 + ratio**k)
    slips = [
        Mistake("flipped-ratio", 1 - answer),
        Mistake("scaled-exponential", 1 / (1 + abs(k) * ratio ** (k / abs(k)))),
        Mistake("power-of-value", (a if k > 0 else 1 - a) ** abs(k)),
        Mistake("scaled-value", abs(k) * (a if k > 0 else 1 - a)),
        Mistake("ignored-size", a if k > 0 else 1 - a),
        Mistake("forgot-to-subtract", 1 / (1 + a**-k)),
    ]
    return Problem(
        {"value": answer},
        ("value",),
        {"ratio": ratio, "scaled": ratio**k},
        [slip for slip in slips if slip.value < 1],
        places=2,
        near=[1 / (1 + rounded(ratio, n) ** k) for n in (2, 3) if rounded(ratio, n)],
    )


def _properties(given: Given, corner: Rational) -> Iterator[Claim]:
    name, smooth = given.function, given.function in SMOOTH
    facts = [
        ("continuous", True, "continuity", "continuous"),
        ("jumps", False, "continuity", "continuous"),
        ("differentiable", smooth, "corner", "corner"),
        ("corner", not smooth, "corner", "corner"),
        ("bounded", smooth, "range", "bounded"),
        ("never-negative", name in ("sigmoid", "relu"), "range", "sign"),
        ("non-decreasing", bool(given.w > 0), "direction", "direction"),
        ("one-to-one", name != "relu", "flat-part", "flat"),
        ("convex", not smooth, "curvature", "bounded"),
        ("scales", not smooth and given.b == 0, "scaling", "scales"),
    ]
    for kind, true, tag, idea in facts:
        # A jump would settle differentiability as well.
        yield verdict(kind, corner, true, tag, idea, *["corner"] * (kind == "jumps"))
    if given.x is not None and given.x != corner:
        z = given.w * given.x + given.b
        yield verdict("flat", z, name == "relu" and bool(z < 0), "flat-part", "flat")
