"""What a family is told, and what its `pose` hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gatequiz.figures import Figure
from gatequiz.maths.perceptron import RuleName
from gatequiz.record import Difficulty, QuestionType


class Settings(NamedTuple):
    """The question that `draw` is asked for."""

    ask: Any  # one of the card's asks; each family's `Given` spells out its own
    type: QuestionType
    difficulty: Difficulty
    rule: RuleName
    right: int  # how many of the four options should be right


class Mistake(NamedTuple):
    """The answer that a student reaches by one named slip. The card has its sentence."""

    tag: str
    value: Any


class Claim(NamedTuple):
    """A possible option that is judged by itself, such as a statement or a plot."""

    value: Any  # handed to the template's `option` and `reason`
    right: bool  # whether the student should tick it
    tag: str  # the mistake of a student who misjudges it
    figure: Figure | None = None  # makes the option a picture
    ideas: frozenset[str] = frozenset()  # claims that share one are never shown together


@dataclass(frozen=True)
class Problem:
    """One answer with `mistakes` (an MCQ or NAT), or `claims` to judge (an MCQ or MSQ)."""

    results: Mapping[str, Any]  # all that was worked out: what `solve --json` prints
    asks: tuple[str, ...]  # the results that the question asks for, in printed order
    values: Mapping[str, Any] = field(default_factory=dict)  # what else the template shows
    mistakes: Sequence[Mistake] = ()  # likeliest first: it names a value that several reach
    claims: Sequence[Claim] = ()
    places: int | None = None  # of a NAT; by default none for an integer and otherwise two
    near: Sequence[Any] = ()  # what a student gets by rounding on the way; a NAT accepts them

    @property
    def answer(self) -> Any:
        asked = tuple(self.results[name] for name in self.asks)
        return asked[0] if len(asked) == 1 else asked
