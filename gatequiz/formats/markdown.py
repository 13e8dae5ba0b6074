"""Markdown for GitHub and VS Code. Figures are SVG files in a folder, or their text equivalents."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gatequiz import templating
from gatequiz.figures import Figure
from gatequiz.figures.svg import svg
from gatequiz.formats import sheet
from gatequiz.record import FIGURE_LINK, LETTERS, Option, Question, QuestionSet, Worked

# Code, which is left alone; a formula; or the start of what a viewer would take for HTML or a link.
_SPAN = re.compile(
    r"(?=[`\\$<\]])(?:(`+).+?\1|\\.|(\$\$?)((?:[^$\\]++|\\.)++)\2(?!\d)|(<(?=\S)|\](?=:|\((?!figure:))))",
    re.DOTALL,
)
# GitHub reads a formula as Markdown first, which eats these; each stand-in means the same.
_STAND_INS = {
    r"\\": r"\cr ",
    r"\{": r"\lbrace ",
    r"\}": r"\rbrace ",
    r"\|": r"\Vert ",
    r"\,": r"\thinspace ",
    r"\;": r"\ ",
    r"\!": "",
    r"\operatorname": r"\mathrm",
    "}_": "}_ ",
    ")_": ")_ ",
    "'_": "'_ ",
    "^*": r"^{\ast}",
    "*": r"\ast ",
    "<": r"\lt ",
    ">": r"\gt ",
    "\n": " ",
}
_EATEN = re.compile("|".join(map(re.escape, _STAND_INS)))
_SPECIAL = re.compile(r"[\\`*_{}\[\]<>#|$~&!]|:(?=\S)")


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _code(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`*", text))))
    return f"{fence}\n{text}\n{fence}"


@lru_cache(maxsize=1024)
def _portable_formula(fence: str, latex: str) -> str:
    latex = _EATEN.sub(lambda eaten: _STAND_INS[eaten[0]], latex).strip()
    return f"{fence}{latex}{fence}"


def _portable_span(span: re.Match[str]) -> str:
    if span[2]:
        return _portable_formula(span[2], span[3])
    return f"\\{span[4]}" if span[4] else span[0]


@lru_cache(maxsize=4096)
def _portable(text: str) -> str:
    return _SPAN.sub(_portable_span, text)


class Page:
    """One Markdown file, and the figure files that it links to."""

    def __init__(self, folder: str | None) -> None:
        self._folder = folder  # with none, figures become text
        self._paths: dict[Figure, str] = {}

    @property
    def files(self) -> dict[str, str]:
        return {path: svg(figure) for figure, path in self._paths.items()}

    def text(self, markdown: str, figures: Sequence[Figure] = ()) -> str:
        markdown = _portable(markdown)
        if not figures:
            return markdown
        return FIGURE_LINK.sub(lambda link: self._figure(link[1], figures[int(link[2])]), markdown)

    def _figure(self, description: str, figure: Figure) -> str:
        if self._folder is None:
            return f"*Figure.* {description}"
        path = self._paths.setdefault(figure, f"{self._folder}/{len(self._paths) + 1}.svg")
        return f"![{description}]({path})"

    def question(self, question: Question) -> str:
        options = map(self._option, LETTERS, question.options)
        return "\n\n".join([self.text(question.stem, question.figures), *options])

    def _option(self, letter: str, option: Option) -> str:
        text = self._figure(option.text, option.figure) if option.figure else self.text(option.text)
        is_block = option.figure or text.startswith(("|", "$$", "```", "- "))
        return f"**({letter})**" + ("\n\n" if is_block else " ") + text

    def document(self, question_set: QuestionSet, parts: sheet.Parts) -> str:
        return templating.render(
            "pages/set.md.j2",
            set=question_set,
            parts=parts,
            questions=[(question, self.question(question)) for question in question_set.questions],
            page=self,
            sheet=sheet,
            escape=escape,
            code=_code,
        )

    def worked(self, solved: Worked) -> str:
        stem, solution = (self.text(t, solved.figures) for t in (solved.stem, solved.solution))
        return f"# {solved.title}\n\nRead: `{solved.read}`\n\n{stem}\n\n## Solution\n\n{solution}\n"
