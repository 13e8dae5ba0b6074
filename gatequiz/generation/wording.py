"""Fills in a family's template, whose macros are `stem`, `option`, `reason`, `hint`, `solution`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import jinja2

from gatequiz import notation, templating
from gatequiz.figures import Figure, frozen
from gatequiz.figures.describe import describe

BLANK = "________"
_INDENT = re.compile(r"\n[ \t]+")
_GAPS = re.compile(r"\n\n\n+")


@cache
def _environment() -> jinja2.Environment:
    environment = templating.environment(notation.tex)
    tools = {tool.__name__: tool for tool in notation.TOOLS}
    environment.filters.update(tools)
    environment.globals.update(tools, zip=zip, blank=BLANK)
    return environment


class Wording:
    """The words of one question, and the figures that they have shown so far."""

    def __init__(self, template: str, question_type: str, values: Mapping[str, Any]) -> None:
        self.figures: list[Figure] = []
        several = question_type == "MSQ"
        shared = {
            "type": question_type,
            "figure": self._show,
            "which": f"Which {'' if several else 'ONE '}of the following",
            "is_are": "is/are" if several else "is",
        }
        self._macros = _environment().get_template(template).make_module({**shared, **values})

    def write(self, macro: str, *arguments: Any) -> str:
        text: str = getattr(self._macros, macro)(*arguments).strip()
        return _GAPS.sub("\n\n", _INDENT.sub("\n", text)) if "\n" in text else text

    def _show(self, figure: Figure | None) -> str:
        if figure is None:
            return ""
        self.figures.append(frozen(figure))
        return f"\n\n![{describe(self.figures[-1])}](figure:{len(self.figures) - 1})\n\n"
