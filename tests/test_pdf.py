"""The text of PDFs, read back from the files."""

import re
import threading
import unicodedata
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader
from support import last_set, pdf_pages, question, saved_set

from gatequiz import templating
from gatequiz.formats import terminal
from gatequiz.record import Option

TITLES = [
    '#panic("x") $x$ *bold* _a_ @ref <b> // c \\',
    "<< 7 * 7 >> <% raw %> {{ x }} [a](b) `c` &amp; --- 'q'",
]


def letters(text):
    """Layout moves spaces and symbols about, but not letters and digits."""
    return re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKC", text))


def test_a_worksheet_has_every_question_whole_and_no_answer(run):
    run("generate", "all", "-n", 40, "--seed", "hidden-seed", "-o", "week1.pdf")
    drawn, pages = last_set(), pdf_pages("week1.pdf")
    for number, page in enumerate(pages, 1):
        assert f"Set {drawn.code}" in page and f"Page {number}" in page
    assert all(
        word in pages[0] for word in ("Name", "Roll number", f"{drawn.marks} marks", "third")
    )
    # Each question is looked for between its number and the next, or the end of that page.
    printed = [part for page in pages for part in re.split(r"Q\.\d+", page)[1:]]
    for each, part in zip(drawn.questions, printed, strict=True):
        texts = [each.stem, *(option.text for option in each.options if not option.figure)]
        prose = re.sub(r"!\[.*?\]\(.*?\)|\$\$?[^$]+\$\$?", " ", " ".join(texts))
        assert all(word in letters(part) for word in re.findall("[A-Za-z]+", prose))
        assert all(f"({letter})" in part for letter in "ABCD"[: len(each.options)])
    reader = PdfReader("week1.pdf")
    everything = " ".join(
        [*pages, str(reader.metadata), reader.xmp_metadata.stream.get_data().decode()]
    )
    assert not re.search(r"hidden-seed|Answer:|Key\b", everything) and not reader.attachments


def test_the_numbers_in_a_question_reach_the_page(run):
    run("generate", "perceptron/update", "--type", "mcq", "-n", 12, "-o", "week1.pdf")
    page = letters("".join(pdf_pages("week1.pdf")))
    for each in last_set().questions:
        options = (f"{x}{terminal.text(option.text)}" for x, option in zip("ABCD", each.options))
        assert letters("".join(options)) in page


def test_the_solutions_open_with_the_key_and_repeat_each_question(run):
    made = saved_set(question("NAT", "0.12 to 0.13", stem="Find the gain ____.", solution="Thus."))
    run("render", made.code, "-o", "week1.pdf")
    (page,) = pdf_pages("week1-solutions.pdf")
    assert re.search(
        "1 NAT made/up 0.12 to 0.13 1 .*Find the gain.*Answer: 0.12 to 0.13 Thus", page
    )


def test_a_question_taller_than_a_page_keeps_its_end(run):
    rows = "\n".join(f"| row{n}x | {n} |" for n in range(120))
    made = saved_set(question(stem=f"| a | b |\n|---|---|\n{rows}\n\nThe very end."))
    run("render", made.code, "-o", "tall.pdf")
    text = " ".join(pdf_pages("tall.pdf"))
    assert all(f"row{n}x" in text for n in range(120)) and "The very end" in text


@pytest.mark.parametrize("title", TITLES)
def test_a_title_prints_as_typed(run, title):
    run("generate", "perceptron/xor", "-n", 1, "--title", title, "-o", "sheet.pdf")
    assert title.replace(" ", "") in pdf_pages("sheet.pdf")[0].replace(" ", "")
    run("render", last_set().code, "-o", "sheet.md")
    heading = MarkdownIt().parse(Path("sheet.md").read_text("utf-8"))[1]
    assert [(token.type, token.content) for token in heading.children] == [("text", title)]


def test_wording_is_converted_on_one_thread(run, monkeypatch):
    """The Markdown parser builds its tables on first use, and two threads at once corrupt them."""
    render, threads = templating.render, set()

    def watched(template, /, **values):
        threads.add(threading.current_thread())
        return render(template, **values)

    monkeypatch.setattr(templating, "render", watched)
    run("generate", "-n", 3, "--versions", 3, "-o", "quiz.pdf")
    assert threads == {threading.current_thread()}


def test_a_formula_in_an_option_stays_in_its_sentence(run):
    option = Option(r"Under single linkage, $D(U \cup V, W) = \min(D(U, W), D(V, W))$ holds.")
    run("render", saved_set(question(options=(option,) * 4)).code, "-o", "a.pdf")
    lines = PdfReader("a.pdf").pages[0].extract_text(extraction_mode="layout").splitlines()
    assert sum("Under" in line and "holds" in line for line in lines) == 4
