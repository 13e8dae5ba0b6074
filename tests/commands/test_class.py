"""A teacher's week: versions, a response sheet saved in many ways, and marks."""

import csv
import io
import json
import re
from datetime import datetime
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from support import numbered, pdf_pages, question, right_answer, saved_set, wrong_answer

from gatequiz import store
from gatequiz.dice import Dice
from gatequiz.study import history

STUDENTS = [("007", "छात्र एक"), ("008", "=1+1"), ("009", "Élève, trois"), ("010", "Four")]
SIZE = 8


@pytest.fixture
def versions(run):
    run(
        "generate",
        "perceptron",
        "pca",
        "-n",
        SIZE,
        "--seed",
        "week",
        "--versions",
        3,
        "-o",
        "quiz.md",
    )
    (batch,) = store.saved()
    return store.load_all(batch.code)


@pytest.fixture
def scripts(run, versions):
    """Each student's roll number, name, version and answers, and what `check` makes of them."""
    dice, found = Dice("class"), []
    for (roll, name), version in zip(STUDENTS, versions * 2):
        answers = [dice.choice((right_answer(q), wrong_answer(q), "")) for q in version.questions]
        checked = run("check", version.code, "-", "--json", "--no-record", input=numbered(answers))
        marked = json.loads(checked.stdout)
        marks = [marked["score"], *(each["marks"] for each in marked["questions"])]
        found.append((roll, name, version, answers, [f"{float(Fraction(m)):.2f}" for m in marks]))
    return found


