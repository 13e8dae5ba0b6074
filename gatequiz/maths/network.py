"""Feed-forward networks: their size, and the passes forwards and backwards."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from sympy import Expr

from gatequiz.maths.activations import Activation, activate, slope
from gatequiz.maths.vectors import Matrix, Vector, add, apply, scale, total, transpose

Weights: TypeAlias = tuple[Matrix, ...]  # a table for each layer, with a row for each unit


class Net(NamedTuple):
    weights: Weights
    biases: Matrix  # a row for each layer
    hidden: Activation
    output: Activation

    @property
    def activations(self) -> list[Activation]:
        return [*[self.hidden] * (len(self.weights) - 1), self.output]

    @property
    def has_biases(self) -> bool:
        return any(map(any, self.biases))


class Layer(NamedTuple):
    """One layer's part in a forward pass."""

    activation: Activation
    inputs: Vector
    sums: Vector
    outputs: Vector

    @property
    def slopes(self) -> Vector:
        return tuple(slope(self.activation, output) for output in self.outputs)


def weight_counts(sizes: Sequence[int]) -> list[int]:
    return [before * after for before, after in pairwise(sizes)]


def parameter_count(sizes: Sequence[int], bias: bool) -> int:
    return sum(weight_counts(sizes)) + bias * sum(sizes[1:])


def forward(
    net: Net, x: Vector, function: Callable[[Activation, Expr], Expr] = activate
) -> list[Layer]:
    layers = []
    for rows, biases, name in zip(net.weights, net.biases, net.activations):
        sums = add(apply(rows, x), biases)
        layers.append(Layer(name, x, sums, tuple(function(name, z) for z in sums)))
        x = layers[-1].outputs
    return layers


def backward(weights: Weights, slopes: Sequence[Vector], top: Expr) -> list[Vector]:
    """The derivative by each input, and then by each layer's sums, given that by the one output."""
    arriving: Vector = (top,)
    deltas = []
    for rows, gates in zip(reversed(weights), reversed(slopes)):
        deltas.append(tuple(gate * signal for gate, signal in zip(gates, arriving)))
        arriving = apply(transpose(rows), deltas[-1])
    return [arriving, *reversed(deltas)]


def affine_sums(rows: Matrix, biases: Vector, sources: Matrix) -> Matrix:
    """A layer's sums as affine functions of x, as its sources are: weights, then the constant."""
    sums = (apply(transpose(sources), row) for row in rows)
    return tuple((*z[:-1], z[-1] + bias) for z, bias in zip(sums, biases))


def normalised(values: Sequence[Expr]) -> Vector:
    """Softmax, once the scores have been exponentiated."""
    return scale(1 / total(values), tuple(values))
