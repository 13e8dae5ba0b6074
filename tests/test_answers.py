"""Answers as people type and save them, and GATE's marking rules."""

from fractions import Fraction
from pathlib import Path

import pytest
from support import question

from gatequiz import files, marking, record
from gatequiz.answers.response import read_response
from gatequiz.answers.sheet import read_answers
from gatequiz.errors import BadInput

SET = record.new_set(
    "Four",
    [
        question("MCQ"),
        question("NAT", "-3 to -3"),
        question("MSQ", "A;C"),
        question("NAT", "0.5 to 0.5"),
    ],
    "gatequiz",
)
RIGHT = ["B", -3, "A;C", Fraction(1, 2)]
NATS = record.new_set("Two", [question("NAT", "5 to 5")] * 2, "gatequiz")


@pytest.mark.parametrize(
    ("kind", "spellings", "meaning"),
    [
        ("MCQ", ["b", "(B)", "B)", "B.", " [b] ", "option B", "Ｂ", '"B"'], "B"),
        ("MSQ", ["A;C", "a, c", "CA", "A C", "(A) and (C)", "a&c", "A;C;"], "A;C"),
        ("NAT", ["−3", "- 3", "-3.00", "-6/2", "–3", "6/-2", "(-3)", "-3.", "-३"], -3),
        ("NAT", [".5", "+0.50", "1/2", "1 / 2", "½", "5e-1"], Fraction(1, 2)),
        ("NAT", ["0", "-0", "0.00"], 0),
        ("NAT", ["", "-", "skip", "SKIP", "—", "n/a"], None),
        ("MCQ", ["", "-", "skip"], None),
    ],
)
def test_spellings(kind, spellings, meaning):
    assert [read_response(kind, typed) for typed in spellings] == [meaning] * len(spellings)


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        ("NAT", "1,5", "comma"),
        ("NAT", "1/0", "divides by zero"),
        ("NAT", "nan", "not a number"),
        ("NAT", "2**99", "not a number"),
        ("NAT", "1e999999", "not a number"),
        ("NAT", "1 2", "not a number"),
        ("NAT", "02-Jan", "date"),
        ("NAT", "B", "needs a number"),
        ("MCQ", "E", "names no option"),
        ("MCQ", "A;B", "one answer"),
        ("MCQ", "2", "names no option"),
        ("MSQ", "A;E", "names no option"),
    ],
)
def test_unreadable_answers_name_their_cause(kind, typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_response(kind, typed)


@pytest.mark.parametrize(
    "line", ["{n} {a}", "{n}. {a}", "Q{n}: {a}", "{n},{a}", "{n}\t{a}", "{n}) {a}", "({n}) {a}",
             "Q.{n} {a}", "question {n} = {a}", '"{n}","{a}"', "{n};{a};;", "{n} - {a}",
             "| {n} | {a} |", "{n}-{a}", "q{n}.{a}", "{n} -> {a}", "  {n}:{a}  "]
)  # fmt: skip
def test_ways_to_number_a_line(line):
    text = "\n".join(line.format(n=n, a=a) for n, a in enumerate(["B", "-3", "A C", "0.5"], 1))
    assert read_answers(text, SET, "answers.txt") == RIGHT


@pytest.mark.parametrize(
    "text",
    [
        "4 .5\n3 ca\n\n\n2 -3\n1 b",
        "My answers, week 1\n\n1 B\n2 -3\n3 A;C\n4 1/2\n",
        "5 January 2027\n1 B\n2 -3\n3 A;C\n4 1/2\n",
        "Question,Answer\n1,B\n2,-3\n3,A,C\n4,0.5\n,\n",
        "| Q | Answer |\n|---|---|\n| 1 | B |\n| 2 | -3 |\n| 3 | A, C |\n| 4 | 0.5 |",
        'Answer,Question,Note\nB,1,sure\n-3,2\n\n"A,C",3,\n0.5,4,a guess\n,,',
        "# Week 1\n```\n1 B\n2 -3\n3 A;C\n4 1/2\n```",
        "B\n-3\nA;C\n0.5\n",
        "Answers\nB\n-3\nA;C\n0.5\n\n",
        f"gatequiz answers\nSet: {SET.code.lower()}\nName: 17\n1 B\n2 -3\n3 A;C\n4 0.5",
    ],
)
def test_ways_to_lay_out_a_file(text):
    assert read_answers(text, SET, "answers.txt") == RIGHT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_ways_to_save_a_file(encoding):
    path = Path("answers.txt")
    data = "Révision\r\n1 B\r\n2 –3\r\n3 A;C\r\n4 0.5\r\n".encode(encoding)
    path.write_bytes(data)
    assert read_answers(files.read_text(path, 1), SET, "answers.txt") == RIGHT


def test_missing_lines_are_not_attempted():
    assert read_answers("2 0\n3\n4 -", SET, "answers.txt") == [None, 0, None, None]


def test_the_other_lines_settle_a_dash():
    assert read_answers("1 B\n2 -3", SET, "a")[1] == -3
    assert read_answers("1 -B\n2 -3", SET, "a")[1] == 3
    assert read_answers("1-B\n2-3", SET, "a")[1] == 3


@pytest.mark.parametrize(
    ("text", "question_set", "message"),
    [
        ("1.5\n2.5", NATS, "two ways"),
        ("1.5", NATS, "two ways"),
        ("1 B\n1 C", SET, r"line 2 \(question 1\): this question is answered twice"),
        ("1 B\n9 C", SET, "line 2.*questions 1 to 4"),
        ("1 E\n2 1/0", SET, r"(?s)line 1.*names no option.*line 2.*divides by zero"),
        ("1 dunno\n2 4", SET, "line 1.*'dunno'"),
        ("1 B\n2 1,5", SET, "line 2.*comma"),
        ("B\n-3\nA", SET, "3 answers with no question numbers"),
        ("1 B\nC", SET, "line 2.*no question number"),
        ("Q,Answer\n#REF!,B\n2,1", SET, "line 2.*no question number"),
        ("Q,Answer,Note\n3,A,C,sure", SET, "Line 2 has more cells"),
        ("\n\n", SET, "no answers"),
        ("Set: 7KQ2-M9XD\n1 B", SET, "answers to set 7KQ2-M9XD"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_cause(text, question_set, message):
    with pytest.raises(BadInput, match=message):
        read_answers(text, question_set, "answers.txt")


@pytest.mark.parametrize(
    ("kind", "key", "marks", "typed", "earned"),
    [
        ("MCQ", "B", 1, "B", "1"),
        ("MCQ", "B", 1, "A", "-1/3"),
        ("MCQ", "B", 2, "A", "-2/3"),
        ("MCQ", "B", 2, "", "0"),
        ("MSQ", "A;C", 2, "CA", "2"),
        ("MSQ", "A;C", 2, "A", "0"),
        ("MSQ", "A;C", 2, "ABC", "0"),
        ("NAT", "0.99 to 1.01", 1, "0.99", "1"),
        ("NAT", "0.99 to 1.01", 1, "1.01", "1"),
        ("NAT", "0.99 to 1.01", 1, "1.011", "0"),
        ("NAT", "0 to 0", 2, "-0", "2"),
    ],
)
def test_marks_follow_the_exam(kind, key, marks, typed, earned):
    marked = marking.mark(question(kind, key, marks), read_response(kind, typed))
    assert marked.marks == Fraction(earned)
