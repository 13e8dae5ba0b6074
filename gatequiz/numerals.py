"""Numbers as people type them, read exactly and never evaluated as code."""

import re
from fractions import Fraction

from gatequiz.errors import BadInput, require

MAX_LENGTH = 60
DASHES = str.maketrans("−–—‐‑‒﹣－", "--------")
_DECIMAL = r"([+-]?) ?([0-9]+\.?[0-9]*(?:e[+-]?[0-9]{1,2})?|\.[0-9]+)"
_NUMBER = re.compile(rf"{_DECIMAL}(?: ?[/⁄] ?{_DECIMAL})?", re.IGNORECASE)
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"\d[-/ ]({_MONTHS})|({_MONTHS})\w*[-/ ]\d|\d+[-/]\d+[-/]\d+", re.IGNORECASE)
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}


def read_number(typed: str) -> Fraction:
    """An integer, a decimal or a fraction."""
    require(len(typed) <= MAX_LENGTH, f"{typed[:20]!r}... is too long to be a number.")
    text = " ".join(typed.translate(DASHES).split())
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # Devanagari digits and the like
    if text.lstrip("+- ") in _VULGAR:
        text = text[:-1] + _VULGAR[text[-1]]
    match = _NUMBER.fullmatch(text)
    if match is None:
        raise BadInput(_cause(text))
    sign, top, bottom_sign, bottom = match.groups("")
    divisor = Fraction(bottom_sign + bottom) if bottom else 1
    require(divisor, f"{text!r} divides by zero.")
    return Fraction(sign + top) / divisor


def _cause(text: str) -> str:
    if _DATE.search(text):
        return (
            f"{text!r} is a date: a spreadsheet may have made it from a fraction. "
            "Type the number as a decimal."
        )
    if re.fullmatch(r"[+-]? ?[\d.]*(, ?[\d.]+)+", text):
        return f"{text!r} has a comma. Type one number, with a point for decimals, such as 1.5."
    return f"{text!r} is not a number. Type an integer, decimal or fraction: 3, -0.25 or 1/3."


def is_number(typed: str) -> bool:
    try:
        read_number(typed)
    except BadInput:
        return False
    return True
