import sys
from pathlib import Path

import click

from gatequiz import files, marking, store
from gatequiz.answers import sheet as answer_sheet
from gatequiz.answers.response import read_response, spelled
from gatequiz.cli import common, feedback
from gatequiz.cli.common import say
from gatequiz.errors import BadInput, require
from gatequiz.formats import sheet
from gatequiz.marking import Marked, Response
from gatequiz.record import Question, QuestionSet
from gatequiz.study import history


@click.command("check")
@click.argument("name", metavar="SET")
@click.argument("answers", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--reveal", is_flag=True, help="Also show the keys of the questions left blank.")
@click.option(
    "--explain",
    type=int,
    multiple=True,
    metavar="N",
    help="Show question N's worked solution; may be repeated, and needs no answers.",
)
@click.option("--amend", is_flag=True, help="Record answers that changed after their keys showed.")
@click.option("--no-record", is_flag=True, help="Mark without adding to your history.")
@common.json_option
def command(
    name: str,
    answers: Path | None,
    reveal: bool,
    explain: tuple[int, ...],
    amend: bool,
    no_record: bool,
    as_json: bool,
) -> None:
    """Mark your answers by GATE's rules.

    SET is the code printed on the sheet, or a .json file. ANSWERS is a text file with one answer
    a line, such as "1 B", "2 A;C" and "3 -0.25", or - for standard input. Without it you are
    asked for each answer.

    \b
    Examples:
      gatequiz check 7KQ2-M9XD
      gatequiz check 7KQ2-M9XD answers.txt
      gatequiz check 7KQ2-M9XD --explain 4
    """
    question_set = store.load(name)
    size = len(question_set.questions)
    for number in explain:
        require(1 <= number <= size, f"--explain {number}: the set has questions 1 to {size}.")
    require(not (explain and as_json), "--explain prints text, so it cannot go with --json.")
    if answers or not explain:
        responses = _responses(question_set, answers)
        marked = list(map(marking.mark, question_set.questions, responses))
        recorded = None
        if not no_record:
            recorded = history.add_sheet(question_set, dict(enumerate(responses, 1)), amend)
        (_print_json if as_json else _print)(question_set, responses, marked, reveal)
        _advise(common.quoted(name), marked, reveal, recorded)
    if (reveal or explain) and not no_record:
        history.reveal(question_set.code, range(1, size + 1) if reveal else explain)
    for number in explain:
        from gatequiz.formats import terminal

        click.echo(f"\n{terminal.solved(number, question_set.questions[number - 1])}")


def _responses(question_set: QuestionSet, path: Path | None) -> list[Response]:
    if path is None and sys.stdin.isatty():
        return _interview(question_set)
    path = path or Path("-")
    text = files.read_text(path, answer_sheet.MAX_MEGABYTES)
    return answer_sheet.read_answers(
        text, question_set, "the input" if path == Path("-") else str(path)
    )


def _interview(question_set: QuestionSet) -> list[Response]:
    """Asks for what is not yet typed. Each answer is stored at once, so nothing is retyped."""
    code, questions = question_set.code, question_set.questions
    typed = store.draft(code)
    numbers = range(1, len(questions) + 1)
    waiting = [number for number in numbers if number not in typed] or list(numbers)
    say(sheet.summary(question_set) + (f" · {len(typed)} typed earlier" if typed else ""))
    say("Enter leaves a question as it is, 'back' goes back, and 'done' marks it now.")
    while waiting:
        number, question = waiting[0], questions[waiting[0] - 1]
        so_far = f" [{typed[number]}]" if typed.get(number) else ""
        try:
            text = feedback.ask(f"Q.{number} ({feedback.HOW[question.type]}){so_far}: ")
        except (EOFError, KeyboardInterrupt):
            text = "quit"
        if text.lower() in ("q", "quit"):
            say(f"\nYour answers so far are kept. Go on with: gatequiz check {code}")
            raise click.exceptions.Exit(1)
        if text.lower() == "done":
            break
        if text.lower() in ("back", "<"):
            waiting[:0] = [number - 1] * (number > 1)
            continue
        try:
            typed[number] = spelled(read_response(question.type, text or typed.get(number, "")))
        except BadInput as error:
            say(f"  {error}")
            continue
        store.add_to_draft(code, number, typed[number])
        waiting.pop(0)
    store.reopen_blanks(code, [number for number in typed if not typed[number]])
    return [read_response(q.type, typed.get(n, "")) for n, q in zip(numbers, questions)]


def _print(
    question_set: QuestionSet, responses: list[Response], marked: list[Marked], reveal: bool
) -> None:
    from gatequiz.formats import terminal

    lines = [sheet.title(question_set), sheet.summary(question_set), ""]
    lines.append(f"{'Q.':>4}  Type  Result  Marks  {'Your answer':13} Key")
    for number, (question, response, each) in enumerate(
        zip(question_set.questions, responses, marked), 1
    ):
        key = sheet.answer(question) if reveal or response is not None else ""
        lines.append(
            f"{number:4}  {question.type}   {feedback.outcome(each)}  "
            f"{marking.shown(each.marks):>6}  {sheet.spoken(spelled(response)):13} {key}".rstrip()
        )
        if each.mistake:
            lines.append(terminal.text(f"Likely mistake: {each.mistake.sentence}", " " * 6))
    click.echo("\n".join([*lines, "", feedback.score_line(question_set.questions, marked)]))


def _print_json(
    question_set: QuestionSet, responses: list[Response], marked: list[Marked], reveal: bool
) -> None:
    def entry(question: Question, response: Response, each: Marked) -> dict[str, str | None]:
        return {
            "outcome": each.outcome,
            "marks": str(each.marks),
            "response": spelled(response) or None,
            "key": question.key if reveal or response is not None else None,
            "mistake": each.mistake.tag if each.mistake else None,
            "sentence": each.mistake.sentence if each.mistake else None,
        }

    common.echo_json(
        {
            "code": question_set.code,
            "score": str(marking.score(marked)),
            "maximum": str(question_set.marks),
            "questions": list(map(entry, question_set.questions, responses, marked)),
        }
    )


def _advise(
    name: str, marked: list[Marked], reveal: bool, recorded: history.Recorded | None
) -> None:
    outcomes = [each.outcome for each in marked]
    if "wrong" in outcomes:
        say(f"See a worked solution: gatequiz check {name} --explain {outcomes.index('wrong') + 1}")
    if "blank" in outcomes and not reveal:
        say("The keys of blank questions stay hidden; --reveal shows them.")
    if recorded and recorded.added:
        say(f"Added {sheet.counted(recorded.added, 'answer')} to your history: gatequiz stats")
    if recorded and recorded.held_back:
        numbers = ", ".join(f"Q.{number}" for number in recorded.held_back[:10])
        say(f"Not recorded, since the key had been shown: {numbers}. --amend records them.")
