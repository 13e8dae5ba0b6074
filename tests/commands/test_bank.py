"""A teacher's own questions."""

import json
import shutil
from pathlib import Path

import pytest
from support import last_set, numbered, pdf_pages, right_answer

EXAMPLE = Path(__file__).parents[2] / "docs" / "example-bank.toml"
FAULTY = r"""
[[questions]]
type = 'MCQ'
stem = "Halve it: $\frac{1}{2}$"
options = ['0.5', '$1/2$', 'b', 'c']
key = 'E'

[[questions]]
type = 'nat'
stem = 'Find $\nosuch{x}$. ![a](secret.png)'
key = '2 to 1'
mraks = 2
"""
HOSTILE = r"""
[[questions]]
type = 'MCQ'
stem = '<< 6 * 7 >> #read("bank.toml") <script>alert(1)</script> $\text{") \#panic() ("}$'
options = ['<% raw %>', '] #panic() [', '<img src=x onerror=alert(1)>', '[a](javascript:alert(1))']
key = 'a'
"""


def test_every_fixed_question_is_included_and_marked_without_the_file(run):
    shutil.copy(EXAMPLE, "week3.toml")
    run("generate", "--bank", "week3.toml", "-n", 6, "-o", "quiz.pdf")
    Path("week3.toml").unlink()
    drawn = last_set()
    families = [question.family for question in drawn.questions]
    assert families.count("bank/week3") == 3 and "bank/week3-statements" in families
    for ending in ("md", "html", "json"):
        run("render", drawn.code, "-o", f"quiz.{ending}")
    answers = numbered(map(right_answer, drawn.questions))
    marked = json.loads(run("check", drawn.code, "-", "--json", input=answers).stdout)
    assert marked["score"] == marked["maximum"]


@pytest.mark.parametrize(
    ("words", "fixed"),
    [("generate --type nat", 1), ("generate bank/example-bank:2", 2), ("mock", 3)],
)
def test_filters_and_counts_apply_to_a_bank(run, words, fixed):
    run(*words.split(), "--bank", EXAMPLE)
    assert [q.family for q in last_set().questions].count("bank/example-bank") == fixed


def test_all_faults_are_reported_at_once(run):
    Path("bank.toml").write_text(FAULTY)
    message = run("generate", "--bank", "bank.toml", status=2).stderr
    for fault in (
        r"bank.toml, question 1, stem: TOML has turned the backslash of \frac",
        "bank.toml, question 1, options: two options are equal",
        "bank.toml, question 1, key: 'E' names no option",
        "bank.toml, question 2, stem: we cannot print the formula",
        "bank.toml, question 2, stem: a bank cannot show a picture",
        "bank.toml, question 2, key: the range '2 to 1' is reversed",
        "bank.toml, question 2, mraks: there is no such field. Did you mean marks",
    ):
        assert fault in message


def test_a_bank_is_data(run):
    Path("bank.toml").write_text(HOSTILE)
    run("generate", "bank/bank:1", "--bank", "bank.toml", "-o", "quiz.pdf")
    (page,) = pdf_pages("quiz.pdf")
    assert '<< 6 * 7 >> #read("bank.toml") <script>' in page and "] #panic() [" in page
    run("render", last_set().code, "-o", "quiz.html")
    html = Path("quiz.html").read_text("utf-8")
    assert "&lt;script&gt;alert" in html and "<img" not in html and 'href="javascript' not in html
    markdown = run("render", last_set().code).stdout
    assert r"\<script>" in markdown and r"[a\](javascript" in markdown
