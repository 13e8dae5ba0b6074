"""`practice` and `stats`, and that no answer is ever lost."""

import json
import re
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from datetime import date, timedelta

import pytest
from support import at_terminal, last_set, right_answer, wrong_answer

from gatequiz import catalog, database
from gatequiz.answers.response import read_response
from gatequiz.dice import Dice
from gatequiz.generation.build import Builder
from gatequiz.selection import Filters
from gatequiz.study import history, standing
from gatequiz.study.history import Attempt
from gatequiz.study.tutor import Tutor

DAY = 24 * 60 * 60
MCQS = ("practice", "perceptron/update", "--type", "mcq", "--seed", "1")


def tutor(families=None, seed="1", attempts=(), exam=None):
    families = families or catalog.families()
    return Tutor(families, Filters(), attempts, exam, Builder("mixed"), seed)


def made(family, days_ago, correct=True, hinted=False):
    at = time.time() - days_ago * DAY
    return Attempt(at, family, "", "MCQ", "easy", 1, correct, hinted, 60, None, None)


def first_question():
    filtered = Tutor(["perceptron/update"], Filters(("MCQ",)), [], None, Builder("mixed"), "1")
    return filtered.next(1)


def test_a_round_at_a_terminal():
    child = at_terminal(*MCQS, "-n", 3)
    for prompt, typed in [
        ("Answer (one letter): ", "seven"),
        ("try again", "h"),
        ("Hint: ", right_answer(first_question()).lower()),
        ("w for the worked solution", "w"),
        ("The solution to question 1", ""),
        ("Question 2 of 3", "s"),
        ("Skipped. Key: ", ""),
    ]:
        child.expect_exact(prompt)
        child.sendline(typed)
    child.expect_exact("Answer (one letter): ")
    child.sendintr()
    summary = child.read()
    assert child.wait() == 0
    assert "1 right, 0 wrong, 1 blank" in summary and f"render {last_set().code}" in summary
    assert [(a.correct, a.hinted, a.credit) for a in history.attempts()] == [(True, True, 0.5)]


def test_a_wrong_answer_shows_its_mistake_and_is_counted_once(run):
    typed, tag = wrong_answer(first_question()), first_question().mistakes[0].tag
    text = run(*MCQS, input=f"{typed}\n").stdout
    assert "Likely mistake" in text and "The solution to question 1" in text
    assert f"1 × {tag}" in text and "the exam allows 1 min 48 s" in text
    run("check", last_set().code, "-", input=f"1 {typed}")
    facts = json.loads(run("stats", "--json").stdout)
    assert (facts["attempts"], facts["lost_to_negative_marking"]) == (1, "1/3")
    assert facts["mistakes"][0]["tag"] == tag
    run(*facts["mistakes"][0]["drill"].split()[1:], "-n", 3, input="s\ns\ns\n")
    assert all(tag in {m.tag for m in q.mistakes} for q in last_set().questions)


def test_piped_rounds_reach_every_topic_in_80_plain_columns(run):
    text = run("practice", "-n", 20, "--seed", 2, input="A\n1\n" * 20).stdout + run("stats").stdout
    assert not re.search(r"[\x1b\\$]", text)
    # A command stays on one line, so that it can be copied.
    assert max(len(line) for line in text.splitlines() if "--mistake" not in line) <= 80
    assert last_set().questions[0].family == "perceptron/update"


def test_a_strong_student_meets_every_topic_and_harder_questions():
    chooser, asked = tutor(), []
    for left in range(14, 0, -1):
        asked.append(chooser.next(left))
        chooser.note(made(asked[-1].family, 0))
    assert {question.topic for question in asked} == set(catalog.topics())
    assert (
        tutor(["pca/variance"], attempts=[made("pca/variance", 0)]).next(1).difficulty == "medium"
    )


def test_due_comes_before_weak_before_new():
    attempts = [
        made("pca/variance", 30),
        made("tree/impurity", 0, False),
        made("bayes/decision", 0),
    ]
    chooser = tutor(attempts=attempts)
    families = [chooser.next(left).family for left in (10, 9, 8)]
    assert families == ["pca/variance", "tree/impurity", "perceptron/update"]


def test_the_exam_date_is_remembered_and_brings_everything_back(run):
    exam = date.today() + timedelta(10)
    known = [made("pca/variance", days) for days in (70, 60, 40, 1)]
    assert standing.due(known, None) > exam and standing.due(known, exam) <= date.today()
    run("practice", "--exam", exam, input="")
    assert json.loads(run("stats", "--json").stdout)["days_left"] == 10


def test_a_planted_misconception_is_found_and_drilled(run):
    """The student forgets the bias whenever they can, and otherwise slips one time in ten."""
    planted, dice, asked = ("perceptron/update", "forgot-bias"), Dice("student"), Counter()
    families = catalog.find("perceptron")
    for number in range(3):
        chooser = tutor(families, f"round {number}", history.attempts())
        for left in range(10, 0, -1):
            question = chooser.next(left)
            own = [m for m in question.mistakes if (question.family, m.tag) == planted]
            slip = wrong_answer(question) if dice.random() < 0.1 else right_answer(question)
            typed = own[0].answer.partition(" to ")[0] if own else slip
            response = read_response(question.type, typed)
            attempt = history.attempt(question, response)
            history.add(str(number), left, response, attempt)
            chooser.note(attempt)
            asked[question.family] += 1
    first = json.loads(run("stats", "--json").stdout)["mistakes"][0]
    assert (first["family"], first["tag"]) == planted
    assert asked[planted[0]] >= 2 * 30 / len(families)


def test_weak_draws_from_the_weakest_families(run):
    for attempt in (made("pca/variance", 1, False), made("tree/impurity", 1)):
        history.add("old", 1, "A", attempt)
    run("generate", "--weak")
    assert {question.family for question in last_set().questions} == {"pca/variance"}


def test_stats_with_no_history_says_how_to_begin(run):
    assert "gatequiz practice" in run("stats").stdout
    assert json.loads(run("stats", "--json").stdout)["attempts"] == 0


@pytest.mark.parametrize("answered", [1, 4])
def test_a_kill_loses_no_answered_question(answered):
    child = at_terminal(*MCQS)
    child.send("A\n\n" * 10)
    for _ in range(answered):
        child.expect_exact("Key: ")
    child.kill(signal.SIGKILL)
    shown = answered + child.read().count("Key: ")
    assert shown <= len(history.attempts()) <= shown + 1


def test_two_terminals_both_record():
    children = [at_terminal(*MCQS, "-n", 5) for _ in range(2)]
    for _ in range(5):
        for child in children:
            child.send("A\n\n")
        for child in children:
            child.expect_exact("Key: ")
    assert all("Summary" in child.read() for child in children)
    assert len(history.attempts()) == 10


def test_a_family_that_is_gone_breaks_nothing(run):
    gone = made("retired/family", 3, False)._replace(tag="old-slip", sentence="An old slip.")
    history.add("old", 1, "A", gone)
    assert "An old slip." in run("stats").stdout
    assert "Question 1" in run("practice", input="").stdout


@pytest.mark.parametrize("words", [["stats"], ["practice"]])
@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_a_damaged_or_newer_history_is_left_untouched(run, words, fault):
    history.add("old", 1, "A", made("pca/variance", 1))
    path = database.home() / "history.sqlite3"
    if fault == "newer":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version = 99")
    else:
        path.write_bytes(path.read_bytes()[:5000])
    before = path.read_bytes()
    assert fault in run(*words, input="A\n", status=2).stderr
    assert path.read_bytes() == before
