"""What each release stored still opens, and marks the same. The files are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest
from support import last_set

from gatequiz import database, store
from gatequiz.study import history


@pytest.fixture(params=sorted((Path(__file__).parent / "releases").iterdir()), ids=lambda p: p.name)
def release(request):
    shutil.copytree(request.param / "home", database.home())
    return request.param


def test_a_set_marks_the_same_from_its_file_and_from_the_store(run, release):
    expected = json.loads((release / "marked.json").read_bytes())
    for name in (release / "set.json", expected["code"]):
        marked = json.loads(run("check", name, release / "answers.txt", "--json").stdout)
        assert marked["score"] == expected["score"]
        for now, then in zip(marked["questions"], expected["questions"], strict=True):
            assert then.items() <= now.items()


@pytest.mark.parametrize("ending", ["pdf", "md", "html", "json"])
def test_every_stored_set_and_batch_renders(run, release, ending):
    saved = store.saved()
    assert [row.versions for row in saved] == [0, 2, 0]
    for row in saved:
        assert row.code in run("render", row.code, "-o", f"{row.code}.{ending}").stderr


def test_the_history_is_whole(run, release):
    outcomes = [
        q["outcome"] for q in json.loads((release / "marked.json").read_bytes())["questions"]
    ]
    on_paper = [outcome == "correct" for outcome in outcomes if outcome != "blank"]
    *checked, hinted, unaided = history.attempts()
    assert [bool(attempt.correct) for attempt in checked] == on_paper
    assert hinted.hinted and not unaided.hinted
    assert json.loads(run("stats", "--json").stdout)["exam"] == "2099-02-06"


def test_the_bank_gives_the_same_questions(run, release):
    def fixed(question_set):
        return sorted(
            (q.stem, q.options, q.key) for q in question_set.questions if q.family == "bank/bank"
        )

    run("generate", "--bank", release / "bank.toml")
    assert fixed(last_set()) == fixed(store.load(str(release / "set.json"))) != []
