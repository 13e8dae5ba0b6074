"""Markdown as HTML with MathML and inline SVG. Every word is escaped, so none can be markup."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from markdown_it.token import Token
from markupsafe import escape

from gatequiz.figures import Figure
from gatequiz.formats import markup
from gatequiz.formats.mathml import CLOSING, OPENING, mathml

SHORT_FORMULA = 24  # characters of LaTeX; one this short fits a phone, so it is never broken
SHORT_SIDE = 6  # characters as shown; a left side this short is not left alone on a line
_TAG = re.compile("<[^>]*>")
_BLANK = re.compile("_{4,}")
_FIGURE = re.compile("figure:([0-9]{1,6})")
_WIDTH = re.compile(r'viewBox="0 0 ([0-9]+)')
_ENDING = re.compile(r"(?:-?[A-Za-z]{1,10}\b)?[.,;:?!)”]*")  # as in "$k$-means,"
# Chromium sets the combining arrow beside its letter.
_ARROW = ('<mo stretchy="false">\u20d7</mo>', '<mo stretchy="false" class="arrow">→</mo>')
# A whole token element, or one tag of any other.
_ELEMENT = re.compile(r"<(m[ino]|mtext)\b([^>]*)>([^<]*)</\1>|<(/?)\w+[^>]*?(/?)>")
_RELATIONS = {"=", "≈", "≠", "≤", "≥", "&lt;", "&gt;", "←", "→", "⇒", "⟹", "⇔", "⟺"}
_FIXED = {
    # A <p> could not hold a figure.
    "paragraph_open": '<div class="paragraph">',
    "paragraph_close": "</div>",
    "heading_open": '<div class="paragraph"><strong>',
    "heading_close": "</strong></div>",
    "table_open": '<div class="scrolls"><table>',
    "table_close": "</table></div>",
    "softbreak": " ",
    "hardbreak": "<br>",
}


def content(markdown: str, figures: Sequence[Figure] = ()) -> str:
    return "".join(_token(token, figures) for token in _parsed(markdown))


@lru_cache(maxsize=1024)
def picture(figure: Figure, words: str) -> str:
    from gatequiz.figures.svg import svg  # most sets have no figure

    drawn = svg(figure)
    width = _WIDTH.findall(drawn)[0]
    return (
        f'<div class="figure" style="--width:{width}px" role="img" aria-label="{escape(words)}">'
        f"{drawn}</div>"
    )


_parsed = lru_cache(maxsize=4096)(markup.parse)


def _token(token: Token, figures: Sequence[Figure]) -> str:
    match token.type:
        case "inline":
            return "".join(_inline(token.children or [], figures))
        case "math_block" | "math_inline_double":
            return f'<div class="formula">{_formula(token.content, True)}</div>'
        case "image":
            return _image(token, figures)
        case "code_inline":
            return f"<code>{escape(token.content)}</code>"
        case "fence":
            return f'<pre class="scrolls">{escape(token.content)}</pre>'
        case "th_open" | "td_open" if markup.alignment(token) != "center":
            return f'<{token.tag} style="text-align:{markup.alignment(token)}">'
        case "ordered_list_open":
            return f'<ol start="{int(token.attrs.get("start", 1))}">'
    if token.type in _FIXED:
        return _FIXED[token.type]
    return f"<{'/' * (token.nesting < 0)}{token.tag}>" if token.tag else _words(token.content)


def _inline(tokens: list[Token], figures: Sequence[Figure]) -> Iterator[str]:
    texts = ["", *(token.content if token.type == "text" else "" for token in tokens), ""]
    formulas = {}
    # A browser may break a line on either side of a formula, so what touches one goes in its box.
    for at, token in enumerate(tokens, 1):
        if token.type == "math_inline":
            before = "(" * texts[at - 1].endswith("(")
            after = _ENDING.findall(texts[at + 1])[0]
            texts[at - 1] = texts[at - 1].removesuffix(before)
            texts[at + 1] = texts[at + 1].removeprefix(after)
            formulas[at] = _formula(token.content, False, before, after)
    for at, token in enumerate(tokens, 1):
        if token.type == "text":
            yield _words(texts[at])
        else:
            yield formulas.get(at) or _token(token, figures)


def _words(text: str) -> str:
    blank = '<span class="blank" role="img" aria-label="blank"></span>'
    return _BLANK.sub(blank, str(escape(text)))


def _image(token: Token, figures: Sequence[Figure]) -> str:
    source = str(token.attrs["src"])
    link = _FIGURE.fullmatch(source)
    if link is None or int(link[1]) >= len(figures):
        return str(escape(f"![{token.content}]({source})"))
    return (
        f'{picture(figures[int(link[1])], token.content)}<details class="in-words">'
        f"<summary>The figure in words</summary>{escape(token.content)}</details>"
    )


@lru_cache(maxsize=4096)
def _formula(latex: str, display: bool, before: str = "", after: str = "") -> str:
    """Browsers never break a <math>, so a long formula becomes several.

    A line breaks between clauses if it can, then between terms; a term that is too wide scrolls.
    """
    body = mathml(latex, display).partition(">")[2].removesuffix("</math>").replace(*_ARROW)
    opening = '<math displaystyle="true">' if display else "<math>"
    clauses = [[body]] if len(latex) <= SHORT_FORMULA else _clauses(body)
    boxes = [[f"{opening}{term}</math>" for term in terms] for terms in clauses]
    boxes[0][0] = before + boxes[0][0]
    boxes[-1][-1] += after
    return "".join(
        '<span class="clause">'
        + "".join(f'<span class="term">{term}</span>' for term in terms)
        + "</span>"
        for terms in boxes
    )


def _clauses(body: str) -> list[list[str]]:
    """A clause ends before a relation or after a wide space; a term, after a sign or a comma."""
    clauses: list[list[str]] = [[]]
    start = depth = brackets = 0
    previous = ""

    def cut(at: int, ends_clause: bool) -> None:
        nonlocal start
        if start < at < len(body):
            clauses[-1].append(body[start:at])
            start = at
        if ends_clause and start == at and clauses[-1]:
            clauses.append([])

    for element in _ELEMENT.finditer(body):
        tag, attributes, text, closes, empty = element.groups("")
        if not tag and not empty:
            depth += -1 if closes else 1
        elif depth:
            continue
        elif tag == "mo" and text:
            brackets += (text in OPENING) - (text in CLOSING)
            binary = not brackets and not attributes  # a unary sign has its spacing taken off
            between_items = text == "," and (not brackets or previous in tuple(CLOSING))
            if binary and text in _RELATIONS:
                short = not start and len(_TAG.sub("", body[: element.start()])) <= SHORT_SIDE
                cut(element.start(), not short)
            elif between_items or (binary and text in "+−"):
                cut(element.end(), False)
        elif element[0] in ('<mspace width="1em"/>', '<mspace width="2em"/>'):
            cut(element.end(), True)
        previous = text
    clauses[-1].append(body[start:])
    return clauses
