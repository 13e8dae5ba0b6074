"""Parts a numbered line into its number and its answer, in the style of the lines around it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gatequiz.answers.response import is_blank, letters_in
from gatequiz.errors import BadInput
from gatequiz.numerals import is_number

_NUMBERED = re.compile(
    r"[\s*•|,;(\[#]*(?P<prefix>(?:q(?:uestion|ues|n)?|ans(?:wer)?|no)[\s.#-]*(?:no\.?\s*)?)?"
    r"(?P<number>\d{1,6})(?!\d)(?:\.0(?=[,;\t]))?(?P<gap>\W*)(?P<rest>.*)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r" ?(?:\.?[)\]])? ?[.:,;=|]? ?(?:-?>|-{1,2}|→)? ?")


class Reading(NamedTuple):
    separator: str
    answer: str


class Line(NamedTuple):
    place: int  # in the file, from 1
    text: str
    number: int | None = None  # None if it does not begin with one
    readings: tuple[Reading, ...] = ()  # the shortest separator first
    prefixed: bool = False

    @property
    def is_clearly_numbered(self) -> bool:
        if self.prefixed or not self.readings or is_number(self.text):
            return self.prefixed
        answer = self.readings[0].answer
        readable = is_blank(answer) or letters_in(answer) or is_number(answer)
        return bool(readable) and not re.fullmatch(r"\d+,\d+", self.text)


def split(place: int, text: str) -> Line:
    found = _NUMBERED.fullmatch(text.replace('"', ""))
    if found is None:
        return Line(place, text)
    gap, rest = re.sub(r"\s+", " ", found["gap"]), found["rest"].rstrip(" \t,;|")
    cuts = [cut for cut in range(min(len(gap), 9) + 1) if _SEPARATOR.fullmatch(gap[:cut])]
    readings = [Reading(gap[:cut], gap[cut:] + rest) for cut in cuts]
    # Before digits, a dash or a point may belong to either side. Spaces go with the separator.
    numeric = [r for r in readings if is_number(r.answer) and not r.answer.startswith(" ")]
    if not rest:
        readings = [Reading(gap, "")] if not gap.strip(" -_.:,;=|)]") else readings[:1]
    else:
        readings = numeric or readings[-1:]
    return Line(place, text, int(found["number"]), tuple(readings), bool(found["prefix"]))


def separators(lines: Iterable[Line]) -> set[str]:
    """How the lines that can be read in one way only part number and answer."""
    sure = (line.readings[0] for line in lines if len(line.readings) == 1)
    return {reading.separator for reading in sure if reading.answer}


def answer_of(line: Line, usual: set[str]) -> str:
    readings = line.readings
    if len(readings) == 1:
        return readings[0].answer
    # "1B" is a style, but it does not make "1.5" mean .5.
    readings = tuple(r for r in readings if r.separator or r.answer[0] == "-") or readings
    familiar = [reading for reading in readings if reading.separator in usual]
    if len(familiar) == 1:
        return familiar[0].answer
    parted = [reading for reading in readings if reading.separator]
    loose = {separator.strip() for separator in usual}
    if len(parted) == 1:  # "2-3" or "1.5"
        if (line.prefixed and parted[0].separator == ".") or _dash_parts(parted[0], loose):
            return parted[0].answer
    elif loose.isdisjoint(r.separator.strip() for r in parted[1:]) and (
        usual or not parted[0].answer.startswith("- ")
    ):
        return parted[0].answer
    ways = " or as ".join(f"the answer {reading.answer}" for reading in line.readings[::-1][:2])
    raise BadInput(
        f"{line.text!r} can be read two ways: for question {line.number}, as {ways}. "
        f"Put a colon after the number, as in '{line.number}: {line.readings[0].answer}'."
    )


def _dash_parts(reading: Reading, usual: set[str]) -> bool:
    return reading.separator == "-" and (not usual or "-" in usual)
