"""A4 pages through Typst. The layout is in `templates/pages/`."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files

import typst

from gatequiz import templating
from gatequiz.errors import BadInput, require
from gatequiz.formats import sheet
from gatequiz.formats.typst_markup import content, is_long, options
from gatequiz.formats.typst_maths import string
from gatequiz.record import QuestionSet, Worked

MAX_QUESTIONS = 2_000
MAX_THREADS = 6
_NO_GLYPH = re.compile(r"the text `(.*)` could not be displayed")


def require_room(questions: int) -> None:
    require(
        questions <= MAX_QUESTIONS,
        f"A PDF holds up to {MAX_QUESTIONS:,} questions, not {questions:,}. "
        "Ask for fewer, or write Markdown with -o FILE.md.",
    )


def documents(wanted: Iterable[tuple[QuestionSet, sheet.Parts]]) -> Iterator[bytes]:
    """In order. Later ones are laid out while the caller works."""
    tools = {"sheet": sheet, "options": options, "is_long": is_long}
    # Only Typst runs in the threads: the Markdown parser's lazy tables are not safe to share.
    sources = (_source("pages/set.typ.j2", set=s, parts=parts, **tools) for s, parts in wanted)
    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
    try:
        yield from threads.map(_compile, sources)
    finally:
        threads.shutdown(cancel_futures=True)  # or Ctrl-C would wait for them all


def joined(documents: Iterable[bytes]) -> bytes:
    """One file, in which each starts on a fresh sheet when printed on both sides."""
    from pypdf import PdfReader, PdfWriter

    writer, stream = PdfWriter(), io.BytesIO()
    for data in documents:
        if len(writer.pages) % 2:
            writer.add_blank_page()
        for page in PdfReader(io.BytesIO(data)).pages:
            writer.add_page(page)
    writer.write(stream)
    return stream.getvalue()


def worked(solved: Worked) -> bytes:
    return _compile(_source("pages/worked.typ.j2", solved=solved))


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system_fonts)


def _source(template: str, **values: object) -> bytes:
    return templating.render(template, content=content, string=string, **values).encode()


def _compile(source: bytes) -> bytes:
    root = str(files("gatequiz.templates") / "pages")
    # Typst's own fonts give the same bytes everywhere; the system's are for other scripts.
    for system_fonts in (False, True):
        try:
            # PDF/A makes a missing glyph an error, where a plain PDF would print an empty box.
            compiler = typst.Compiler(root=root, font_paths=_fonts(system_fonts))
            pdf = compiler.compile(source, pdf_standards="a-2b", timestamp=0, pdf_tags=False)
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
