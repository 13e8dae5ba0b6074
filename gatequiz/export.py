"""Which files a set or a worked solution becomes. A format is imported only when it is used."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from gatequiz import record
from gatequiz.errors import require
from gatequiz.formats.sheet import Parts
from gatequiz.record import QuestionSet, Worked

Solutions = Literal["separate", "append", "none"]
Files = dict[Path, bytes]
SET_FORMATS = (".pdf", ".md", ".html", ".json")
WORKED_FORMATS = (".pdf", ".md", ".json")


class Job(NamedTuple):
    question_set: QuestionSet
    path: Path
    parts: Parts


def require_format(path: Path, known: tuple[str, ...]) -> None:
    require(
        path.suffix.lower() in known,
        f"Cannot tell the format of {path.name!r} from its ending. "
        f"Use one of {', '.join(known)}, as in -o {path.stem or 'sheet'}{known[0]}.",
    )


def require_fit(path: Path, questions: int, solutions: Solutions) -> None:
    """Refuses, before any work is done, what the format cannot hold."""
    require_format(path, SET_FORMATS)
    require(
        path.suffix.lower() != ".json" or solutions != "none",
        "A .json file holds the keys. With --solutions none, use .pdf, .md or .html.",
    )
    if path.suffix.lower() == ".pdf":
        from gatequiz.formats import pdf

        pdf.require_room(questions)


def set_files(question_set: QuestionSet, path: Path, solutions: Solutions) -> Files:
    together = path.suffix.lower() in (".json", ".html") or solutions == "append"
    jobs = [Job(question_set, path, "both" if together and solutions != "none" else "worksheet")]
    if solutions == "separate" and not together:
        jobs.append(Job(question_set, solutions_path(path), "solutions"))
    return dict(documents(jobs))


def documents(jobs: Sequence[Job]) -> Iterator[tuple[Path, bytes]]:
    """The files of jobs in one format, in order. Later PDFs are laid out while the caller works."""
    if jobs[0].path.suffix.lower() != ".pdf":
        yield from (file for job in jobs for file in _document(*job).items())
        return
    from gatequiz.formats import pdf

    made = pdf.documents((job.question_set, job.parts) for job in jobs)
    yield from zip((job.path for job in jobs), made, strict=True)


def solutions_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-solutions{path.suffix}")


def _document(question_set: QuestionSet, path: Path, parts: Parts) -> Files:
    """One file, with its figures if it keeps them beside it."""
    match path.suffix.lower():
        case ".json":
            return {path: msgspec.json.format(record.encode(question_set), indent=1) + b"\n"}
        case ".html":
            from gatequiz.formats import html

            return {path: html.document(question_set, with_keys=parts != "worksheet").encode()}
    from gatequiz.formats.markdown import Page

    # The folder is named for the set, so the bytes do not depend on the file's name.
    page = Page(f"figures-{question_set.code}{'' if parts == 'worksheet' else '-solutions'}")
    return _with_figures(path, page.document(question_set, parts), page.files)


def worked_json(solved: Worked) -> bytes:
    return msgspec.json.format(msgspec.json.encode(solved), indent=1) + b"\n"


def worked_files(solved: Worked, path: Path) -> Files:
    match path.suffix.lower():
        case ".json":
            return {path: worked_json(solved)}
        case ".pdf":
            from gatequiz.formats import pdf

            return {path: pdf.worked(solved)}
    from gatequiz.formats.markdown import Page

    page = Page(f"figures-{record.code_of(solved)}")
    return _with_figures(path, page.worked(solved), page.files)


def _with_figures(path: Path, markdown: str, figures: dict[str, str]) -> Files:
    beside = {path.parent / name: svg.encode() for name, svg in figures.items()}
    return {path: markdown.encode(), **beside}
