"""The page's score is the one that `check` gives."""

import json
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from gatequiz import marking

pytestmark = pytest.mark.xdist_group("browser")


def checked(run, code, answers):
    return json.loads(run("check", code, "-", "--json", "--no-record", input=answers).stdout)


def some_entry(question, dice):
    """Often right or only just wrong, and sometimes half typed."""
    if question.type != "NAT":
        ticks = sorted(dice.sample("ABCD", 1 if question.type == "MCQ" else dice.randint(1, 4)))
        return dice.choice(["", question.key, ";".join(ticks), ";".join(ticks)])
    span = dice.choice([question.key] * 4 + [mistake.answer for mistake in question.mistakes])
    end = Decimal(dice.choice(span.split(" to ")))
    step = Decimal(1).scaleb(len(str(int(end))) - 18)  # the finest that the field has room for
    near = [f"{end + nudge:f}" for nudge in (0, 0, step, -step, Decimal("0.01"))]
    odd = [f"{int(end)}.", f"{end:f}".replace("0.", ".", abs(end) < 1), "-0", "007"]
    return dice.choice(near * 2 + odd + ["", "-", ".", "-."])


def test_a_whole_mock_by_keyboard_with_a_reload_midway(visit, mock, run):
    page = visit(mock)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for number, question in enumerate(mock.questions, 1):
        assert page.inner_text("#number") == f"Question {number} of 25"
        right = question.key.partition(" to ")[0].replace(";", "")
        page.keyboard.type(right if number > 1 else "")
        if number == 12:
            page.clock.fast_forward("10:00")
            page.reload()
            assert page.inner_text("#clock") == "Time left 58:00"
        page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text("#score") == "37"
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.suggested_filename == f"answers-{mock.code}.txt"
    assert checked(run, mock.code, Path(saving.value.path()).read_bytes())["score"] == "37"


def test_the_page_and_check_agree_on_hundreds_of_sheets(visit, mock, run):
    dice = random.Random(1)
    sheets = [[some_entry(question, dice) for question in mock.questions] for _ in range(300)]
    results = visit(mock).evaluate(
        """sheets => sheets.map(entries => {
            state.entries = entries;
            drawResult();
            const marked = QUESTIONS.map((question, at) => mark(question, entries[at]));
            return [$("answers").value, $("score").textContent, marked];
        })""",
        sheets,
    )
    for answers, score, marked in results:
        expected = checked(run, mock.code, answers)
        assert score == marking.shown(Fraction(expected["score"]))
        for question, ours, theirs in zip(mock.questions, marked, expected["questions"]):
            named = question.mistakes[ours["mistake"]].sentence if ours["mistake"] >= 0 else None
            assert (ours["outcome"], named) == (theirs["outcome"], theirs["sentence"])
            assert Fraction(ours["thirds"], 3) == Fraction(theirs["marks"])
