"""Markdown as Typst content. All words go in as string literals, so none can run as code."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it.token import Token

from gatequiz.figures import Figure
from gatequiz.figures.svg import svg
from gatequiz.formats import markup
from gatequiz.formats.typst_maths import formula, string
from gatequiz.record import FIGURE_LINK, Option, Question

# Typst lays out twice whatever it measures, so it measures only what might not fit.
SHORT_FORMULA = 30  # letters' widths; one this short is never broken over two lines
LONG_FORMULA = 56  # a shorter one fits the column
LONG_QUESTION = 36  # lines; a shorter one fits a page
FIGURE_LINES = 16
_WIDE_SYMBOL = re.compile(r"\\[a-zA-Z]+|[-+=<>&A-Z]")
_UNPRINTED = str.maketrans("", "", " {}^_")
_LONE_FORMULA = re.compile(r"\$+([^$]+)\$+")
_TALL = re.compile(r"\\frac|\\begin")
_LEAD_IN = re.compile(r"\*\*[^*]+\*\*")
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
    if len(formulas) == len(choices) and any(map(_TALL.search, formulas)):
        level, bodies = "horizon", [f"#tall($display({formula(f)} )$)" for f in formulas]
    else:
        level, bodies = "top", [picture(c.figure) if c.figure else content(c.text) for c in choices]
    # Fractions within a line of words stand out of it, and would touch the next option's.
    gap = 1.2 if level == "top" and any(_TALL.search(each.text) for each in choices) else 0.85
    return f"#options({columns}, {level}, {gap}em, {''.join(f'[{body}],' for body in bodies)})"


@lru_cache(maxsize=16384)
def _converted(markdown: str) -> str:
    return "".join(map(_token, markup.blocks(markdown))).strip()


@lru_cache(maxsize=4096)
def _inline(markdown: str) -> str:
    """Questions of one family share many paragraphs, and parsing is the slow part."""
    text = "".join(map(_token, markup.inline(markdown)))
    return f"#block(sticky: true)[{text}]" if _LEAD_IN.fullmatch(markdown) else text


def _size(latex: str) -> int:
    return len(_WIDE_SYMBOL.sub("xx", latex).translate(_UNPRINTED))


def is_long(question: Question) -> bool:
    text, figures = FIGURE_LINK.subn("", question.stem)
    text = "\n".join([text, *(option.text for option in question.options)])
    figures += sum(option.figure is not None for option in question.options)
    breaks = text.count("\n") + text.count(r"\\")
    return len(text) // 60 + breaks + FIGURE_LINES * figures >= LONG_QUESTION


def _token(token: Token) -> str:
    match token.type:
        case "inline":
            return _inline(token.content)
        case "text" if token.content:
            glued = token.content.replace(" ____", "\xa0____")  # no line begins with a blank
            return "#blank".join(f"#{string(words)}" for words in _BLANK.split(glued))
        case "math_inline" if _size(token.content) < SHORT_FORMULA:
            return f"#box(${formula(token.content).strip()}$)"
        case "math_inline" if _size(token.content) < LONG_FORMULA:
            return f"${formula(token.content).strip()}$"
        case "math_inline":
            return f"#fit(${formula(token.content).strip()}$)"
        case "math_block" | "math_inline_double":
            display = f"$ {formula(token.content, True)} $"
            return f"{display if _size(token.content) < LONG_FORMULA else f'#wide({display})'}\n\n"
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
