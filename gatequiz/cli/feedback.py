"""How `check` and `practice` ask for an answer and report on it."""

import sys
from collections.abc import Sequence

import click

from gatequiz import marking
from gatequiz.marking import Marked, Outcome
from gatequiz.record import Question

HOW = {"MCQ": "one letter", "MSQ": "letters, as in A;C", "NAT": "a number"}
_WORDS: dict[Outcome, tuple[str, str | None]] = {
    "correct": ("right", "green"),
    "wrong": ("wrong", "red"),
    "blank": ("blank", None),
}


def ask(prompt: str) -> str:
    """One typed line. The end of input raises EOFError."""
    click.echo(prompt, nl=False, err=sys.stdin.isatty() and not sys.stdout.isatty())
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    if not sys.stdin.isatty():
        click.echo(line.rstrip()[:60])  # as a terminal would have echoed it
    return line.strip()


def outcome(marked: Marked) -> str:
    word, colour = _WORDS[marked.outcome]
    return click.style(word, fg=colour, bold=bool(colour))


def score_line(questions: Sequence[Question], marked: Sequence[Marked]) -> str:
    outcomes = [each.outcome for each in marked]
    counts = ", ".join(f"{outcomes.count(name)} {word}" for name, (word, _) in _WORDS.items())
    score, maximum = marking.score(marked), sum(question.marks for question in questions)
    line = click.style(f"Score: {marking.shown(score)} of {maximum}", bold=True) + f" ({counts})"
    lost = -marking.score(each for each in marked if each.marks < 0)
    return f"{line}. Negative marking cost {marking.shown(lost)}." if lost else line


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
