"""A formula in Typst's notation. Every symbol is escaped, so none can be read as code."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from gatequiz.formats.mathml import BARS, CLOSING, OPENING, accent, is_invisible, refuse, tree

_SCRIPTS = {"msub": "br", "msup": "tr", "msubsup": "br tr"}
_LIMITS = {"munder": "b", "mover": "t", "munderover": "b t"}
_BAR_CLASS = {"prefix": "opening", "postfix": "closing"}
_ALIGN = re.compile(r"text-align: (left|right)")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


def string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


@lru_cache(maxsize=4096)
def formula(latex: str, display: bool = False) -> str:
    return _node(tree(latex, display))


def _symbols(text: str) -> str:
    return " ".join(c if c.isalpha() or c in "+=" else f"\\u{{{ord(c):x}}}" for c in text)


def _node(node: Element) -> str:
    text = node.text or ""
    match node.tag:
        case "mn":
            return text if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else string(text)
        case "mi" | "mo" if len(text) > 1 and (node.tag == "mi" or text.isalpha()):
            return f"op({string(text)})"
        case "mi" if node.get("mathvariant") == "normal":
            return f"upright({_symbols(text)})"
        case "mi" | "mo" if text and text in BARS:
            return f'class("{_BAR_CLASS.get(node.get("form", ""), "normal")}", {_symbols(text)})'
        case "mi" if not text.isalpha():
            return f'class("normal", {_symbols(text)})' if text else '""'
        case "mi" | "mo":
            return "" if is_invisible(node) else _symbols(text)
        case "mtext":
            return f"#text({string(text)})"
        case "mspace":
            width = float(node.get("width", "0").removesuffix("em"))
            return f"#h({width}em, weak: true)" if width else ""
        case "math" | "mrow" | "mpadded" | "mstyle" | "mtd":
            return _row(node)
        case "mfrac" if node.get("linethickness") == "0":
            return f"vec(delim: #none, {_part(node[0])}, {_part(node[1])})"
        case "mfrac":
            return f"frac({_part(node[0])}, {_part(node[1])})"
        case "msqrt":
            return f"sqrt({_row(node)})"
        case "mroot":
            return f"root({_part(node[1])}, {_part(node[0])})"
        case "mover" if mark := accent(node):
            base = _part(node[0])
            return f"overline({base})" if mark == "\u0305" else f"accent({base}, {_symbols(mark)})"
        case "msub" | "msup" | "msubsup":
            return _attach(_part(node[0]), _SCRIPTS[node.tag], node)
        case "munder" | "mover" | "munderover" if not {"accent", "accentunder"} & set(node.attrib):
            return _attach(_part(node[0]), _LIMITS[node.tag], node)
        case "mtable":
            return _table(node)
    raise refuse(node)


def _part(node: Element) -> str:
    """An argument of a Typst function. The space keeps `#text("a")` from swallowing a `;`."""
    text = _node(node) or '""'
    return f"{text} " if "#" in text else text


def _attach(base: str, corners: str, node: Element) -> str:
    scripts = (f"{corner}: {_part(script)}" for corner, script in zip(corners.split(), node[1:]))
    return f"attach({base}, {', '.join(scripts)})"


def _row(node: Element) -> str:
    text = " ".join(filter(None, map(_node, node)))
    stretches = any(
        end.tag == "mo" and end.get("stretchy") != "false" and (end.text or "") in fences
        for end, fences in zip((*node[:1], *node[-1:]), ([*OPENING, *BARS], [*CLOSING, *BARS]))
    )
    return f"lr({text} )" if stretches and node.tag == "mrow" else text


def _table(node: Element) -> str:
    aligned = _ALIGN.search(node[0][0].get("style", "")) if len(node) and len(node[0]) else None
    if aligned and aligned[1] == "right":
        return r" \ ".join(" & ".join(map(_part, row)) for row in node)
    rows = "; ".join(", ".join(map(_part, row)) or '""' for row in node)
    side = "align: #left, " if aligned else ""
    return f"mat(delim: #none, column-gap: #1em, {side}{rows})"
