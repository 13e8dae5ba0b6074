"""LaTeX to MathML. The PDF and the terminal walk this one reading, so all formats agree."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from gatequiz.errors import BadInput

_CONVERTER = LatexToMathML(fancy_error=False)
_INVISIBLE = {"&ApplyFunction;": "\u2061", "&InvisibleTimes;": "\u2062"}
MAX_LENGTH = 50_000
MAX_DEPTH = 40
OPENING, CLOSING = "([{⟨⌊⌈", ")]}⟩⌋⌉"
BARS = "|‖"
# As math-core spells each accent, and the combining character that stands for it.
ACCENTS = {"ˆ": "\u0302", "^": "\u0302", "\u0302": "\u0302", "¯": "\u0304", "\u0332": "\u0305"}
ACCENTS |= {"˜": "\u0303", "~": "\u0303", "˙": "\u0307", "→": "\u20d7", "\u20d7": "\u20d7"}


class Unprintable(BadInput):
    """A formula that one of the formats could not show faithfully."""


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str:
    if len(latex) > MAX_LENGTH:
        raise Unprintable(f"it has more than {MAX_LENGTH:,} characters")
    try:
        return _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise Unprintable(re.sub(r"^\d+: ", "", str(error)).rstrip(".")) from None


def tree(latex: str, display: bool = False) -> Element:
    text = mathml(latex, display)
    for entity, character in _INVISIBLE.items():
        text = text.replace(entity, character)
    root = fromstring(text)
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node]
        if not level:
            return root
    raise Unprintable("it is nested too deeply")


def is_invisible(node: Element) -> bool:
    return node.tag == "mo" and (node.text or "\u2061") in "\u2061\u2062\u2063"


def accent(node: Element) -> str | None:
    return ACCENTS.get(node[1].text or "") if node.get("accent") == "true" else None


def refuse(node: Element) -> Unprintable:
    return Unprintable(f"it needs MathML's {node.tag}, which not every format can show")
