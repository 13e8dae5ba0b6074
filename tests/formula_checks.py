"""Reads a formula back from each format, as a reader would, and compares what it says."""

import math
import re
import unicodedata
from collections import Counter
from itertools import pairwise
from xml.etree.ElementTree import fromstring

from gatequiz.formats import html_markup, text_maths, typst_maths

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
RELATION = re.compile("([=≈≠<>≤≥])")
FUNCTIONS = {
    "frac": lambda top, bottom: top / bottom,
    "attach": lambda base, power: base**power,
    "sqrt": math.sqrt,
}
TYPST_WORDS = re.compile(
    r'#h\([^)]*\)|class\("\w+"|\b(tr|br|t|b|delim|align|column-gap): (#[\w.]+)?'
    r"|#?\b(frac|attach|sqrt|lr|op|text|mat|accent|overline|upright|vec|root)\("
)


def unescaped(typst):
    return re.sub(r"\\u\{(\w+)\}", lambda escape: chr(int(escape[1], 16)), typst)


def symbols(text):
    """The letters, digits, signs and relations: all that no format may add or lose."""
    plain = unicodedata.normalize("NFKD", text.replace("⊤", "T").replace("ˆ", ""))
    return Counter(c for c in plain if c.isalnum() or c in "+−=≈<>≤≥×⋅.")


def evaluate(text):
    """The value of some arithmetic, or None if it has symbols in it."""
    text = text.translate(str.maketrans("−×⋅·[]", "-***()"))
    if not re.fullmatch(r"(frac|attach|sqrt|[-+*/(),.0-9 ])+", text):
        return None
    text = re.sub(r"(?<=[\d)]) *(?=[(fas])|(?<=\)) *(?=\d)", "*", text)
    try:
        value = eval(text, dict(FUNCTIONS))
    except (SyntaxError, TypeError, ValueError, ArithmeticError):
        return None
    return value if isinstance(value, int | float) else None


def terminal_value(text):
    text = re.sub(f"[{RAISED}]+", lambda m: f"**({unicodedata.normalize('NFKC', m[0])})", text)
    text = re.sub(r"√([\d.]+)", r"√(\1)", text)
    return evaluate(text.replace("√", "sqrt").replace("^", "**"))


def typst_value(text):
    text = re.sub(r'#h\([^)]*\)|&|\blr| tr:|""', "", text)
    return evaluate(re.sub(r'class\("normal", ([^()]+)\)', r"\1", text))


def sides(latex):
    """The formula cut at its relations, as the terminal and as the PDF have it."""
    terminal = RELATION.split(text_maths.formula(latex))
    return terminal, RELATION.split(unescaped(typst_maths.formula(latex)))


def check_same_meaning(latex):
    page = re.sub(r"&\w+[a-z]{4};", "", html_markup.content(f"$${latex}$$"))
    expected = symbols("".join(fromstring(page).itertext()))
    assert symbols(text_maths.formula(latex)) == expected, f"the terminal changes {latex}"
    typst = unescaped(TYPST_WORDS.sub("", typst_maths.formula(latex)))
    assert symbols(typst) == expected, f"the PDF changes {latex}"
    for terminal, printed in zip(*sides(latex), strict=True):
        values = terminal_value(terminal), typst_value(printed)
        assert None in values or math.isclose(*values, abs_tol=1e-9), f"{terminal}: {values}"


def check_arithmetic(latex):
    """Where both sides of `=` or `≈` are numbers, they agree."""
    parts = sides(latex)[0]
    for relation, (left, right) in zip(parts[1::2], pairwise(parts[::2])):
        values = terminal_value(left), terminal_value(right)
        if relation in "=≈" and None not in values:
            slack = 1e-9 if relation == "=" else 0.0051
            assert math.isclose(*values, rel_tol=slack, abs_tol=slack), f"untrue: {latex}"
