"""One answer to one question."""

import re
import unicodedata

from gatequiz.errors import require
from gatequiz.marking import Response
from gatequiz.numerals import DASHES, read_number
from gatequiz.record import LETTERS, QuestionType

MAX_LENGTH = 100
_BLANK = re.compile(r"[-_]*|skip(ped)?|blank|n/a|not (attempted|answered)|unanswered", re.I)
_FILLER = re.compile(r"\b(?:options?|and|ans(?:wer)?s?)\b|[\s,;&+/|.:()\[\]{}]", re.I)


def clean(typed: str) -> str:
    """Without the invisible characters and quotes that pasting and spreadsheets add."""
    text = re.sub("[\u200b-\u200f\u2060\ufeff]", "", typed).translate(DASHES)
    return text.strip().strip("\"'“”‘’").strip()


def is_blank(typed: str) -> bool:
    return bool(_BLANK.fullmatch(clean(typed)))


def letters_in(typed: str) -> list[str] | None:
    """The options that some text names, or None if it is not a list of options."""
    letters = sorted(_FILLER.sub("", unicodedata.normalize("NFKC", clean(typed))).upper())
    return letters if letters and letters == sorted(set(letters) & set(LETTERS)) else None


def read_response(question_type: QuestionType, typed: str) -> Response:
    text = clean(typed)
    require(len(text) <= MAX_LENGTH, f"{text[:20]!r}... is too long to be an answer.")
    if is_blank(text):
        return None
    if question_type == "NAT":
        require(not letters_in(text), f"{text!r} is an option, but this NAT needs a number.")
        return read_number(re.sub(r"^\((.*)\)$|^(.*\d)\.$", r"\1\2", text))
    letters = letters_in(text) or []
    example = "one of A, B, C and D" if question_type == "MCQ" else "letters from A to D, as in A;C"
    require(letters, f"{text!r} names no option of this {question_type}. Type {example}.")
    require(
        question_type == "MSQ" or len(letters) == 1,
        f"{text!r} names {len(letters)} options, but an MCQ has one answer.",
    )
    return ";".join(letters)


def spelled(response: Response) -> str:
    """A response as it is shown back, and stored."""
    if response is None or isinstance(response, str):
        return response or ""
    decimal = f"{float(response):.12g}"
    return decimal if read_number(decimal) == response else str(response)
