"""Whatever is typed or saved gives a result or a clear message, and never a traceback."""

import io
import json
import shlex
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import question

from gatequiz import catalog, export, files, record
from gatequiz.answers.response import read_response, spelled
from gatequiz.answers.sheet import read_answers
from gatequiz.dice import Dice
from gatequiz.errors import BadInput
from gatequiz.formats import terminal
from gatequiz.generation.solve import solve
from gatequiz.teaching import bank_text, grading, responses
from gatequiz.teaching.bank import read_banks

QUESTIONS = [question("MCQ"), question("MSQ", "A;C"), question("NAT", "1 to 2")]
SET = record.new_set("Three", QUESTIONS, "gatequiz")
BANK = (Path(__file__).parents[1] / "docs" / "example-bank.toml").read_bytes()
sharing_a_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=25).map(
        "".join
    )


def damaged(data, *pieces):
    """The bytes with a few stretches replaced."""

    def apply(edits):
        edited = data
        for start, length, new in edits:
            edited = edited[:start] + new + edited[start + length :]
        return edited

    new = st.sampled_from([b"", *pieces]) | st.binary(max_size=2)
    edit = st.tuples(st.integers(0, len(data)), st.integers(0, 8), new)
    return st.lists(edit, min_size=1, max_size=3).map(apply)


@settings(max_examples=300)
@given(made_of(*"123 .,;:-/()QABCe\n\n\t", "1 ", "\n2 ", "\n3 ", "skip", "Set: "))
def test_answers(text):
    with suppress(BadInput):
        assert len(read_answers(text, SET, "answers.txt")) == 3


@sharing_a_folder
@given(st.binary(max_size=20) | st.binary(max_size=5).map(b"\xff\xfe".__add__))
def test_bytes(data):
    Path("any.txt").write_bytes(data)
    with suppress(BadInput):
        assert len(read_answers(files.read_text(Path("any.txt"), 1), SET, "any.txt")) == 3


@given(st.fractions(-(10**15), 10**15, max_denominator=10**15))
def test_a_number_is_read_back_exactly(number):
    assert read_response("NAT", spelled(number)) == number


LATEX = r"""
\frac \sqrt \hat \left( \right) \text \begin{pmatrix} \end{pmatrix} \quad \sum \mathbf
{ } {} {1} ^ _ & \\ \# x 1 ( ) | \, ' $ ** - > `
"""


@settings(max_examples=150)
@given(made_of(*LATEX.split(), " ", "\n"))
def test_text_that_a_bank_accepts_prints_in_every_format(latex):
    for text in (f"a ${latex}$ b", latex):
        if not list(bank_text.faults(text, text)):
            made = record.new_set("Any", [question(stem=text)], "gatequiz")
            assert terminal.document(made, "both")
            for ending in (".md", ".html", ".pdf"):
                with suppress(BadInput):  # a character that no font has
                    assert export.set_files(made, Path("any" + ending), "none")


@sharing_a_folder
@given(damaged(BANK, b"'", b"\n", b"$", b"[]", b"{}", b"= 1\n", b"inf", b"\\", b"[[questions]]\n"))
def test_banks(data):
    Path("bank.toml").write_bytes(data)
    with suppress(BadInput):
        assert read_banks([Path("bank.toml")])


@given(damaged(record.encode(SET), b'"', b"null", b"[]", b"9" * 30, b"\\ud800"))
def test_set_files(data):
    with suppress(BadInput):
        assert record.decode(data, "set.json") == SET


def workbook():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Q1", "Q2", "Q3"], ["a", "B", "A,C", 1.5]):
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


SHEET = b'Name,Version,Q1,Q2,Q3\r\na,1,B,"A, C",1.5\r\nb,,C,A,2\r\n'


@sharing_a_folder
@given(
    st.tuples(st.just("class.csv"), damaged(SHEET, b",", b'"', b"\n", b";", b"\0", b"Q0", b"Set"))
    | st.tuples(st.just("class.xlsx"), damaged(workbook()))
)
def test_response_sheets(file):
    path, data = Path(file[0]), file[1]
    path.write_bytes(data)
    with suppress(BadInput):
        scripts, _ = responses.scripts(path)
        assert len(grading.marks_table(grading.grade(scripts, [SET]))) == len(scripts) + 1


VALUES = ["0", "1", "-1", "2", "1/3", "999999999999", "0,0", "1,1", "0,0;0,0", "1;2", "x", "no", ""]


def varied(pairs, names, dice):
    """The example's values with one replaced, or with one number in it changed."""
    values = dict(pair.split("=") for pair in pairs)
    name = dice.choice(names)
    old = values.get(name, "")
    digits = [n for n, character in enumerate(old) if character.isdigit()]
    values[name] = dice.choice(VALUES)
    if digits and dice.random() < 0.5:
        at = dice.choice(digits)
        values[name] = old[:at] + dice.choice(("0", "1", "7", "0.5", "1000000")) + old[at + 1 :]
    return [f"{name}={value}" for name, value in values.items()]


@pytest.mark.parametrize("family", [f for f in catalog.families() if catalog.card(f).example])
def test_solve_values(family):
    card, dice = catalog.card(family), Dice(family)
    outcomes = []
    for _ in range(30):
        pairs = varied(shlex.split(card.example), list(card.given), dice)
        pairs += [f"ask={dice.choice(list(card.asks))}"] * ("ask=" not in " ".join(pairs))
        try:
            solved = solve(family, pairs)
            outcomes.append(terminal.worked(solved))
            assert not {"nan", "zoo", "oo"} & set(json.dumps(solved.results).split('"')), pairs
        except BadInput as error:
            outcomes.append(str(error))
    assert all(outcomes)
