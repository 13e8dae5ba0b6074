"""The jinja2 environment. Its delimiters are `<< >>`, `<% %>` and `<# #>`: braces fight LaTeX."""

from collections.abc import Callable, MutableMapping
from functools import cache
from typing import Any

import jinja2

from gatequiz import RELEASE


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # jinja2's own ChainMap is slow to copy, which it does for every question.
        return {**self.globals, **(d or {})}


def environment(finalize: Callable[[Any], str] | None = None) -> jinja2.Environment:
    return _Environment(
        loader=jinja2.PackageLoader("gatequiz.templates", ""),
        undefined=jinja2.StrictUndefined,
        autoescape=jinja2.select_autoescape(("html.j2", "svg.j2")),
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        finalize=finalize,
        # Compiling a template takes longer than drawing fifty questions from it.
        bytecode_cache=jinja2.FileSystemBytecodeCache(pattern=f"gatequiz-{RELEASE}-%s.cache"),
    )


_layouts = cache(environment)


def render(template: str, /, **values: Any) -> str:
    """Fill in a page layout or a figure."""
    return _layouts().get_template(template).render(values)
