"""The feature space of a polynomial kernel: its dimension, and the maps that lead to it."""

from collections.abc import Iterator
from dataclasses import replace
from math import comb
from typing import NamedTuple

from sympy import Expr, Rational, S, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.maths.kernels import Kernel, Powers
from gatequiz.notation import frac, linear, terms
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_INPUTS = 1000
MAX_COORDINATES = 10

Expansion = dict[Powers, Rational]


class Map(NamedTuple):
    """A feature map and the inner product that it gives, as LaTeX."""

    coordinates: tuple[str, ...]
    product: str
    right: bool


def draw(dice: Dice, settings: Settings) -> tuple[int, Kernel]:
    level = settings.difficulty
    if settings.ask == "dimension":
        degree = 2 if level == "easy" else dice.integer(3, 4)
        features = dice.integer(2, 6) if level == "easy" else dice.integer(2, 10)
        shifted = dice.chance(0.65)
    else:
        shapes = {
            "easy": ((1, 2, True), (2, 2, False)),
            "medium": ((2, 2, True), (1, 3, True), (2, 3, False)),
        }
        features, degree, shifted = dice.choice(shapes[level])
    offset = dice.number(1, 5 if degree == 2 else 3) if shifted else S.Zero
    return features, Kernel("polynomial", dice.number(1, 3), offset, degree)


def pose(kernel: Kernel, features: int | None, ask: str) -> Problem:
    require(
        kernel.name == "polynomial",
        f"The rbf kernel has no finite feature map. ask={ask} needs kernel=polynomial.",
    )
    if features is None or not 1 <= features <= MAX_INPUTS:
        raise BadInput(f"ask={ask} needs features, the size of x, from 1 to {MAX_INPUTS}.")
    degree, symbols = kernel.degree, features + bool(kernel.offset)
    top = symbols + degree - 1
    dimension = comb(top, degree)
    results = {"dimension": dimension}
    if ask == "map":
        require(
            dimension <= MAX_COORDINATES,
            f"This map has {dimension} coordinates, and ask=map writes at most "
            f"{MAX_COORDINATES}. Try ask=dimension.",
        )
        values = {"expanded": _product(kernel.expansion(features))}
        return Problem(results, ("dimension",), values, claims=list(_maps(kernel, features)))
    slips = {
        "ordered-products": symbols**degree,
        "no-cross-terms": features * degree + 1 if kernel.offset else features,
        "top-degree-only": comb(features + degree - 1, degree),
        "lower-degrees": comb(features + degree, degree),
        "no-constant": dimension - bool(kernel.offset),
        "no-repeats": sum(comb(features, k) for k in range(degree + 1) if kernel.offset)
        or comb(features, degree),
        "input-dimension": features,
    }
    mistakes = [Mistake(tag, count) for tag, count in slips.items() if count]
    return Problem(results, ("dimension",), {"top": top}, mistakes)


def _maps(kernel: Kernel, features: int) -> Iterator[Claim]:
    """Right and wrong coefficients come in the same disguises, so that looks tell nothing."""
    truth = kernel.expansion(features)
    orders = replace(kernel, gamma=S.One, offset=S.One).expansion(features)
    mixed = max(truth, key=orders.__getitem__)
    candidates = [
        ("missed-map", truth),
        ("no-roots", {m: c**2 for m, c in truth.items()}),
        ("no-multiplicity", {m: c / orders[m] for m, c in truth.items()}),
        ("doubled-cross-term", truth | {mixed: 2 * truth[mixed]}),
        ("bare-coefficients", {m: orders[m] for m in truth}),
    ]
    seen = []
    for tag, expansion in candidates:
        if expansion in seen:
            continue
        seen.append(expansion)
        for coordinates in _disguises(expansion, mixed):
            value = Map(coordinates, _product(expansion), expansion == truth)
            yield Claim(value, value.right, tag)


def _disguises(expansion: Expansion, mixed: Powers) -> Iterator[tuple[str, ...]]:
    """Maps with one inner product: as it comes, with a sign changed, and with a term split."""
    size = sqrt(expansion[mixed])
    for stand_ins in ([size], [-size], [sqrt(expansion[mixed] / 2)] * 2):
        yield tuple(
            _term(coefficient, _monomial(m, "x"))
            for m, square in expansion.items()
            for coefficient in (stand_ins if m == mixed else [sqrt(square)])
        )


def _product(expansion: Expansion) -> str:
    return terms(
        _term(c, f"{_monomial(m, 'x')} {_monomial(m, 'z')}".strip()) for m, c in expansion.items()
    )


def _term(coefficient: Expr, monomial: str) -> str:
    return linear([frac(coefficient)], names=[monomial]) if monomial else str(frac(coefficient))


def _monomial(powers: Powers, letter: str) -> str:
    return " ".join(
        letter + f"_{{{i}}}" * (len(powers) > 1) + f"^{{{power}}}" * (power > 1)
        for i, power in enumerate(powers, 1)
        if power
    )
