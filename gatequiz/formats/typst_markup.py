"""Markdown as Typst content. All words go in as string literals, so none can run as code."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it.token import Token

from gatequiz.figures import Figure
from gatequiz.figures.svg import svg
from gatequiz.formats import markup
from gatequiz.formats.typst_maths import formula, string
from gatequiz.record import Option

SHORT_FORMULA = 24  # symbols; one this short is never broken over two lines
LONG_FORMULA = 120  # characters of LaTeX; one this long may be wider than the page
_SYMBOL = re.compile(r"\\[a-zA-Z]+|[^\s{}^_]")
_LONE_FORMULA = re.compile(r"\$([^$]+)\$")
_BLANK = re.compile("_{4,}")
_FIGURE = re.compile("\0([0-9]+)\0")  # the parser lets no NUL through, so text cannot forge this
_FIXED = {
    "paragraph_close": "\n\n",
    "heading_open": "#strong[",
    "heading_close": "]\n\n",
    "blockquote_open": "#pad(left: 1.5em)[",
    "blockquote_close": "]\n\n",
    "bullet_list_open": "#list(",
    "bullet_list_close": ")\n\n",
    "ordered_list_close": ")\n\n",
    "list_item_open": "[",
    "list_item_close": "],",
    "table_open": "#data((",
    "table_close": "))\n\n",
    "tr_open": "(",
    "tr_close": "),",
    "th_close": "]),",
    "td_close": "]),",
    "hr": "#line(length: 100%)\n\n",
    "strong_open": "#strong[",
    "strong_close": "]",
    "em_open": "#emph[",
    "em_close": "]",
    "softbreak": '#" "',
    "hardbreak": "#linebreak()",
}


@lru_cache(maxsize=1024)
def picture(figure: Figure) -> str:
    return f"#picture({string(svg(figure))})"


def content(markdown: str, figures: Sequence[Figure] = ()) -> str:
    return _FIGURE.sub(lambda mark: picture(figures[int(mark[1])]), _converted(markdown))


def options(choices: Sequence[Option]) -> str:
    """Pictures and tables go two to a row. A formula by itself has room for full-size fractions."""
    columns = 2 if choices[0].figure or choices[0].text.startswith("|") else 1
    formulas = [found[1] for each in choices if (found := _LONE_FORMULA.fullmatch(each.text))]
    if len(formulas) == len(choices) and r"\frac" in "".join(formulas):
        level, bodies = "horizon", [f"#tall($display({formula(f)} )$)" for f in formulas]
    else:
        level, bodies = "top", [picture(c.figure) if c.figure else content(c.text) for c in choices]
    return f"#options({columns}, {level}, {''.join(f'[{body}],' for body in bodies)})"


@lru_cache(maxsize=16384)
def _converted(markdown: str) -> str:
    return "".join(map(_token, markup.parse(markdown))).strip()


def _token(token: Token) -> str:
    match token.type:
        case "inline":
            return "".join(map(_token, token.children or ()))
        case "text":
            glued = token.content.replace(" ____", "\xa0____")  # no line begins with a blank
            return "#blank".join(f"#{string(words)}" for words in _BLANK.split(glued))
        case "math_inline" if len(_SYMBOL.findall(token.content)) < SHORT_FORMULA:
            return f"#box(${formula(token.content).strip()}$)"
        case "math_inline" if len(token.content) < LONG_FORMULA:
            return f"${formula(token.content).strip()}$"
        case "math_inline":
            return f"#fit(${formula(token.content).strip()}$)"
        case "math_block" | "math_inline_double":
            return f"#wide($ {formula(token.content, True)} $)\n\n"
        case "image":
            return f"\0{markup.figure_number(token)}\0"
        case "code_inline":
            return f"#raw({string(token.content)})"
        case "fence":
            return f"#raw(block: true, {string(token.content.rstrip())})\n\n"
        case "th_open" | "td_open":
            return f"align({markup.alignment(token)}, ["
        case "ordered_list_open":
            return f"#enum(start: {int(token.attrs.get('start', 1))},"
    return _FIXED.get(token.type, "")
