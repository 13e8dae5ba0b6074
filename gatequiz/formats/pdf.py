"""A4 pages through Typst. The layout is in `templates/pages/`."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import typst

from gatequiz import templating
from gatequiz.errors import BadInput, require
from gatequiz.formats import sheet
from gatequiz.formats.typst_markup import content, options
from gatequiz.formats.typst_maths import string
from gatequiz.record import QuestionSet, Worked

MAX_QUESTIONS = 2_000
_NO_GLYPH = re.compile(r"the text `(.*)` could not be displayed")


def require_room(questions: int) -> None:
    require(
        questions <= MAX_QUESTIONS,
        f"A PDF holds up to {MAX_QUESTIONS:,} questions, not {questions:,}. "
        "Ask for fewer, or write Markdown with -o FILE.md.",
    )


def document(sets: Sequence[QuestionSet], parts: sheet.Parts) -> bytes:
    """One file. With several sets, each starts on a fresh sheet when printed on both sides."""
    return _compile("pages/set.typ.j2", sets=sets, parts=parts, sheet=sheet, options=options)


def worked(solved: Worked) -> bytes:
    return _compile("pages/worked.typ.j2", solved=solved)


@cache
def _compiler(system_fonts: bool) -> typst.Compiler:
    fonts = typst.Fonts(include_system_fonts=system_fonts)
    return typst.Compiler(root=str(files("gatequiz.templates") / "pages"), font_paths=fonts)


def _compile(template: str, **values: object) -> bytes:
    source = templating.render(template, content=content, string=string, **values).encode()
    # Typst's own fonts give the same bytes everywhere; the system's are for other scripts.
    for system_fonts in (False, True):
        try:
            # PDF/A makes a missing glyph an error, where a plain PDF would print an empty box.
            pdf = _compiler(system_fonts).compile(
                source, pdf_standards="a-2b", timestamp=0, pdf_tags=False
            )
        except typst.TypstError as error:
            missing = _NO_GLYPH.search(error.message)
            if missing is None:
                raise
        else:
            assert isinstance(pdf, bytes)
            return pdf
    raise BadInput(
        f"No font on this computer can print {missing[1] if missing else ''}. Install one that can "
        "(the Noto fonts cover most scripts), change the text, or write .html or .md."
    )
