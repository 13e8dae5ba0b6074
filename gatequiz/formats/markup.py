"""Parses the Markdown in a set. HTML and links are off, so they stay text."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin


@cache
def parser(*without: str) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.disable(["link", "autolink", "reference", "code", "lheading", *without])
    # Without allow_digits, "$5 and $6" are prices.
    return markdown.use(
        dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True
    )


def parse(text: str) -> list[Token]:
    return parser().parse(text)


def blocks(text: str) -> list[Token]:
    """As `parse`, but the content of each inline token is left for `inline`."""
    return parser("inline").parse(text)


def inline(text: str) -> list[Token]:
    return parser().parseInline(text)[0].children or []


def alignment(cell: Token) -> str:
    return str(cell.attrs.get("style", "center")).removeprefix("text-align:")


def figure_number(image: Token) -> int:
    return int(str(image.attrs["src"]).removeprefix("figure:"))
