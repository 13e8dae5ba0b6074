"""A formula as Unicode text, with whatever brackets it needs to keep its meaning on one line."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from gatequiz.formats.mathml import BARS, CLOSING, OPENING, accent, is_invisible, refuse, tree

_RAISED = dict(zip("0123456789+−()nikdT⊤′∗*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵈᵀᵀ′**"))
_LOWERED = dict(zip("0123456789+−=ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙ"))
_SIGNS = "+−±∓"
_RELATIONS = "=≠<>≤≥≈≡←→⇒⇔⟹⟺↦∈∉⊂⊆∣∝∼"
_SPACED = _SIGNS + _RELATIONS + "×⋅·÷⊕∧∨∪∩"
# What a fraction may stand beside without brackets.
_LOOSE = {*_SIGNS, *_RELATIONS, *",;:", ""}
_ATOM = re.compile(r"(?:[0-9]+(?:\.[0-9]+)?|[^\W\d][\u0300-\u036f]?[₀-₉ᵢⱼₖₙ]*)")


@lru_cache(maxsize=4096)
def formula(latex: str) -> str:
    text = re.sub(r" *\n *", "\n", re.sub(" +", " ", _node(tree(latex, display=True))))
    text = re.sub(r"(?<=[(\[{]) | (?=[)\]},])", "", text)
    # Many terminal fonts lack the bold and script alphabets.
    text = re.sub("[\U0001d400-\U0001d7ff]", lambda c: unicodedata.normalize("NFKC", c[0]), text)
    return unicodedata.normalize("NFC", text.strip())


def _node(node: Element) -> str:
    text = node.text or ""
    match node.tag:
        case "mn" | "mi" | "mtext":
            return text.replace("\xa0", " ")
        case "mo":
            return _operator(node)
        case "mspace":
            return " " if float(node.get("width", "0").removesuffix("em")) > 0 else ""
        case "math" | "mrow" | "mpadded" | "mstyle" | "mtd":
            return _row(node)
        case "mfrac" if node.get("linethickness") == "0":
            return f"{_node(node[0])} choose {_node(node[1])}"
        case "mfrac":
            return f"{_grouped(_node(node[0]))}/{_grouped(_node(node[1]))}"
        case "msqrt":
            return "√" + _grouped(_row(node))
        case "mroot":
            return f"{_grouped(_node(node[0]))}^(1/{_grouped(_node(node[1]))})"
        case "mover" if mark := accent(node):
            base = _node(node[0])
            return base + mark if len(base) == 1 else f"({base}){mark}"
        case "msub" | "munder" if "accentunder" not in node.attrib:
            return _base(node[0]) + _script(node[1], _LOWERED, "_")
        case "msup" | "mover" if "accent" not in node.attrib:
            return _base(node[0]) + _script(node[1], _RAISED, "^")
        case "msubsup" | "munderover":
            return _base(node[0]) + _script(node[1], _LOWERED, "_") + _script(node[2], _RAISED, "^")
        case "mtable":
            style = node[0][0].get("style", "") if len(node) and len(node[0]) else ""
            rows, cells = ("\n", " ") if "text-align: right" in style else ("; ", ", ")
            return rows.join(cells.join(_node(c).strip(" ,") for c in row) for row in node)
    raise refuse(node)


def _operator(node: Element) -> str:
    text = node.text or ""
    if is_invisible(node):
        return ""
    return f"{text} " if text in (",", ";", ":") else text


def _row(nodes: Element) -> str:
    shown = [node for node in nodes if node.tag != "mspace" and not is_invisible(node)]
    signs = ["", *(_sign(node) for node in shown), ""]
    text, place = "", 0
    for node in nodes:
        piece = _node(node)
        if node.tag == "mspace" or is_invisible(node):
            # A function's name is parted from its argument, unless brackets do that.
            applied = node.text == "\u2061" and place < len(shown)
            text += " " if applied and _node(shown[place])[:1] not in OPENING else piece
            continue
        before, after = signs[place], signs[place + 2]
        place += 1
        if node.tag == "mo" and piece in _SPACED:
            if text.endswith("("):  # after `tanh`, the bracket is inside the name's node
                before = "("
            unary = piece in _SIGNS and (before in _LOOSE or before in _SPACED + OPENING + "/")
            piece = piece if unary else f" {piece} "
        elif _is_name(node):
            piece = " " * (before in ("operand", ")")) + piece + " " * (after != "(")
        elif _binds_loosely(node, before, after):
            piece = f"({piece})"
        elif re.search(r"[_^∑∏]", piece) and after == "operand":
            piece += " "
        text += piece
    return text


def _sign(node: Element) -> str:
    """What a neighbour sees: an operator's symbol, or only that here is an operand."""
    if node.tag != "mo" or _is_name(node):
        return "operand"
    text = node.text or ""
    return {"prefix": "(", "postfix": ")"}.get(node.get("form", ""), text) if text in BARS else text


def _is_name(node: Element) -> bool:
    """Whether it is `log` or the like where math-core makes that an operator."""
    base = node[0] if node.tag in ("msub", "munder", "msup") else node
    return base.tag == "mo" and (base.text or "").isalpha()


def _core(node: Element) -> Element:
    return _core(node[0]) if node.tag in ("mrow", "mpadded", "mstyle") and len(node) == 1 else node


def _binds_loosely(node: Element, before: str, after: str) -> bool:
    kind = _core(node).tag
    clear_after = after in _LOOSE or after in CLOSING
    if kind == "mfrac" and _core(node).get("linethickness") != "0":
        return not (clear_after and (before in _LOOSE or before in OPENING))
    return kind == "msqrt" and after in ("operand", "(")


def _is_bracketed(text: str) -> bool:
    depth = 0
    for place, character in enumerate(text, 1):
        depth += (character in OPENING) - (character in CLOSING)
        if depth == 0:
            return place == len(text) > 1
    return False


def _grouped(text: str) -> str:
    text = text.strip()
    whole = _ATOM.fullmatch(text.removeprefix("√")) or re.fullmatch(r"‖[^‖]+‖|\|[^|]+\|", text)
    return text if whole or _is_bracketed(text) else f"({text})"


def _base(node: Element) -> str:
    core = _core(node)
    shown: Sequence[Element] = [child for child in core if child.tag != "mspace"]
    compound = core.tag in ("mfrac", "msqrt", "msup") or (core.tag == "mrow" and len(shown) > 1)
    return _grouped(_node(node)) if compound else _node(node)


def _script(node: Element, small: dict[str, str], mark: str) -> str:
    text = _node(node).strip()
    if all(character in small for character in text.replace(" ", "")):
        return "".join(small[character] for character in text.replace(" ", ""))
    word = text.isalnum() and mark == "_"
    return mark + (text if word else _grouped(text))
