"""A family's `Given` to JSON, and from the `name=value` pairs that a student types."""

import dataclasses
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from sympy import Rational

from gatequiz.errors import BadInput, require, suggest
from gatequiz.numerals import read_number

MAX_ROWS = 200
MAX_COLUMNS = 20
MAX_DIGITS = 12
_SEPARATORS = ",;|"  # between numbers, rows and tables
_YES, _NO = ("yes", "true", "y", "1", "on"), ("no", "false", "n", "0", "off")


def to_json(value: Any) -> Any:
    """Exact numbers become strings, as sympy prints them."""
    if isinstance(value, Rational):
        return str(value.p) if value.q == 1 else f"{value.p}/{value.q}"
    if isinstance(value, str | bool | NoneType):
        return value
    if isinstance(value, tuple | list):
        return [to_json(entry) for entry in value]
    if isinstance(value, Mapping):
        return {name: to_json(entry) for name, entry in value.items() if entry is not None}
    if isinstance(value, float):
        raise TypeError(f"{value} is not exact")
    return str(value)


def as_typed(value: Any) -> str:
    """A JSON value as `solve` reads it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, list):
        return str(value)
    depth, first = 0, value
    while first and isinstance(first[0], list):
        depth, first = depth + 1, first[0]
    return _SEPARATORS[depth].join(map(as_typed, value))


def read(given_class: Any, pairs: Sequence[str]) -> Any:
    kinds = get_type_hints(given_class)
    names = {name.lower(): name for name in kinds}
    values: dict[str, Any] = {}
    for pair in pairs:
        typed, equals, text = pair.partition("=")
        require(
            equals and typed.strip(),
            f"{pair[:40]!r} is not name=value. Type no spaces in a value, or put it in quotes.",
        )
        name = names.get(typed.strip().lower().replace("-", "_"))
        if name is None:
            raise BadInput(
                f"There is no value {typed[:40]!r}.{suggest(typed, kinds)} "
                f"The names are {', '.join(kinds)}."
            )
        require(name not in values, f"{name} is given twice.")
        try:
            values[name] = _read_value(kinds[name], text)
        except BadInput as error:
            raise BadInput(f"{name}: {error}") from None
    missing = [name for name in required(given_class) if name not in values]
    require(not missing, f"Missing: {', '.join(missing)}. Give each as name=value.")
    return given_class(**values)


def required(given_class: Any) -> list[str]:
    return [f.name for f in dataclasses.fields(given_class) if f.default is dataclasses.MISSING]


def _depth(kind: Any) -> int:
    return 1 + _depth(get_args(kind)[0]) if get_origin(kind) is tuple else 0


def _read_value(kind: Any, text: str) -> Any:
    text = text.strip()
    require(text, "the value is empty.")
    if get_origin(kind) in (Union, UnionType):
        return _read_value(get_args(kind)[0], text)
    if get_origin(kind) is tuple:
        return _read_list(kind, text)
    if get_origin(kind) is Literal:
        choices = {str(choice).lower(): choice for choice in get_args(kind)}
        require(text.lower() in choices, f"{text[:40]!r} is not one of {', '.join(choices)}.")
        return choices[text.lower()]
    if kind is bool:
        require(text.lower() in _YES + _NO, f"{text[:40]!r} is neither yes nor no.")
        return text.lower() in _YES
    if kind is str:
        # Words go into Markdown and LaTeX, where anything else would stop being text.
        require(
            len(text) <= 60 and text.isascii() and text.replace(" ", "").isalnum(),
            f"{text[:40]!r} must be at most 60 English letters, digits and spaces.",
        )
        return text
    number = read_number(text)
    require(
        max(abs(number.numerator), number.denominator) <= 10**MAX_DIGITS,
        f"{text} has more than {MAX_DIGITS} digits.",
    )
    if kind is int:
        require(number.denominator == 1, f"{text} must be a whole number.")
        return int(number)
    return Rational(number.numerator, number.denominator)


def _read_list(kind: Any, text: str) -> tuple[Any, ...]:
    depth = _depth(kind)
    separator = _SEPARATORS[depth - 1]
    if depth == 1:
        text = text.strip("()[] ")
    parts = text.removesuffix(separator).split(separator)
    require(len(parts) <= MAX_ROWS, f"there are {len(parts)} entries; the limit is {MAX_ROWS}.")
    entries = tuple(_read_value(get_args(kind)[0], part) for part in parts)
    if depth == 2:
        width = max(map(len, entries))
        require(
            width <= MAX_COLUMNS,
            f"a row has {width} entries; the limit is {MAX_COLUMNS}. Part the rows with ';'.",
        )
    return entries
