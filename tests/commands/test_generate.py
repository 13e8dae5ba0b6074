"""`list`, `generate`, `mock`, `render` and `sets`."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import command, last_set

from gatequiz import catalog, store
from gatequiz.cli import COMMANDS
from gatequiz.generation import cores


def written():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_the_default_set(run):
    result = run("generate")
    drawn = last_set()
    families = [question.family for question in drawn.questions]
    assert len(set(families)) == 10 and {"perceptron/update", "perceptron/xor"} <= set(families)
    assert {question.type for question in drawn.questions} == {"MCQ", "MSQ", "NAT"}
    marks = [question.marks for question in drawn.questions]
    assert marks == sorted(marks)
    seed = shlex.split(drawn.command)[-1]
    assert len(seed) >= 16 and seed in result.stderr and seed not in result.stdout
    assert f"gatequiz check {drawn.code}" in result.stderr
    assert "Answer:" not in result.stdout and "Solution" not in result.stdout
    assert drawn.code in run("sets").stdout


@pytest.mark.parametrize("ending", [".pdf", ".md", ".html", ".json"])
def test_a_seed_gives_the_same_bytes_and_render_repeats_them(run, ending):
    run("generate", "all", "--seed", "same", "-o", f"one{ending}")
    other = os.environ | {"PYTHONHASHSEED": "7", "GATEQUIZ_HOME": "elsewhere"}
    assert not command(
        "generate", "all", "--seed", "same", "-o", f"two{ending}", env=other
    ).returncode
    run("render", last_set().code.lower().replace("-", ""), "-o", f"three{ending}")
    assert len({Path(name + ending).read_bytes() for name in ("one", "two", "three")}) == 1


def test_the_number_of_cores_changes_no_question(run, monkeypatch):
    words = ["generate", "perceptron/gates", "pca", "-n", 30, "--versions", 3, "--seed", 1]
    for count in (1, 3):
        monkeypatch.setattr(cores, "available", lambda items, count=count: count)
        run(*words, "-o", "quiz.json")
    assert len(store.saved()) == 1


def test_the_printed_command_rebuilds_the_set(run):
    run("generate", "svm:2", "tree", "--type", "nat", "--title", "Monday's test", "--rule", "mixed")
    first = last_set()
    assert first.code in run(*shlex.split(first.command)[1:]).stderr


def test_markdown_keeps_the_solutions_and_their_figures_apart(run):
    run("generate", "perceptron", "-n", 20, "--seed", "secret-seed", "-o", "week1.md")
    sheet, solutions = (Path(f"week1{end}.md").read_text("utf-8") for end in ("", "-solutions"))
    assert "secret-seed" in solutions and "secret-seed" not in sheet and "Answer:" not in sheet
    links = [set(re.findall(r"\]\((\S+\.svg)\)", text)) for text in (sheet, solutions)]
    assert all(links) and all(Path(link).is_file() for link in links[0] | links[1])
    assert len({Path(link).parent for link in links[0] | links[1]}) == 2


def test_the_json_set_has_the_documented_fields(run):
    run("generate", "perceptron/update", "--type", "mcq", "-n", 1, "-o", "set.json")
    data = json.loads(Path("set.json").read_bytes())
    (first,) = data["questions"]
    assert data["format"] == 1 and re.fullmatch(r"\w{4}-\w{4}", data["code"])
    assert first.keys() >= {"family", "type", "marks", "asks", "stem", "key", "solution"}
    assert first["given"]["rule"] == "error" and isinstance(first["given"]["b"], str)
    assert [option.keys() for option in first["options"]] == [{"text"}] * 4


def test_a_large_set_has_the_exams_mix(run):
    run("generate", "all", "-n", 600, "--seed", "mix", "-o", "all.json")
    questions = last_set().questions
    types = Counter(question.type for question in questions)
    for kind, share in {"MCQ": 0.45, "MSQ": 0.27, "NAT": 0.28}.items():
        assert types[kind] / 600 == pytest.approx(share, abs=0.05)
    topics = Counter(question.topic for question in questions)
    assert max(topics.values()) <= 1.2 * 600 / len(catalog.topics())
    assert {question.family for question in questions} == set(catalog.families())
    assert 0.4 < sum(question.marks == 2 for question in questions) / 600 < 0.65
    assert len({(q.stem, frozenset(q.options)) for q in questions}) == 600


@pytest.mark.parametrize("seed", range(4))
def test_a_mock_has_the_exams_shape(run, seed):
    run("mock", "--seed", seed, "--title", "Sunday")
    mock = last_set()
    assert [question.marks for question in mock.questions] == [1] * 12 + [2] * 13
    assert Counter(question.type for question in mock.questions) == {"MCQ": 11, "MSQ": 7, "NAT": 7}
    assert len({question.family for question in mock.questions}) == 25
    assert {question.topic for question in mock.questions} == set(catalog.topics())
    assert (mock.title, mock.minutes) == ("Sunday", 68)


def test_counts_are_kept(run):
    run("generate", "perceptron/update:6", "perceptron/xor:4")
    families = Counter(question.family for question in last_set().questions)
    assert families == {"perceptron/update": 6, "perceptron/xor": 4}


def test_small_counts_still_spread_over_the_types(run):
    run("generate", *(f"{family}:1" for family in catalog.find("perceptron")), "--seed", 1)
    types = Counter(question.type for question in last_set().questions)
    assert min(types[kind] for kind in ("MCQ", "MSQ", "NAT")) >= 4


def test_avoid_leaves_out_earlier_statements_and_says_when_they_run_out(run):
    run("generate", "pca/concepts:4", "--seed", 1)
    first = last_set()
    run("generate", "pca/concepts:2", "--seed", 1, "--avoid", first.code)
    old, new = ({o.text for q in s.questions for o in q.options} for s in (first, last_set()))
    assert old.isdisjoint(new)
    run("generate", "pca/concepts:40", "--seed", 1)
    avoid = ["--avoid", last_set().code]
    assert "run out" in run("generate", "pca/concepts:2", *avoid, status=2).stderr
    assert "pca/concepts has run out" in run("generate", "pca", *avoid).stderr
    assert len(last_set().questions) == 10


def test_when_every_family_runs_out_the_message_says_how_many_there_were(run):
    words = ["generate", "pca/concepts", "--type", "mcq", "--difficulty", "easy", "--seed", 1]
    found = re.search(r"only (\d+) different", run(*words, "-n", 2000, status=2).stderr)[1]
    run(*words, "-n", found)
    assert len({frozenset(question.options) for question in last_set().questions}) > 100


def test_numbers_fill_a_set_before_a_statement_repeats(run):
    run("generate", "pca/concepts", "pca/variance", "-n", 40)
    pooled = [q for q in last_set().questions if q.family == "pca/concepts"]
    assert len({option.text for q in pooled for option in q.options}) == 4 * len(pooled) >= 20


def test_list(run):
    rows = json.loads(run("list", "--json").stdout)
    assert len(rows) >= 60 and sum(row["id"].startswith("perceptron/") for row in rows) >= 18
    assert next(r for r in rows if r["id"] == "perceptron/update")["types"] == ["MCQ", "NAT"]
    listing = run("list").stdout
    assert all(row["id"] in listing for row in rows)
    assert max(map(len, listing.splitlines())) <= 80
    assert "perceptron" not in run("list", "SVM").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("generate perceptron/updat", "Did you mean perceptron/update"),
        ("generate xor", "Did you mean perceptron/xor"),
        ("generate -o sheet.docx", "Use one of .pdf"),
        ("generate perceptron/xor --type nat", "Nothing in perceptron/xor satisfies --type nat"),
        ("generate -o missing/sheet.pdf", "does not exist"),
        ("generate -n 10001", "10000"),
        ("generate -n 2001 -o big.pdf", "up to 2,000"),
        ("generate -n 20 --versions 101 -o big.pdf", "up to 2,000"),
        ("generate --versions 201 -o big.md", "200"),
        ("generate --versions 2", "need -o"),
        ("generate perceptron/update:x", "whole number"),
        ("generate perceptron/update:6 -n 5", "add up to 6"),
        ("generate --solutions none -o set.json", "holds the keys"),
        ("generate --weak", "Begin with"),
        ("generate --title \U0010fffd -o boxes.pdf", "No font"),
        ("render 7KQ2-M9XD", "No saved set"),
        ("check missing.json", "Cannot read missing.json"),
        ("list percepton", "Did you mean perceptron"),
    ],
)
def test_bad_input_writes_nothing(run, words, message):
    assert message in run(*words.split(), status=2).stderr
    assert not written() and not store.saved()


def test_a_read_only_folder_is_refused(run, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anywhere
    assert "read-only" in run("generate", "-o", "sheet.md", status=2).stderr


def test_a_file_held_open_gets_a_message_and_leaves_no_scraps(run, monkeypatch):
    def refuse(self, target):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "replace", refuse)
    assert "close it" in run("generate", "-o", "sheet.json", status=2).stderr
    assert not written()


def test_a_file_is_replaced_only_by_force(run):
    Path("week1-solutions.pdf").write_text("mine")
    assert "--force" in run("generate", "-o", "week1.pdf", status=2).stderr
    assert written() == {Path("week1-solutions.pdf"): b"mine"}
    run("generate", "-o", "week1.pdf", "--seed", 1, "--force")
    run("generate", "-o", "week1.pdf", "--seed", 1)
    assert all(data.startswith(b"%PDF") for data in written().values())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b'"format": 1', b'"format": 2', "newer"), (b'"key": "', b'"key": "x', "damaged"),
     (b'"stem": "', b'"stem": "x', "edited"), (b"{", b"", "damaged")],
)  # fmt: skip
def test_a_damaged_or_newer_set_file(run, old, new, message):
    run("generate", "-n", 1, "-o", "set.json")
    Path("set.json").write_bytes(Path("set.json").read_bytes().replace(old, new))
    assert message in run("render", "set.json", status=2).stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples(run, name):
    assert f"  gatequiz {name}" in run(name, "--help").stdout.partition("Example")[2]


def test_output_survives_a_cp1252_locale():
    done = command("solve", *["perceptron/update", "w=1,0", "b=-3", "x=2,1", "y=1", "eta=1"],
                   env=os.environ | {"PYTHONIOENCODING": "cp1252"})  # fmt: skip
    assert done.returncode == 0 and "η" in done.stdout.decode()


def test_a_closed_pipe_ends_quietly():
    line = [sys.executable, "-m", "gatequiz", "generate", "perceptron/update", "-n", "300"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def imported_by(*words):
    done = command(*words, input=b"1 -\n", env=os.environ | {"PYTHONVERBOSE": "1"})
    assert done.returncode == 0
    return set(re.findall(r"^import '([\w.]+)'", done.stderr.decode(), re.MULTILINE))


def test_a_command_loads_only_what_it_uses():
    loaded = imported_by("generate", "perceptron/update", "-o", "set.json")
    modules = {
        "gatequiz.families." + re.sub("-", "_", f).replace("/", ".") for f in catalog.families()
    }
    assert loaded & modules == {"gatequiz.families.perceptron.update"}
    assert "sympy" in loaded and "typst" not in loaded
    for words in ("--help", "list", "sets", "check set.json -", "render set.json", "stats"):
        assert "sympy" not in imported_by(*words.split())
