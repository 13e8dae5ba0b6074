"""The docs' commands run as written, and what they list is what exists."""

import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
from support import command, numbered, right_answer

from gatequiz import catalog, store

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
EXAMPLE_CODE = "7KQ2-M9XD"
# A line of an `sh` block, or a command in running text that has no placeholder.
COMMAND = re.compile(r"```sh\n(.*?)```|`(gatequiz (?![^`]*(?:FAMILY|COMMAND))[^`]+)`", re.DOTALL)


def fill_in(path):
    book = openpyxl.load_workbook(path)
    book.active.append(["007", "", "2"])
    book.save(path)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/studying.md", "docs/teaching.md", "docs/screen.md"]
)
def test_commands_run_as_written(run, page):
    shutil.copy(DOCS / "example-bank.toml", ".")
    found = COMMAND.findall((ROOT / page).read_text("utf-8"))
    lines = [line for block, inline in found for line in (block or inline).splitlines()]
    assert lines
    for line in lines:
        typed = ""
        if EXAMPLE_CODE in line:
            first = store.load(store.saved()[0].code)
            line, typed = (
                line.replace(EXAMPLE_CODE, first.code),
                numbered(map(right_answer, first.questions)),
            )
            Path("answers.txt").write_text(typed)
        if line.startswith("gatequiz grade"):
            fill_in(line.split()[2])
        run(*shlex.split(line)[1:], input=typed)


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(
            r'(?:\]\(|src=")(?!https:|figure:)([^)"#\s]+)', page.read_text("utf-8")
        ):
            assert (page.parent / target).is_file(), f"{page.name}: {target}"


def test_the_syllabus_map_names_only_families_that_exist():
    named = set(re.findall(r"`([a-z]+/[a-z-]+)`", (DOCS / "syllabus.md").read_text("utf-8")))
    assert len(named) > 50 and named <= set(catalog.families())


def test_the_gallery_shows_what_the_families_draw():
    """Run `python docs/make_gallery.py` if this fails. A new family need not be in it yet."""

    def entries(text):
        return set(re.sub(r"gallery/\d+\.svg", "", text).strip().split("\n\n## "))

    fresh = runpy.run_path(str(DOCS / "make_gallery.py"))["gallery"]()["gallery.md"]
    assert entries((DOCS / "gallery.md").read_text("utf-8")) <= entries(fresh)


def test_the_example_family_needs_new_files_only():
    for folder in ("gatequiz", "templates", "question_banks"):
        shutil.copytree(ROOT / folder, folder)
    guide = (DOCS / "adding-a-family.md").read_text("utf-8")
    paths = re.findall(r"^\| `(\S+my.name\S+)`", guide, re.MULTILINE)
    blocks = re.findall(r"```(?:toml|python|jinja)\n(.*?)```", guide, re.DOTALL)
    for path, block in zip(paths, blocks, strict=True):
        Path(path).parent.mkdir(parents=True)
        Path(path).write_text(block, "utf-8")
    solved = command("solve", "topic/my-name", "values=2,3,7", "--json")
    assert json.loads(solved.stdout)["results"] == {"mean": "4"}
    assert command("generate", "topic/my-name", "-o", "try.pdf").returncode == 0
