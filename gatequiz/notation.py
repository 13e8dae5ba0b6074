"""Numbers and working as a person writes them, in LaTeX. Templates can call every name in `TOOLS`.

Each function takes exact numbers, or LaTeX that another has made, so they nest:
`products(frac(w), x)` writes the weights as fractions.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MAX_DECIMALS = 4


def tex(value: Any) -> str:
    """What `<< value >>` prints: a short exact decimal if there is one, a vector in brackets."""
    if isinstance(value, sympy.Rational):
        return f"{value.p}" if value.q == 1 else _short_decimal(value) or frac(value)
    if isinstance(value, str):
        return value
    if isinstance(value, (tuple, list)):
        return _bracket(", ".join(map(tex, value)))
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, sympy.Expr) and not value.has(sympy.Float, sympy.nan, sympy.zoo):
        return str(sympy.latex(value, ln_notation=True))
    # As text, a template's undefined name raises the error that names it.
    raise TypeError(f"{value} is not an exact value that can be printed")


def _short_decimal(value: sympy.Rational) -> str | None:
    for places in range(1, _MAX_DECIMALS + 1):
        if 10**places % value.q == 0:
            return str(fixed(value, places))
    return None


def _bracket(inside: str) -> str:
    return rf"\left({inside}\right)" if r"\frac" in inside else f"({inside})"


def frac(value: Any) -> Any:
    """A fraction even where a decimal would do; on a vector or matrix, for each entry."""
    if isinstance(value, tuple | list):
        return tuple(map(frac, value))
    if isinstance(value, sympy.Rational) and value.q != 1:
        return rf"{'-' * (value.p < 0)}\frac{{{abs(value.p)}}}{{{value.q}}}"
    return tex(value)


@lru_cache(maxsize=4096, typed=True)
def as_fraction(value: Any) -> Fraction:
    """Exact for a rational, even one in disguise such as log 4 / log 2; else good to 20 places."""
    if isinstance(value, sympy.Rational):
        return Fraction(value.p, value.q)
    if isinstance(value, int | Fraction):
        return Fraction(value)
    number = round(as_fraction(sympy.Rational(value.evalf(30, chop=True))), 20)
    if abs(number) < 10**10 and (number * 10**_MAX_DECIMALS).denominator != 1:
        return number
    # What `solve` reads can make a value huge, or within a hair of exact: look closer.
    return round(as_fraction(sympy.Rational(value.evalf(100, chop=True))), 70)


def fixed(value: Any, places: int = 2) -> Any:
    """Rounded as at school, halves away from zero; on a vector, for each entry."""
    if isinstance(value, tuple | list):
        return tuple(fixed(entry, places) for entry in value)
    number = as_fraction(value)
    units = math.floor(abs(number) * 10**places + Fraction(1, 2))
    whole, part = divmod(units, 10**places)
    sign = "-" if number < 0 and units else ""
    return f"{sign}{whole}.{part:0{places}}" if places else f"{sign}{whole}"


def approx(value: Any, places: int = 2) -> str:
    r"""`= 0.5` or `\approx 0.33`, whichever is true."""
    number = as_fraction(value)
    text: str = fixed(number, places)
    if (number * 10**places).denominator != 1:
        return rf"\approx {text}"
    return "= " + (text.rstrip("0").rstrip(".") if places else text)


def result(value: Any, places: int = 2) -> str:
    r"""The end of a calculation: `3`, `0.25`, or `\frac{1}{3} \approx 0.33`."""
    text = tex(value)
    return (
        text if text.lstrip("-").replace(".", "").isdigit() else f"{text} {approx(value, places)}"
    )


def signed(value: Any) -> str:
    """With its plus sign, as a class label is written."""
    text = tex(value)
    return text if text.startswith("-") or text == "0" else f"+{text}"


def paren(value: Any) -> str:
    """In brackets if it has a sign or is a sum: for what follows an operator."""
    text = tex(value)
    return _bracket(text) if text[0] in "+-" or " + " in text or " - " in text else text


def power(value: Any, exponent: Any = 2) -> str:
    text = tex(value)
    base = text if text.replace(".", "").isalnum() else _bracket(text)
    return f"{base}^{{{tex(exponent)}}}"


def terms(values: Iterable[Any]) -> str:
    """A sum: `2 - 3 + 0`."""
    first, *rest = map(tex, values)
    return first + "".join(f" - {t[1:].lstrip()}" if t[0] == "-" else f" + {t}" for t in rest)


def times(*factors: Any) -> str:
    """A product: `(2)(-3)`."""
    return "".join(_bracket(tex(factor)) for factor in factors)


def products(u: Sequence[Any], v: Sequence[Any], constant: Any = None) -> str:
    """A dot product with its numbers put in: `(1)(2) + (0)(1) - 3`."""
    pairs = [times(a, b) for a, b in zip(u, v, strict=True)]
    return terms(pairs if constant is None else [*pairs, constant])


def squares(values: Iterable[Any]) -> str:
    return " + ".join(map(power, values))


def linear(weights: Sequence[Any], constant: Any = 0, names: str | Sequence[str] = "x") -> str:
    """`2x_1 - x_2 + 3`, without the terms that are 0. `names` is a letter to number, or a list."""
    if isinstance(names, str):
        names = [f"{names}_{{{i}}}" for i in range(1, len(weights) + 1)]
    kept = [
        {"1": "", "-1": "-"}.get(text, f"{text} ") + name
        for text, name in zip(map(tex, weights), names, strict=True)
        if text != "0"
    ]
    return terms(kept if kept and tex(constant) == "0" else [*kept, constant])


def matrix(rows: Iterable[Iterable[Any]]) -> str:
    body = r" \\ ".join(" & ".join(map(tex, row)) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def maths(value: Any) -> str:
    return f"${tex(value)}$"


def _in_prose(value: Any) -> str:
    return value if isinstance(value, str) else maths(value)


def table(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> str:
    """A Markdown table. Strings are Markdown already; other values are set as mathematics."""
    top = list(map(_in_prose, header))
    lines = [top, [":-:"] * len(top), *(map(_in_prose, row) for row in rows)]
    return "\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n\n"


def series(items: Iterable[Any], word: str = "and") -> str:
    """`a, b and c`. Strings are Markdown already; other values are set as mathematics."""
    *first, last = map(_in_prose, items)
    return f"{', '.join(first)} {word} {last}" if first else last


def plural(count: Any, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def plain(value: Any) -> str:
    """A rational number as plain text, for a label in a figure."""
    decimal = _short_decimal(value) if value.q != 1 else None
    return (decimal or str(value)).replace("-", "−")


def indexed(letter: str, number: int) -> str:
    """`x₁`, for a label in a figure."""
    return letter + str(number).translate(_SUBSCRIPTS)


TOOLS = (
    *(tex, frac, fixed, approx, result, signed, paren, power, terms, times, products, squares),
    *(linear, matrix, maths, table, series, plural),
)