def write_csv(path, rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    Path(path).write_bytes(text.getvalue().encode(encoding, "replace"))
    return [path]


def write_xlsx(path, rows, book=None):
    book = book or openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    book.save(path)
    return [path]


def plain(scripts, column="Q{}", spell=str):
    header = ["Roll number", "Name", "Set", *(column.format(n + 1) for n in range(SIZE))]
    return [header, *([r, n, v.code, *map(spell, answers)] for r, n, v, answers, _ in scripts)]


def forms(scripts):
    rows = plain(scripts, "Question {}", lambda answer: answer.replace(";", ", "))
    return write_csv(
        "form.csv", [["Timestamp", *rows[0]], *(["2027/01/05 9:00", *r] for r in rows[1:])]
    )


def excel_in_europe(scripts):
    rows = plain(scripts, "q{}", lambda answer: answer.replace(".", ","))
    return write_csv("excel.csv", [["Week 1"], [], *rows, [""] * 5], ";", "cp1252")


def unicode_text(scripts):
    return write_csv("excel.tsv", plain(scripts, "{}"), "\t", "utf-16")


def with_numbers(scripts):
    rows = plain(scripts, spell=lambda answer: float(answer) if answer[-1:].isdigit() else answer)
    return write_xlsx("typed.xlsx", [["Week 1"], [], [cell.upper() for cell in rows[0]], *rows[1:]])


def our_own_sheet(scripts):
    path = "quiz/teacher/responses.xlsx"
    rows = [[roll, name, str(v.version), *answers] for roll, name, v, answers, _ in scripts]
    return write_xlsx(path, rows, openpyxl.load_workbook(path))


def version_numbers(scripts):
    rows = [[roll, v.version, *answers] for roll, _, v, answers, _ in scripts]
    write_csv("v.csv", [["roll no", "version", *range(1, SIZE + 1)], *rows], encoding="utf-8-sig")
    return ["v.csv", "--set", store.saved()[0].code]


def saved_by_the_page(scripts):
    Path("handed").mkdir()
    for roll, _, version, answers, _ in scripts:
        text = f"gatequiz answers\nSet: {version.code}\nName: {roll}\n{numbered(answers)}"
        Path(f"handed/{roll}.txt").write_text(text)
    return ["handed"]


def marks_in(path):
    return list(csv.reader(io.StringIO(Path(path).read_text("utf-8-sig"))))


@pytest.mark.parametrize(
    "save",
    [
        forms,
        excel_in_europe,
        unicode_text,
        with_numbers,
        our_own_sheet,
        version_numbers,
        saved_by_the_page,
    ],
)
def test_marks_equal_checks_however_the_sheet_was_saved(run, scripts, save):
    shown = run("grade", *save(scripts), "-o", "marks.csv").stdout
    header, *rows = marks_in("marks.csv")
    assert [row[0] for row in rows] == [roll for roll, _ in STUDENTS]
    assert [row[header.index("total") :] for row in rows] == [script[-1] for script in scripts]
    assert all(part in shown for part in ("median", "Hardest questions", "of 4 right", "Commonest"))
    assert not history.attempts()


def test_names_stay_text(run, scripts):
    source = forms(scripts)
    run("grade", *source, "-o", "marks.csv")
    assert [row[1] for row in marks_in("marks.csv")[1:3]] == ["छात्र एक", "'=1+1"]
    run("grade", *source, "-o", "marks.xlsx")
    roll, name, _, total, *_ = openpyxl.load_workbook("marks.xlsx").active[3]
    assert (roll.value, name.value, name.data_type, total.data_type) == ("008", "=1+1", "s", "n")


def test_a_faulty_row_is_named_and_the_others_are_graded(run):
    code = saved_set(question("NAT", "0.5 to 0.5")).code
    rows = [["good", code, 0.5], ["date", code, datetime(2027, 1, 2)], ["lost", "7KQ2-M9XD", 1]]
    rows += [["twice", code, 1], ["Twice", code, 2], ["brackets", code, "(0.5)"]]
    write_xlsx("class.xlsx", [["Name", "Set", "Q1"], *rows])
    errors = " ".join(run("grade", "class.xlsx", "-o", "marks.csv", status=2).stderr.split())
    assert re.search(
        "row 3.*column Q1.*date.*row 4.*column Set.*row 5.*twice.*row 6.*negative", errors
    )
    header, *marks = marks_in("marks.csv")
    assert [row[header.index("total")] for row in marks] == ["1.00", *[""] * 5]


def test_too_many_rows_are_refused(run):
    write_csv("big.csv", [["Name", "Q1"], *([n, "A"] for n in range(20_001))])
    assert "20,000" in run("grade", "big.csv", status=2).stderr


def test_versions_match_in_all_but_numbers_and_order(versions):
    def by_slot(version):
        return [question for _, question in sorted(zip(version.slots, version.questions))]

    for same in zip(*map(by_slot, versions)):
        assert len({(q.family, q.type, q.marks, q.difficulty) for q in same}) == 1
        assert len({(q.stem, frozenset(q.options)) for q in same}) == 3
    assert len({version.code for version in versions}) == len({v.slots for v in versions}) == 3


def test_render_rebuilds_a_batch_whole(run, versions):
    def tree(folder):
        return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*.*")}

    Path("again").mkdir()
    run("render", store.saved()[0].code, "-o", "again/quiz.md")
    assert tree("again/quiz") == tree("quiz")
    assert "3 versions of 8 questions" in run("sets").stdout


@pytest.mark.parametrize("ending", [".pdf", ".md", ".html"])
def test_the_students_folder_holds_no_key(run, ending):
    run(
        "generate",
        "perceptron/update",
        "--seed",
        "hidden-seed",
        "--versions",
        2,
        "-o",
        f"quiz{ending}",
    )
    paths = sorted(Path("quiz/students").iterdir())
    assert [path.name for path in paths] == [f"quiz-01{ending}", f"quiz-02{ending}"]
    for path in paths:
        text = " ".join(pdf_pages(path)) if ending == ".pdf" else path.read_text("utf-8")
        assert not re.search('hidden-seed|Answer: |"key"|forgot', text)


def test_each_printed_version_starts_on_a_fresh_sheet(run):
    run("generate", "perceptron/update", "-n", 2, "--versions", 3, "-o", "quiz.pdf")
    pages = pdf_pages("quiz/teacher/quiz-print.pdf")
    assert [n for n, page in enumerate(pages) if "Roll number" in page] == [0, 2, 4]
    assert "Version 2" in pages[2] and "Answers, version 2" in pages[2]


def test_every_target_is_checked_before_any_is_written(run):
    Path("quiz/teacher").mkdir(parents=True)
    Path("quiz/teacher/responses.xlsx").write_text("filled in")
    run("generate", "--versions", 2, "-o", "quiz.md", status=2)
    assert [path.name for path in Path("quiz").rglob("*.*")] == ["responses.xlsx"]
