import gc
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime

import click

from gatequiz import catalog, marking, record, selection, store
from gatequiz.answers.response import read_response
from gatequiz.cli import common, feedback
from gatequiz.errors import BadInput, require, suggest
from gatequiz.formats import sheet, terminal
from gatequiz.generation.build import Builder, RuleChoice
from gatequiz.marking import Marked, Response
from gatequiz.record import MAX_QUESTIONS, MINUTES_A_MARK, Question
from gatequiz.study import history, report
from gatequiz.study.history import Attempt
from gatequiz.study.tutor import Tutor

_QUIT = ("q", "quit", "exit")
_HINT = ("h", "hint", "?")
_WHY = ("w", "why", "solution")


@click.command("practice")
@click.argument("names", nargs=-1, metavar="[TOPIC|FAMILY]...")
@click.option(
    "-n",
    "size",
    default=selection.DEFAULT_COUNT,
    type=click.IntRange(1, MAX_QUESTIONS),
    metavar="N",
    help="How many questions.  [default: 10]",
)
@click.option(
    "--exam",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="Your exam's date, as 2027-02-06. It is remembered.",
)
@click.option("--mistake", metavar="TAG", help="Drill one mistake that 'gatequiz stats' names.")
@common.seed_option
@common.filter_options(rule="mixed")
def command(
    names: tuple[str, ...],
    size: int,
    exam: datetime | None,
    mistake: str | None,
    seed: str | None,
    types: tuple[str, ...],
    difficulty: str | None,
    rule: RuleChoice,
) -> None:
    """Answer questions one at a time, with feedback on each.

    With no topic it chooses for you: what is due, then what is weak, then what is new.

    \b
    Examples:
      gatequiz practice
      gatequiz practice network -n 5 --difficulty hard
      gatequiz practice perceptron/update --mistake forgot-bias
    """
    filters = selection.Filters(types, difficulty)
    families = list(dict.fromkeys(f for name in names or ["all"] for f in catalog.find(name)))
    selection.require_some(
        any(any(map(filters.allow, catalog.forms(f))) for f in families), names, filters
    )
    if mistake:
        tags = {family: catalog.card(family).tags for family in families}
        families = [family for family in families if mistake in tags[family]]
        near = suggest(mistake, {tag for known in tags.values() for tag in known})
        require(families, f"No family here has the mistake {mistake!r}.{near}")
    if exam:
        require(exam.date() >= date.today(), f"--exam {exam.date()} has passed. Give a later date.")
        history.set_exam_date(exam.date())
    seed = common.new_seed() if seed is None else seed
    tutor = Tutor(
        families, filters, history.attempts(), history.exam_date(), Builder(rule), seed, mistake
    )
    click.echo("Type your answer, or h for a hint, s to skip, q to quit.")
    played = _Round(f"practice {common.new_seed()}")
    gc.freeze()  # or a search of sympy's objects for cycles would hold up some question
    with suppress(EOFError, KeyboardInterrupt):
        for left in range(size, 0, -1):
            question = tutor.next(left)  # while the student reads the last one's feedback
            played.pause(last=False)
            if question is None:
                click.echo("\nThere are no more different questions of this kind.")
                break
            if attempt := played.ask(question, size):
                tutor.note(attempt)
        else:
            played.pause(last=True)
    played.finish(" ".join(["gatequiz practice", *names]))


@dataclass
class _Round:
    name: str  # stands in for the set's code in the history, until the round ends
    questions: list[Question] = field(default_factory=list)
    marked: list[Marked] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    seconds: float = 0

    def ask(self, question: Question, size: int) -> Attempt | None:
        number = len(self.questions) + 1
        top = f"Question {number} of {size} · {question.family} · {sheet.kind(question)}"
        click.echo(f"\n{click.style(top, bold=True)}\n\n{terminal.body(question)}\n")
        started = time.monotonic()
        response, hinted = self._response(question)
        seconds = time.monotonic() - started
        # The history comes first: whatever happens once the feedback shows, the answer is kept.
        attempt = None if response is None else history.attempt(question, response, hinted, seconds)
        if attempt:
            history.add(self.name, number, response, attempt)
            self.attempts.append(attempt)
        else:
            history.reveal(self.name, [number])
        marked = marking.mark(question, response)
        self.questions.append(question)
        self.marked.append(marked)
        self.seconds += seconds
        verdict = f"That is {feedback.outcome(marked)}." if attempt else "Skipped."
        click.echo(
            f"\n{verdict} Key: {sheet.answer(question)}. Marks: {marking.shown(marked.marks)}."
        )
        if marked.mistake:
            click.echo(f"\n{terminal.text(f'Likely mistake: {marked.mistake.sentence}')}")
        if marked.outcome == "wrong":
            self._explain()
        return attempt

    def _response(self, question: Question) -> tuple[Response, bool]:
        hinted = False
        while True:
            typed = feedback.ask(f"Answer ({feedback.HOW[question.type]}): ").lower()
            if typed in _QUIT:
                raise EOFError
            if typed in _HINT:
                hinted = True
                click.echo(terminal.text(question.hint, "Hint: "))
            elif typed in _WHY and self.questions:
                self._explain()
            elif typed or not sys.stdin.isatty():  # at a terminal, a stray Enter is no skip
                try:
                    return read_response(question.type, "-" if typed == "s" else typed), hinted
                except BadInput as error:
                    click.echo(terminal.wrapped(f"{error} That cost nothing; try again."))

    def _explain(self) -> None:
        working = terminal.text(self.questions[-1].solution, "  ")
        click.echo(f"\nThe solution to question {len(self.questions)}:\n\n{working}\n")

    def pause(self, last: bool) -> None:
        """Keeps the feedback on the screen. Piped input holds answers only, so it goes on."""
        if not (self.marked and sys.stdin.isatty()):
            return
        offer = "" if self.marked[-1].outcome == "wrong" else ", w for the worked solution"
        while offer or not last:
            typed = feedback.ask(f"Enter to go on{offer}: ").lower()
            if typed in _QUIT:
                raise EOFError
            if typed not in _WHY:
                return
            self._explain()
            offer = ""

    def finish(self, command: str) -> None:
        if not self.questions:
            click.echo("\n\nSummary: no question was answered.")
            return
        played = record.new_set("Practice", self.questions, command)
        store.save([played])
        history.rename_set(self.name, played.code)
        allowed = feedback.duration(float(played.marks * MINUTES_A_MARK * 60))
        click.echo(f"\n\nSummary\n{feedback.score_line(self.questions, self.marked)}")
        click.echo(f"Time: {feedback.duration(self.seconds)}; the exam allows {allowed}.")
        for made in report.common_mistakes(self.attempts):
            click.echo(f"\n{made.count} × {made.tag} ({made.family})")
            click.echo(terminal.text(made.sentence, "    "))
        click.echo(f"\nSet {played.code}. Print it: gatequiz render {played.code} -o practice.pdf")
