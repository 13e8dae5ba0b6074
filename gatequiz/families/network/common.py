"""What the network families share: checks, names, the figure, and claims about a value."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import Any, Literal, NamedTuple

from sympy import Expr, Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_size
from gatequiz.families.quantities import rounded
from gatequiz.figures import Network
from gatequiz.maths.activations import Activation, activate
from gatequiz.maths.network import Layer, Net, Weights, forward
from gatequiz.maths.vectors import Matrix, Vector
from gatequiz.notation import indexed, plain
from gatequiz.problem import Claim, Mistake

Kind = Literal["relu", "sigmoid", "linear"]
MAX_LAYERS, MAX_UNITS = 4, 6
MAX_SIGMOIDS = 4  # the exact value of a sigmoid of sigmoids grows very fast
MAX_EXPONENT = 40
CAPTIONS = {"relu": "ReLU", "sigmoid": "sigmoid", "linear": "linear"}


class Said(NamedTuple):
    """A claim. Its `kind` picks the sentence, and `subject` fills it in."""

    kind: str
    subject: Any
    true: bool
    stated: Any = None
    actual: Any = None


class Unit(NamedTuple):
    """One unit's part in a forward pass, for a template."""

    name: str
    subscript: str  # of its z and δ
    activation: Activation
    weights: Vector
    inputs: Vector
    bias: Rational
    z: Expr
    output: Expr


def verdict(kind: str, subject: Any, true: bool, tag: str, *ideas: str) -> Claim:
    return Claim(Said(kind, subject, true), true, tag, ideas=frozenset(ideas))


def value_claims(
    kind: str, subject: Any, actual: Any, tag: str, slips: Iterable[Mistake], *ideas: str
) -> Iterator[Claim]:
    """That a quantity has its value, and that it has the first wrong one that a slip gives."""
    wrong = [slip for slip in slips if slip.value != actual]
    for name, stated in [Mistake(tag, actual), *wrong[:1]]:
        said = Said(kind, subject, stated == actual, stated, actual)
        yield Claim(said, said.true, name, ideas=frozenset({f"{kind} {subject}", *ideas}))


def plausible(mistakes: Iterable[Mistake], answer: Any) -> list[Mistake]:
    """Without those so much larger than the answer that no one would pick them."""

    def size(value: Any) -> float:
        return max(map(size, value)) if isinstance(value, tuple) else abs(float(value))

    limit = 4 * size(answer) + 20
    return [mistake for mistake in mistakes if size(mistake.value) <= limit]


def rounded_pass(net: Net, x: Vector, places: int) -> list[Layer]:
    return forward(net, x, lambda name, z: rounded(activate(name, z), places))


def require_exponent(name: str, z: Expr) -> None:
    require(
        abs(float(z)) <= MAX_EXPONENT,
        f"{name} is {float(z):g}; the limit for a power of e is ±{MAX_EXPONENT}.",
    )


def draw_weights(dice: Dice, sizes: Sequence[int], low: int, high: int) -> Weights:
    return tuple(
        tuple(tuple(dice.nonzero(low, high) for _ in range(before)) for _ in range(after))
        for before, after in pairwise(sizes)
    )


def draw_biases(dice: Dice, sizes: Sequence[int], most: int) -> Matrix:
    return tuple(tuple(dice.nonzero(-most, most) for _ in range(size)) for size in sizes[1:])


def checked_net(weights: Weights, biases: Matrix | None, hidden: Kind, output: Kind) -> Net:
    sizes = [len(weights[0][0]), *map(len, weights)]
    require(
        len(weights) <= MAX_LAYERS and max(sizes) <= MAX_UNITS,
        f"weights: the limit is {MAX_LAYERS} layers, of {MAX_UNITS} units with {MAX_UNITS} inputs.",
    )
    require(
        hidden != "sigmoid" or (len(weights) <= 3 and sum(sizes[1:-1]) <= MAX_SIGMOIDS),
        f"weights: the limit is {MAX_SIGMOIDS} hidden sigmoid units, in at most 2 layers.",
    )
    biases = biases or tuple((S.Zero,) * size for size in sizes[1:])
    require_size("biases", biases, len(weights), "a row for each layer of weights")
    for number, (rows, size) in enumerate(zip(weights, sizes), 1):
        for row in rows:
            require_size(f"weights: a row of layer {number}", row, size, "one for each input to it")
        require_size(f"Row {number} of biases", biases[number - 1], len(rows), "one for each unit")
    return Net(weights, biases, hidden, output)


def require_one_output(net: Net) -> None:
    require(len(net.weights[-1]) == 1, "weights: the last layer needs one row, for one output.")


def checked_pass(net: Net, x: Vector, name: str = "x") -> list[Layer]:
    require_size(name, x, len(net.weights[0][0]), "one for each input")
    layers = forward(net, x)
    for layer in layers:
        for z in layer.sums if layer.activation == "sigmoid" else ():
            require_exponent(f"With these weights and {name}, a sigmoid's input", z)
    return layers


def _labels(net: Net) -> list[list[tuple[str, int]]]:
    """Each unit's letter and number, inputs first. A lone output has the number 0."""
    hidden, outputs = count(1), len(net.weights[-1])
    return [
        [("x", i + 1) for i in range(len(net.weights[0][0]))],
        *([("h", next(hidden)) for _ in rows] for rows in net.weights[:-1]),
        [("y", i + (outputs > 1)) for i in range(outputs)],
    ]


def unit_names(net: Net) -> list[list[str]]:
    return [[f"{a}_{{{n}}}" if n else a for a, n in layer] for layer in _labels(net)]


def subscript(name: str) -> str:
    """What follows `z_` for this unit: its number if it is hidden, and otherwise its name."""
    return name[2:] if name[0] == "h" else f"{{{name}}}"


def units(net: Net, layers: Sequence[Layer]) -> list[list[Unit]]:
    return [
        [
            Unit(name, subscript(name), layer.activation, row, layer.inputs, bias, z, a)
            for name, row, bias, z, a in zip(names, rows, biases, layer.sums, layer.outputs)
        ]
        for names, rows, biases, layer in zip(unit_names(net)[1:], net.weights, net.biases, layers)
    ]


def net_figure(net: Net, named: Container[int] = ()) -> Network:
    """Weights are numbered from 1 as they are typed. A weight of 0 with no name is no edge."""
    names = [tuple(indexed(a, n) if n else a for a, n in layer) for layer in _labels(net)]
    numbers = count(1)

    def label(weight: Rational) -> str | None:
        if (number := next(numbers)) in named:
            return f"{indexed('w', number)} = {plain(weight)}"
        return plain(weight) if weight else None

    notes = tuple(
        (name, f"bias {plain(bias)}")
        for layer, biases in zip(names[1:], net.biases)
        for name, bias in zip(layer, biases)
    )
    return Network(
        tuple(names),
        tuple(tuple(tuple(map(label, row)) for row in rows) for rows in net.weights),
        notes if net.has_biases else (),
        ("input", *(CAPTIONS[name] for name in net.activations)),
    )
