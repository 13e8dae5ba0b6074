"""A forward pass through a small network."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Expr, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.network import common
from gatequiz.families.network.common import Kind, Unit, value_claims, verdict
from gatequiz.families.quantities import rounded
from gatequiz.maths.activations import Activation, activate, is_positive, sigmoid
from gatequiz.maths.network import Layer, Net, Weights, forward
from gatequiz.maths.vectors import Matrix, Vector, scale, total
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_POINTS = 8
CHANGES = {"doubled": S(2), "negated": S(-1)}


@dataclass(frozen=True)
class Given:
    weights: Weights
    x: Vector | None = None
    biases: Matrix | None = None
    hidden: Kind = "relu"
    output: Kind = "linear"
    ask: Literal["output", "probability", "claims", "inputs"] = "output"
    points: Matrix | None = None


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    sizes = {
        "easy": (2, 3, 1) if ask == "claims" else (2, 2, 1),
        "medium": (2, 3, 1) if ask == "claims" else dice.choice(((2, 3, 1), (3, 2, 1))),
        "hard": (2, 2, 2, 1),
    }[level]
    if ask == "inputs":
        sizes = (2, 3, 1) if level == "hard" else (2, 2, 1)
    elif (ask, level) == ("output", "hard") and dice.chance(0.5):
        sizes = (3, 3, 2, 1)
    most = 2 if ask in ("probability", "inputs") or sizes == (3, 3, 2, 1) else 3
    weights = common.draw_weights(dice, sizes, -most, most)
    biases = None if level == "easy" else common.draw_biases(dice, sizes, 3)
    if ask == "inputs":
        points = dice.points(4, 2, -2, 3)
        net = common.checked_net(weights, biases, "relu", "linear")
        right = sum(is_positive(forward(net, x)[-1].sums[0]) for x in points)
        return (
            Given(weights, None, biases, ask=ask, points=points)
            if right == settings.right
            else None
        )
    x = tuple(dice.nonzero(-3, 4) for _ in range(sizes[0]))
    *hidden, last = forward(common.checked_net(weights, biases, "relu", "linear"), x)
    sums = [z for layer in hidden for z in layer.sums]
    # ReLU must matter, and must let something through.
    if min(sums) >= 0 or 0 in sums or not all(any(layer.outputs) for layer in hidden):
        return None
    if not 0 < abs(last.sums[0]) <= (3 if ask == "probability" else 40):
        return None
    return Given(weights, x, biases, "relu", "sigmoid" if ask == "probability" else "linear", ask)


def pose(given: Given) -> Problem:
    output = "sigmoid" if given.ask == "probability" else given.output
    net = common.checked_net(given.weights, given.biases, given.hidden, output)
    values: dict[str, Any] = {"net": net, "network": common.net_figure(net)}
    if given.ask == "inputs":
        common.require_one_output(net)
        points = given.points or ()
        require(0 < len(points) <= MAX_POINTS, f"ask=inputs needs points, at most {MAX_POINTS}.")
        passes = [common.units(net, common.checked_pass(net, x, "a row of points")) for x in points]
        outputs = tuple(units[-1][0].output for units in passes)
        claims = [
            verdict("input", (x, units), is_positive(y), "pass-for-each-input")
            for x, units, y in zip(points, passes, outputs)
        ]
        return Problem({"outputs": outputs}, ("outputs",), values, claims=claims)

    x = given.x or ()
    require(x, "Missing: x, the input.")
    layers = common.checked_pass(net, x)
    units, y = common.units(net, layers), layers[-1].outputs
    results = {"hidden": tuple(layer.outputs for layer in layers[:-1])}
    exact = all(value.is_Rational for value in y)
    slips = list(_slips(net, x, layers))
    if given.ask == "claims":
        values["other_passes"] = {
            kind: common.units(net, forward(net, scale(factor, x)))
            for kind, factor in CHANGES.items()
        }
    return Problem(
        results | {"output": y[0] if len(y) == 1 else y},
        ("output",),
        values | {"units": units, "places": None if exact else 2},
        _through_sigmoid(slips, layers[-1].sums[0]) if output == "sigmoid" else slips,
        list(_claims(net, x, units, slips)) if given.ask == "claims" else (),
        places=None if exact else 2,
        near=() if exact else [rounded(y[0], 3)],
    )


def _slips(net: Net, x: Vector, layers: list[Layer]) -> Iterator[Mistake]:
    """The output unit's sum after each slip. Only ReLU networks are drawn."""
    if net.hidden != "relu":
        return

    def reached(biases: Matrix = net.biases, relu: Callable[[Expr], Expr] | None = None) -> Expr:
        def function(name: Activation, z: Expr) -> Expr:
            return relu(z) if relu and name == "relu" else activate(name, z)

        return forward(net._replace(biases=biases, output="linear"), x, function)[-1].sums[0]

    z, bias = layers[-1].sums[0], net.biases[-1][0]
    yield Mistake("skipped-relu", reached(relu=lambda z: z))
    yield Mistake("forgot-output-bias", z - bias)
    yield Mistake("forgot-biases", reached(tuple(scale(S.Zero, row) for row in net.biases)))
    yield Mistake("absolute-value", reached(relu=abs))
    yield Mistake("step-for-relu", reached(relu=lambda z: S(int(is_positive(z)))))
    yield Mistake("subtracted-biases", reached(tuple(scale(S(-1), row) for row in net.biases)))
    yield Mistake("forgot-output-weights", total(layers[-1].inputs) + bias)
    yield Mistake("kept-negatives", reached(relu=lambda z: min(z, S.Zero)))
    if net.output == "linear":
        yield Mistake("relu-on-output", activate("relu", z))


def _through_sigmoid(slips: list[Mistake], z: Expr) -> list[Mistake]:
    # Further out, the sigmoid prints as 0.00 or 1.00, which no one would pick.
    kept = [Mistake(tag, sigmoid(value)) for tag, value in slips if abs(value) <= 4]
    return [*kept, Mistake("sigmoid-sign", sigmoid(-z))]


def _claims(net: Net, x: Vector, units: list[list[Unit]], slips: list[Mistake]) -> Iterator[Claim]:
    require(
        (net.hidden, net.output, len(units[-1])) == ("relu", "linear", 1),
        "ask=claims needs hidden=relu, output=linear and one output unit.",
    )
    *hidden, last = (unit for layer in units for unit in layer)
    for unit in hidden:
        wrong = [
            Mistake("absolute-value", abs(unit.z)),
            Mistake("forgot-own-bias", activate("relu", unit.z - unit.bias)),
            Mistake("step-for-relu", S(int(is_positive(unit.z)))),
        ]
        yield from value_claims("unit", unit.name, unit.output, "unit-rule", wrong)
    yield from value_claims("unit", "y", last.output, "unit-rule", slips)
    for kind, factor in CHANGES.items():
        moved = scale(factor, x)
        y = forward(net, moved)[-1].outputs[0]
        wrong = [Mistake("assumed-linear", factor * last.output)]
        # These are multiples of y, so a claim about y would give them away.
        yield from value_claims(kind, moved, y, "pass-for-each-input", wrong, "unit y")
