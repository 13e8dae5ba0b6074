"""The one neuron that computes what a whole network does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sympy import S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.network import common
from gatequiz.families.network.common import Kind, value_claims, verdict
from gatequiz.maths.network import Net, Weights, affine_sums
from gatequiz.maths.vectors import Matrix, Vector, dot, scale, total, transpose
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    weights: Weights
    biases: Matrix | None = None
    hidden: Literal["relu", "linear"] = "relu"
    output: Kind = "linear"
    x: Vector | None = None
    ask: Literal["weights", "weight", "bias", "local", "claims"] = "weights"
    index: int | None = None


class Step(NamedTuple):
    """A unit's sum, in terms of the layer before and in terms of the inputs."""

    name: str
    subscript: str
    sources: list[str]
    row: Vector  # the weights and then the bias, as is `form`
    form: Vector
    used: bool  # whether any edge leaves it
    on: bool
    at: Any  # the sum at x, if there is an x


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    inputs = 3 if ask == "claims" or (ask != "local" and dice.chance(0.5)) else 2
    sizes = (inputs, *{"easy": (2,), "medium": (5 - inputs,), "hard": (inputs, 2)}[level], 1)
    most = 2 if sizes == (3, 3, 2, 1) else 3
    weights = common.draw_weights(dice, sizes, -most, most)
    biases = common.draw_biases(dice, sizes, 3)
    index = dice.integer(1, inputs) if ask == "weight" else None
    if ask == "local":
        x = tuple(dice.nonzero(-3, 3) for _ in range(inputs))
        given = Given(weights, biases, x=x, ask=ask)
    elif level == "easy" or ask == "bias":
        return Given(
            weights, biases if ask in ("bias", "claims") else None, "linear", ask=ask, index=index
        )
    else:
        # A row of one sign keeps its unit on, or off, for all positive inputs.
        *hidden, last = common.draw_weights(dice, sizes, 1, most)
        signed = (
            tuple(scale(S(dice.choice((1, 1, 1, -1))), row) for row in rows) for rows in hidden
        )
        if ask == "weights" and dice.chance(0.4):
            given = Given((*signed, last), output="relu")
        else:
            given = Given((*signed, weights[-1]), ask=ask, index=index)
    steps = _steps(common.checked_net(given.weights, given.biases, "relu", "linear"), given.x)
    if ask in ("local", "claims") and all(step.on for step in steps):
        return None
    return given if all(steps[-1].form[:-1]) else None


def pose(given: Given) -> Problem:
    net = common.checked_net(given.weights, given.biases, given.hidden, given.output)
    common.require_one_output(net)
    require(given.x or given.ask != "local", "ask=local needs x, the point to stay near.")
    size = len(net.weights[0][0])
    index = 1 if given.index is None else given.index
    require(1 <= index <= size, f"index must be from 1 to {size}.")
    if given.x:
        common.checked_pass(net, given.x)
    steps = _steps(net, given.x)
    form = steps[-1].form
    results: dict[str, Any] = {"w": form[:-1], "b": form[-1]}
    results |= {f"w{i}": weight for i, weight in enumerate(form[:-1], 1)}
    asks = {"weight": (f"w{index}",), "bias": ("b",)}.get(given.ask, ("w",))
    slips = list(_slips(net, steps))
    if given.ask == "bias":
        mistakes = list(_bias_slips(net, form))
    else:
        mistakes = [Mistake(t, w[index - 1] if given.ask == "weight" else w) for t, w in slips]
    return Problem(
        results,
        asks,
        {"net": net, "network": common.net_figure(net), "steps": steps, "index": index},
        common.plausible(mistakes, results[asks[0]]),
        list(_claims(net, steps, slips)) if given.ask == "claims" else (),
    )


def _inputs(net: Net) -> Matrix:
    size = len(net.weights[0][0])
    return tuple(tuple(S(int(i == j)) for j in range(size + 1)) for i in range(size))


