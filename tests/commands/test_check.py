import json
from pathlib import Path

import pytest
from support import at_terminal, last_set, numbered, question, right_answer, saved_set

from gatequiz.study import history


@pytest.fixture
def code():
    return saved_set(
        question("MCQ", "B", mistakes=[("forgot-bias", "C")], solution=r"So $\frac{a+b}{2}$."),
        question("MSQ", "A;C", 2),
        question("NAT", "0.12 to 0.13", 2, mistakes=[("natural-log", "0.08 to 0.09")]),
        question("NAT", "7351 to 7351"),
    ).code


def test_the_keys_of_a_drawn_set_earn_full_marks(run):
    run("generate", "all", "-n", 65, "-o", "set.json")
    Path("answers.txt").write_text(numbered(map(right_answer, last_set().questions)))
    marked = json.loads(run("check", "set.json", "answers.txt", "--json").stdout)
    assert marked["score"] == marked["maximum"] == str(last_set().marks)


def test_outcomes_marks_and_mistakes(run, code):
    marked = json.loads(run("check", code, "-", "--json", input="1 c\n2 ca\n3 .086").stdout)
    assert (marked["score"], marked["maximum"]) == ("5/3", "6")
    assert [(q["outcome"], q["marks"], q["mistake"]) for q in marked["questions"]] == [
        ("wrong", "-1/3", "forgot-bias"),
        ("correct", "2", None),
        ("wrong", "0", "natural-log"),
        ("blank", "0", None),
    ]
    text = run("check", code, "-", input="1 c\n2 ca\n3 .086").stdout
    assert "Why forgot-bias." in text and "Score: 1.67 of 6" in text


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_the_key_of_a_blank_stays_hidden(run, code, options):
    assert "7351" not in run("check", code, "-", *options, input="1 B").output
    assert "7351" in run("check", code, "-", "--reveal", *options, input="1 B").output


def test_a_solution_is_shown_in_readable_mathematics(run, code):
    assert "So (a + b)/2." in run("check", code, "--explain", 1).stdout


def test_an_unreadable_line_marks_nothing(run, code):
    result = run("check", code, "-", input="1 B\n3 1/0", status=2)
    assert "line 2" in result.stderr and not result.stdout and not history.attempts()


def test_too_much_input_is_refused(run, code):
    assert "1 MB" in run("check", code, "-", input="1 B\n" * 300_000, status=2).stderr


def test_each_answer_counts_once(run, code):
    def outcomes(answers, *options):
        run("check", code, "-", *options, input=answers)
        return sorted((attempt.type, attempt.correct) for attempt in history.attempts())

    assert outcomes("1 C", "--no-record") == []
    assert outcomes("1 C") == outcomes("1 c") == [("MCQ", False)]
    assert outcomes("1 B\n2 AC") == [("MCQ", False), ("MSQ", True)]
    assert outcomes("1 B", "--amend", "--reveal") == [("MCQ", True), ("MSQ", True)]
    assert outcomes("4 7351") == [("MCQ", True), ("MSQ", True)]


def reply(child, prompt, typed):
    child.expect_exact(prompt)
    child.sendline(typed)


def test_the_prompt_asks_again_goes_back_and_resumes(code):
    child = at_terminal("check", code)
    reply(child, "Q.1 ", "E")
    child.expect_exact("names no option")
    reply(child, "Q.1 ", "a")
    reply(child, "Q.2 ", "back")
    reply(child, "[A]", "b")
    reply(child, "Q.2 ", "c a")
    child.expect_exact("Q.3 ")
    child.sendintr()
    assert "Traceback" not in child.read()

    child = at_terminal("check", code)
    child.expect_exact("2 typed earlier")
    reply(child, "Q.3 ", "1/8")
    reply(child, "Q.4 ", "")
    assert "Score: 5 of 6" in child.read()
    assert child.wait() == 0
