"""Finds what is wrong with one piece of a teacher's Markdown."""

import re
from collections.abc import Iterator

from gatequiz.errors import BadInput
from gatequiz.formats import markup, text_maths, typst_maths

MAX_TEXT = 20_000
# In double quotes TOML reads \frac as a form feed and "rac", \theta as a tab and "heta", and so on.
_EATEN = {"\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\x1b": "e"}
_CONTROL = re.compile(r"([\x00-\x08\x0b-\x1f\x7f]|(?<=[^\n\t])\t(?=[a-z]))([a-zA-Z]*)")
_NEWLINE_COMMAND = re.compile(r"(\n)(eq|e|u|abla|otin|ot|eg|i|leq|geq|mid)(?![a-zA-Z])")


def faults(text: str, source: str) -> Iterator[str]:
    """`source` is the whole file, which tells a typed line break from an eaten `\\n`."""
    if len(text) > MAX_TEXT:
        yield f"it has {len(text):,} characters; the limit is {MAX_TEXT:,}."
        return
    if control := _CONTROL.search(text):
        yield _eaten(control)
        return
    for token in markup.parse(text):
        for part in (token, *(token.children or ())):
            if part.type == "image":
                yield "a bank cannot show a picture, since it reads no other file."
            elif part.type.startswith("math_"):
                yield from _formula_faults(part.content, source)
            elif part.type == "text" and (command := re.search(r"\\[a-zA-Z]{2,}", part.content)):
                yield f"{command[0]} stands outside a formula. Put a $ on each side of it."


def _eaten(control: re.Match[str]) -> str:
    if control[1] not in _EATEN:
        return f"it holds the control character {control[1]!r}."
    return (
        f"TOML has turned the backslash of \\{_EATEN[control[1]]}{control[2]} into a control "
        "character. Put the text in single quotes ('...' or '''...''')."
    )


def _formula_faults(latex: str, source: str) -> Iterator[str]:
    for newline in _NEWLINE_COMMAND.finditer(latex):
        if re.search(rf"(?<!\\)\\n{newline[2]}(?![a-zA-Z])", source):
            yield _eaten(newline)
            return
    try:
        typst_maths.formula(latex)
        text_maths.formula(latex)
    except BadInput as error:
        yield f"we cannot print the formula ${latex.strip()[:80]}$: {error}."
