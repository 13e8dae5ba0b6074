"""How many weights and biases a fully connected network has."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import prod
from typing import Any, Literal

from sympy import Expr, Rational, S, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.network.common import value_claims
from gatequiz.figures import Network
from gatequiz.maths.network import parameter_count, weight_counts
from gatequiz.problem import Claim, Mistake, Problem, Settings

Sizes = tuple[int, ...]
MAX_LAYERS = 20
WIDTHS = (*range(3, 11), 12, 15, 16, 20, 25, 30, 40, 50)


@dataclass(frozen=True)
class Given:
    layers: Sizes
    bias: bool = True
    ask: Literal["count", "growth", "width", "claims"] = "count"
    layer: int | None = None
    extra: int | None = None
    total: int | None = None


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, hard = settings.ask, settings.difficulty == "hard"
    depth = {"easy": 1, "medium": 2, "hard": 3}[settings.difficulty]
    small = ask == "count" and depth == 1 and dice.chance(0.4)
    widths = range(2, 6) if small else WIDTHS
    layers = (*(dice.choice(widths) for _ in range(depth + 1)), dice.integer(1, 4 if small else 6))
    bias = dice.chance(0.75)
    if ask == "growth":
        return Given(layers, bias, ask, dice.integer(1, depth), dice.integer(2, 6))
    if ask == "width":
        width = dice.integer(3, 12)
        hidden = (0, 0) if hard else dice.choice(((0,), (0, layers[1]), (layers[1], 0)))
        layers = (dice.integer(3, 12), *hidden, layers[-1])
        return Given(layers, bias, ask, total=parameter_count(_filled(layers, width), bias))
    return Given(layers, bias, ask)


def pose(given: Given) -> Problem:
    sizes, bias = given.layers, given.bias
    require(
        2 <= len(sizes) <= MAX_LAYERS,
        f"layers needs from 2 to {MAX_LAYERS} sizes, from the inputs to the outputs.",
    )
    require(
        min(sizes) >= (given.ask != "width") and sizes[0] and sizes[-1],
        "layers: every size must be positive, but for a hidden one that ask=width is to find.",
    )
    results: dict[str, Any] = {}
    values: dict[str, Any] = {}
    if given.ask == "width":
        require(given.total is not None, "ask=width needs total, the number of parameters.")
        require(0 in sizes, "layers: with ask=width, type 0 for the hidden size to be found.")
        width = _width(sizes, bias, given.total or 0)
        require(width.is_Integer and width > 0, f"No whole width gives total={given.total}.")
        results["width"], values["polynomial"] = width, _polynomial(sizes, bias)
        mistakes = list(_width_slips(given, width))
        sizes = _filled(sizes, int(width))
    elif given.ask == "growth":
        layer = 1 if given.layer is None else given.layer
        extra = 1 if given.extra is None else given.extra
        require(1 <= layer <= len(sizes) - 2, "layer must be one of the hidden layers, from 1.")
        require(extra > 0, "extra must be positive.")
        results["growth"] = extra * _per_unit(sizes, bias, layer)
        values |= {"layer": layer, "extra": extra}
        mistakes = list(_growth_slips(sizes, bias, layer, extra))
    else:
        mistakes = list(_count_slips(sizes, bias))
    blocks = weight_counts(sizes)
    results |= {"weights": sum(blocks), "biases": bias * sum(sizes[1:])}
    results["count"] = parameter_count(sizes, bias)
    drawn = given.ask == "count" and max(sizes) <= 5 and len(sizes) <= 4
    return Problem(
        results,
        ("count" if given.ask == "claims" else given.ask,),
        values | {"sizes": sizes, "blocks": blocks, "network": _figure(sizes) if drawn else None},
        mistakes,
        list(_claims(sizes, bias)) if given.ask == "claims" else (),
    )


def _filled(sizes: Sizes, width: int) -> Sizes:
    return tuple(size or width for size in sizes)


def _polynomial(sizes: Sizes, bias: bool) -> tuple[int, int, int]:
    """The count as a h² + b h + c, where h is each unknown width."""
    below, c, above = (parameter_count(_filled(sizes, h), bias) for h in (-1, 0, 1))
    return (above + below) // 2 - c, (above - below) // 2, c


def _width(sizes: Sizes, bias: bool, total: int) -> Expr:
    a, b, c = _polynomial(sizes, bias)
    rest = max(total - c, 0)
    return (sqrt(b * b + 4 * a * rest) - b) / (2 * a) if a else Rational(rest, b)


def _per_unit(sizes: Sizes, bias: bool, layer: int) -> int:
    return sizes[layer - 1] + sizes[layer + 1] + bias


def _bias_slip(bias: bool) -> str:
    return "forgot-biases" if bias else "added-biases"


def _width_slips(given: Given, width: Expr) -> Iterator[Mistake]:
    yield Mistake(_bias_slip(given.bias), _width(given.layers, not given.bias, given.total or 0))
    yield Mistake("all-hidden-units", S(sum(_filled(given.layers, int(width))[1:-1])))


def _count_slips(sizes: Sizes, bias: bool) -> Iterator[Mistake]:
    count, blocks = parameter_count(sizes, bias), weight_counts(sizes)
    yield Mistake(_bias_slip(bias), parameter_count(sizes, not bias))
    if bias:
        yield Mistake("input-biases", count + sizes[0])
        yield Mistake("forgot-output-biases", count - sizes[-1])
        yield Mistake("bias-per-layer", sum(blocks) + len(blocks))
        yield Mistake("bias-per-weight", 2 * sum(blocks))
        yield Mistake("biases-of-sources", sum(blocks) + sum(sizes[:-1]))
    else:
        yield Mistake("counted-units", sum(sizes))
        yield Mistake("added-sizes", sum(map(sum, pairwise(sizes))))
    yield Mistake("forgot-last-layer", parameter_count(sizes[:-1], bias))
    yield Mistake("skipping-edges", count + sizes[0] * sizes[-1])
    if prod(sizes) < 3 * count:
        yield Mistake("multiplied-sizes", count - sum(blocks) + prod(sizes))


def _growth_slips(sizes: Sizes, bias: bool, layer: int, extra: int) -> Iterator[Mistake]:
    before, after, each = sizes[layer - 1], sizes[layer + 1], _per_unit(sizes, bias, layer)
    yield Mistake("only-incoming", extra * (before + bias))
    yield Mistake(_bias_slip(bias), extra * _per_unit(sizes, not bias, layer))
    yield Mistake("only-outgoing", extra * (after + bias))
    yield Mistake("one-unit", each)
    yield Mistake("new-total", parameter_count(sizes, bias) + extra * each)
    yield Mistake("whole-layer", (sizes[layer] + extra) * each)
    yield Mistake("multiplied-sizes", extra * (before * after + bias))
    if bias:
        yield Mistake("next-biases", extra * each + after)


def _claims(sizes: Sizes, bias: bool) -> Iterator[Claim]:
    count, blocks = parameter_count(sizes, bias), weight_counts(sizes)
    yield from value_claims("count", 0, count, "count-rule", _count_slips(sizes, bias))
    if bias:
        slips = [Mistake("input-biases", sum(sizes))]
        yield from value_claims("biases", 0, sum(sizes[1:]), "count-rule", slips)
    for layer, block in enumerate(blocks, 1):
        slips = [Mistake(_bias_slip(bias), block + (not bias) * sizes[layer])]
        yield from value_claims("layer", layer, block + bias * sizes[layer], "count-rule", slips)
    for layer in range(1, len(blocks)):
        each, wrong = _per_unit(sizes, bias, layer), _growth_slips(sizes, bias, layer, 1)
        yield from value_claims("unit", layer, each, "growth-rule", wrong)
    slips = [Mistake("input-biases" if bias else "added-biases", sizes[1] + 1)]
    yield from value_claims("input", 0, sizes[1], "growth-rule", slips)


def _figure(sizes: Sizes) -> Network:
    return Network(
        tuple(("",) * size for size in sizes),
        tuple((("",) * before,) * after for before, after in pairwise(sizes)),
        captions=("input", *["hidden"] * (len(sizes) - 2), "output"),
    )
