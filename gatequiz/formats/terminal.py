"""Questions and solutions as plain wrapped text, with figures as their text equivalents."""

import re
import shutil
import textwrap
from collections.abc import Iterator
from functools import lru_cache

from markdown_it.token import Token

from gatequiz.formats import markup, sheet
from gatequiz.formats.text_maths import formula
from gatequiz.record import LETTERS, Question, QuestionSet, Worked

_GLUE = "\xa0"  # textwrap does not break at it
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def text(markdown: str, lead: str = "") -> str:
    """Markdown as text. `lead` starts the first line, and the rest are indented to match."""
    return _text(markdown, lead, width())


@lru_cache(maxsize=1024)
def _text(markdown: str, lead: str, columns: int) -> str:
    blocks: list[str] = []
    indents = [" " * len(lead)]
    first: str | None = lead
    numbers: list[int | None] = []
    tokens = iter(markup.parse(markdown))
    for token in tokens:
        indent = "".join(indents)
        start = indent if first is None else first
        if token.type in ("bullet_list_open", "ordered_list_open"):
            numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            numbers.pop()
        elif token.type == "list_item_open":
            number = numbers[-1]
            bullet = "- " if number is None else f"{number}. "
            numbers[-1] = None if number is None else number + 1
            indents.append(" " * len(bullet))
            first = start + bullet
        elif token.type == "list_item_close":
            indents.pop()
        elif lines := _lines(token, tokens, columns - len(indent)):
            blocks.append(start + f"\n{indent}".join(lines))
            first = None
    return _CONTROLS.sub(" ", "\n\n".join(blocks).replace(_GLUE, " "))


def _lines(token: Token, tokens: Iterator[Token], columns: int) -> list[str]:
    match token.type:
        case "inline":
            return _wrap(_inline(token), columns)
        case "math_block":
            return [f"    {line}" for line in _wrap(_glued(formula(token.content)), columns - 4)]
        case "fence":
            return token.content.splitlines()
        case "table_open":
            return _table(tokens, columns)
    return []


def wrapped(words: str) -> str:
    """Plain text, in which nothing is read as Markdown."""
    return _CONTROLS.sub(" ", "\n".join(_wrap(words, width())))


def _wrap(words: str, columns: int) -> list[str]:
    wrapper = textwrap.TextWrapper(columns, break_on_hyphens=False)
    return [line for part in words.split("\n") for line in wrapper.wrap(part)]


def _glued(maths: str) -> str:
    """Short formulas, and short brackets in long ones, stay on one line."""
    if len(maths) < 24:
        return maths.replace(" ", _GLUE)
    return re.sub(r"\([^()]{1,24}\)", lambda bracket: bracket[0].replace(" ", _GLUE), maths)


def _inline(token: Token) -> str:
    pieces = []
    for child in token.children or ():
        match child.type:
            case "math_inline" | "math_inline_double":
                pieces.append(_glued(formula(child.content)))
            case "image":
                pieces.append(f"[Figure] {_inline(child)}")
            case "softbreak":
                pieces.append(" ")
            case "hardbreak":
                pieces.append("\n")
            case _:
                pieces.append(child.content)
    return "".join(pieces)


def _table(tokens: Iterator[Token], columns: int) -> list[str]:
    rows: list[list[str]] = []
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(_inline(token).replace(_GLUE, " "))
    return table(rows[0], rows[1:], columns).splitlines()


def table(header: list[str], rows: list[list[str]], columns: int | None = None) -> str:
    # rich takes a tenth of `check`'s time to import, and most questions have no table.
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    grid = Table(
        *(Column(name, overflow="fold") for name in header),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for row in rows:
        grid.add_row(*row)
    console = Console(width=columns or width(), color_system=None, markup=False, emoji=False)
    with console.capture() as captured:
        console.print(grid)
    return _CONTROLS.sub(" ", "\n".join(line.rstrip() for line in captured.get().splitlines()))


def heading(number: int, question: Question) -> str:
    return f"Q.{number}  ({sheet.kind(question)})"


def body(question: Question) -> str:
    options = [text(o.text, f"  ({letter}) ") for letter, o in zip(LETTERS, question.options)]
    gap = "\n\n" if any("\n\n" in option or option.count("\n") > 2 for option in options) else "\n"
    return "\n\n".join(filter(None, [text(question.stem, "  "), gap.join(options)]))


def solved(number: int, question: Question) -> str:
    answer = f"  Answer: {sheet.answer(question)}"
    working = text(question.solution, "  ")
    return f"{heading(number, question)}\n{body(question)}\n\n{answer}\n\n{working}"


def document(question_set: QuestionSet, parts: sheet.Parts) -> str:
    numbered = list(enumerate(question_set.questions, 1))
    blocks = [sheet.title(question_set), sheet.summary(question_set)]
    blocks.append(wrapped(sheet.marking_rule(question_set)))
    if parts != "solutions":
        blocks += [f"{heading(n, question)}\n{body(question)}" for n, question in numbered]
    if parts != "worksheet":
        blocks += ["Solutions", table(sheet.KEY_COLUMNS, sheet.key_rows(question_set))]
        blocks += [solved(n, question) for n, question in numbered]
    return "\n\n".join(blocks) + "\n"


def worked(problem: Worked) -> str:
    read = wrapped(f"Read: {problem.read}")
    return f"{read}\n\n{problem.title}\n\n{text(problem.stem)}\n\n{text(problem.solution)}\n"
