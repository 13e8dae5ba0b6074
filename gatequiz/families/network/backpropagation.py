"""Derivatives of a network's output, or of its squared error, by the chain rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sympy import Expr, Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.network import common
from gatequiz.families.network.common import Kind, value_claims
from gatequiz.families.quantities import rounded
from gatequiz.maths.activations import is_zero
from gatequiz.maths.network import Layer, Net, Weights, backward, forward
from gatequiz.maths.vectors import Matrix, Vector, transpose
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    weights: Weights
    x: Vector
    biases: Matrix | None = None
    hidden: Kind = "relu"
    output: Kind = "linear"
    target: Rational | None = None
    ask: Literal["weight", "pair", "loss", "input", "claims"] = "weight"
    index: tuple[int, ...] | None = None


class Edge(NamedTuple):
    layer: int
    unit: int
    source: int


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    smooth = ask in ("weight", "loss", "input") and level != "easy" and dice.chance(0.45)
    deep = level == "hard" and not smooth and ask != "claims"
    sizes = (2, 2, 2, 1) if deep else (2, 2, 1)
    hidden: Kind = "relu"
    output: Kind = dice.choice(("linear", "relu"))
    if smooth:
        hidden, output = ("sigmoid", "linear") if level == "hard" else ("relu", "sigmoid")
    most = 2 if smooth else 3 if deep else 4
    weights = common.draw_weights(dice, sizes, -most, most + 1)
    biased = level != "easy" and (dice.chance(0.5) or not (smooth or deep))
    biases = common.draw_biases(dice, sizes, 3) if biased else None
    x = tuple(dice.nonzero(-3, 4) for _ in range(2))
    layers = forward(common.checked_net(weights, biases, "relu", "linear"), x)
    sums, y = [z for layer in layers for z in layer.sums], layers[-1].sums[0]
    if hidden == "sigmoid":
        if max(map(abs, layers[0].sums)) > 2:
            return None
    elif 0 in sums or not all(any(a.inputs) for a in layers) or abs(y) > (2 if smooth else 30):
        return None
    if output == "relu" and y < 0:
        return None
    target = None
    if ask == "loss" or (ask == "claims" and level == "hard"):
        target = dice.number(0, 1) if smooth else y + dice.nonzero(-4, 4)
    index: tuple[int, ...] | None = (dice.integer(1, 2 if ask == "input" else 4),)
    if ask == "pair":
        index = (dice.integer(1, 4), dice.integer(5, 10 if deep else 6))
    elif ask == "claims":
        index = None
    given = Given(weights, x, biases, hidden, output, target, ask, index)
    if hidden == "sigmoid" or not index:
        return given
    # A path through a unit that is off gives 0: worth meeting, but seldom, and only for one mark.
    net = common.checked_net(weights, biases, "relu", "linear")
    gradients = _asked(given, net, layers, [layer.slopes for layer in layers], S.One)
    live = any(gradients[i - 1] for i in index)
    return given if live or (level == "easy" and dice.chance(0.3)) else None


def pose(given: Given) -> Problem:
    net = common.checked_net(given.weights, given.biases, given.hidden, given.output)
    common.require_one_output(net)
    require(given.ask != "loss" or given.target is not None, "ask=loss needs target.")
    layers = common.checked_pass(net, given.x)
    edges = _edges(net)
    by_input = given.ask == "input"
    size = len(given.x) if by_input else len(edges)
    index = given.index or tuple(range(1, size + 1))
    require(all(1 <= i <= size for i in index), f"index must be from 1 to {size}.")
    require(len(set(index)) == len(index), "index has the same number twice.")

    top, slopes = _top(given, layers), [layer.slopes for layer in layers]
    deltas = backward(net.weights, slopes, top)
    by_weights = _by_weights(edges, layers, deltas)
    results: dict[str, Any] = {"output": layers[-1].outputs[0]}
    results |= {f"dw{i}": value for i, value in enumerate(by_weights, 1)}
    results |= {f"dx{i}": value for i, value in enumerate(deltas[0], 1)}
    if net.has_biases:
        results["db"] = tuple(deltas[1:])
    asks = tuple(f"d{'x' if by_input else 'w'}{i}" for i in index)
    smooth = "sigmoid" in net.activations

    def picked(gradients: Sequence[Expr]) -> Any:
        return (
            gradients[index[0] - 1] if len(index) == 1 else tuple(gradients[i - 1] for i in index)
        )

    slips = list(_slips(given, net, layers))
    answer = picked(deltas[0] if by_input else by_weights)
    require(given.ask != "claims" or not smooth, "ask=claims needs a network with no sigmoid.")
    return Problem(
        results,
        asks,
        {
            "net": net,
            "network": common.net_figure(net, () if by_input else index),
            "units": common.units(net, layers),
            "names": common.unit_names(net),
            "index": index,
            "edges": edges,
            "top": top,
            "slopes": slopes,
            "deltas": deltas,
            "leaving": [transpose(rows) for rows in net.weights],
            "corner": any(a.activation == "relu" and any(map(is_zero, a.sums)) for a in layers),
            "places": 2 if smooth else None,
        },
        common.plausible((Mistake(tag, picked(wrong)) for tag, wrong in slips), answer),
        list(_claims(index, by_weights, slips)) if given.ask == "claims" else (),
        places=2 if smooth else None,
        near=[picked(wrong) for wrong in _rounded(given, net)] if smooth else (),
    )


def _edges(net: Net) -> list[Edge]:
    return [
        Edge(layer, unit, source)
        for layer, rows in enumerate(net.weights)
        for unit, row in enumerate(rows)
        for source in range(len(row))
    ]


def _top(given: Given, layers: list[Layer]) -> Expr:
    """The derivative by the output."""
    return S.One if given.target is None else layers[-1].outputs[0] - given.target


def _by_weights(edges: list[Edge], layers: list[Layer], deltas: list[Vector]) -> Vector:
    return tuple(deltas[e.layer + 1][e.unit] * layers[e.layer].inputs[e.source] for e in edges)


def _asked(given: Given, net: Net, layers: list[Layer], slopes: list[Vector], top: Expr) -> Vector:
    """The derivatives by all the inputs or by all the weights, as the question has it."""
    deltas = backward(net.weights, slopes, top)
    return deltas[0] if given.ask == "input" else _by_weights(_edges(net), layers, deltas)


def _rounded(given: Given, net: Net) -> Iterator[Vector]:
    for places in (2, 3):
        layers = common.rounded_pass(net, given.x, places)
        slopes = [layer.slopes for layer in layers]
        for used in (slopes, [tuple(rounded(s, places) for s in row) for row in slopes]):
            yield _asked(given, net, layers, used, _top(given, layers))


def _slips(given: Given, net: Net, exact: list[Layer]) -> Iterator[tuple[str, Vector]]:
    # Wrong answers are shown to two places, and exact powers of e would only make them slow.
    layers = common.rounded_pass(net, given.x, 9) if "sigmoid" in net.activations else exact
    top, slopes = _top(given, layers), [layer.slopes for layer in layers]
    ones = [(S.One,) * len(row) for row in slopes]
    yield "skipped-slope", _asked(given, net, layers, ones, top)
    if given.target is not None:
        yield "error-sign", _asked(given, net, layers, slopes, -top)
        yield "forgot-error", _asked(given, net, layers, slopes, S.One)
        yield "forgot-half", _asked(given, net, layers, slopes, 2 * top)
    first, *later = net.weights
    unweighted = (first, *(tuple((S.One,) * len(row) for row in rows) for rows in later))
    yield "skipped-weights", _asked(given, net._replace(weights=unweighted), layers, slopes, top)
    deltas, edges = backward(net.weights, slopes, top), _edges(net)
    if given.ask == "input":
        yield "other-input", deltas[0][::-1]
        yield "times-input", tuple(d * x for d, x in zip(deltas[0], given.x))
        for row, delta in zip(first, deltas[1]):
            yield "one-path", tuple(weight * delta for weight in row)
    else:
        ends = [deltas[e.layer + 1][e.unit] for e in edges]
        own = [net.weights[e.layer][e.unit][e.source] for e in edges]
        yield "forgot-source", tuple(ends)
        yield "own-weight", tuple(delta * weight for delta, weight in zip(ends, own))
        swapped = [layer._replace(inputs=layer.inputs[::-1]) for layer in layers]
        yield "other-source", _by_weights(edges, swapped, deltas)
    outputs = [a.slopes if a.activation == "linear" else a.outputs for a in layers]
    yield "output-for-slope", _asked(given, net, layers, outputs, top)
    if "sigmoid" not in net.activations:
        linear = forward(net._replace(hidden="linear", output="linear"), given.x)
        yield "skipped-relu", _asked(given, net, linear, ones, _top(given, linear))


def _claims(
    index: tuple[int, ...], gradients: Vector, slips: list[tuple[str, Vector]]
) -> Iterator[Claim]:
    for i in index:
        wrong = (Mistake(tag, values[i - 1]) for tag, values in slips)
        # The zeros come from one unit that is off, so each would give the others away.
        ideas = ["off"] * (gradients[i - 1] == 0)
        yield from value_claims("weight", i, gradients[i - 1], "chain-rule", wrong, *ideas)