def _steps(net: Net, x: Vector | None) -> list[Step]:
    steps, sources, names = [], _inputs(net), common.unit_names(net)
    for depth, (rows, biases) in enumerate(zip(net.weights, net.biases), 1):
        gated = net.hidden == "relu" and depth < len(net.weights)
        passed = []
        leaving = transpose(net.weights[depth]) if depth < len(net.weights) else ((S.One,),)
        for name, row, bias, form, used in zip(
            names[depth], rows, biases, affine_sums(rows, biases, sources), map(any, leaving)
        ):
            at = dot(form, (*x, S.One)) if x else None
            on = not gated or (used and _is_on(name.replace("_{", "").rstrip("}"), form, at))
            index = common.subscript(name)
            steps.append(Step(name, index, names[depth - 1], (*row, bias), form, used, on, at))
            passed.append(form if on else scale(S.Zero, form))
        sources = tuple(passed)
    return steps


def _is_on(name: str, form: Vector, at: Any) -> bool:
    if at is not None:
        require(
            at != 0 or not any(form),
            f"At this x the unit {name} is at the corner of ReLU: it is on for some inputs nearby "
            "and off for others. Move x a little to the side that you want.",
        )
        return bool(at > 0)
    require(
        min(form) >= 0 or max(form) <= 0,
        f"weights: the unit {name} is on for some positive inputs and off for others. "
        "Give x to find the neuron that matches near one point, or hidden=linear.",
    )
    return bool(max(form) > 0)


def _collapsed(net: Net, weights: Weights) -> Vector:
    """The weights of the neuron if no unit were ever off."""
    form = _inputs(net)
    for rows, biases in zip(weights, net.biases):
        form = affine_sums(rows, biases, form)
    return form[0][:-1]


def _slips(net: Net, steps: list[Step]) -> Iterator[tuple[str, Vector]]:
    first, *later = net.weights
    last = net.weights[-1][0]
    yield "ignored-relu", _collapsed(net, net.weights)
    on = iter(step.on for step in steps)
    # With the rows of the units that are off set to 0, the network is linear.
    live = [tuple(row if next(on) else scale(S.Zero, row) for row in rows) for rows in net.weights]
    yield "first-layer-only", tuple(map(total, transpose(first)))
    yield (
        "dropped-signs",
        _collapsed(net, tuple(tuple(tuple(map(abs, r)) for r in t) for t in live)),
    )
    if not later:
        return
    yield "forgot-output-weights", _collapsed(net, (*live[:-1], ((S.One,) * len(last),)))
    for kept in range(len(last)):
        alone = tuple(weight * int(i == kept) for i, weight in enumerate(last))
        if any(reached := _collapsed(net, (*live[:-1], (alone,)))):
            yield "one-branch", reached
    if len(later) == 1:
        yield "added-along-path", tuple(total(column) + total(last) for column in transpose(first))
        yield "multiplied-totals", tuple(total(column) * total(last) for column in transpose(first))
    if len(first) == len(first[0]) and all(step.on for step in steps):
        yield "transposed", _collapsed(net, (transpose(first), *later))


def _bias_slips(net: Net, form: Vector) -> Iterator[Mistake]:
    own, bias = net.biases[-1][0], form[-1]
    yield Mistake("output-bias-only", own)
    yield Mistake("added-biases", total(map(total, net.biases)))
    yield Mistake("forgot-output-bias", bias - own)
    yield Mistake("subtracted-biases", -bias)
    yield Mistake("value-at-one", total(form))
    if len(net.weights) > 2:
        yield Mistake("forgot-early-biases", dot(net.weights[-1][0], net.biases[-2]) + own)


def _claims(net: Net, steps: list[Step], slips: list[tuple[str, Vector]]) -> Iterator[Claim]:
    *weights, bias = form = steps[-1].form
    for i, weight in enumerate(weights):
        wrong = [Mistake(tag, w[i]) for tag, w in slips]
        yield from value_claims("weight", i + 1, weight, "path-rule", wrong)
    if net.has_biases:
        yield from value_claims("bias", 0, bias, "bias-rule", _bias_slips(net, form))
    for step in steps[:-1] if net.hidden == "relu" else ():
        if step.used:
            yield verdict("off", step.name, not step.on, "gate-rule", "off")
