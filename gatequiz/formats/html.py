"""The exam's screen, as one file that loads nothing. The page is in `templates/screen/`."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

import msgspec

from gatequiz import templating
from gatequiz.formats import sheet
from gatequiz.formats.html_markup import content, picture
from gatequiz.record import LETTERS, Option, Question, QuestionSet

STYLES = ("page", "paper", "exam")
SCRIPTS = ("page", "marking", "state", "keypad", "calculator", "exam", "result", "main")


def document(question_set: QuestionSet, with_keys: bool) -> str:
    """A self-study page, or without keys a test to hand in."""
    folder = files("gatequiz.templates") / "screen"
    script = "\n".join((folder / f"{name}.js").read_text("utf-8") for name in SCRIPTS)
    return templating.render(
        "screen/page.html.j2",
        set=question_set,
        with_keys=with_keys,
        sheet=sheet,
        letters=LETTERS,
        content=content,
        picture=picture,
        arrangement=_arrangement,
        data=_data(question_set, with_keys),
        font=b64encode((folder / "maths.woff2").read_bytes()).decode(),
        style="\n".join((folder / f"{name}.css").read_text("utf-8") for name in STYLES),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _arrangement(options: tuple[Option, ...]) -> str:
    """Tall options go two to a row where there is room, so that all four can be compared."""
    if options[0].figure:
        return "pictures"
    shown = (content(option.text) for option in options)
    return "arrays" if all("<table" in text or "<mtable" in text for text in shown) else "lines"


def _data(question_set: QuestionSet, with_keys: bool) -> str:
    data = {
        "code": question_set.code,
        "minutes": question_set.minutes,
        "hasKeys": with_keys,
        "questions": [_facts(question, with_keys) for question in question_set.questions],
    }
    # With no "<" in it, no text can close the element that holds it.
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")


def _facts(question: Question, with_keys: bool) -> dict[str, object]:
    facts: dict[str, object] = {"type": question.type, "marks": question.marks}
    if with_keys:
        mistakes = [mistake.answer for mistake in question.mistakes]
        facts |= {"topic": question.topic, "key": question.key, "mistakes": mistakes}
    return facts
