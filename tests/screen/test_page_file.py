"""What is in the file. These need no browser."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from gatequiz import record
from gatequiz.figures import Tree
from gatequiz.formats import html
from gatequiz.formats.html_markup import content
from gatequiz.formats.mathml import mathml


def test_a_mock_is_small_and_the_same_each_time(run):
    for name in ("one.html", "two.html"):
        run("mock", "--seed", "7", "-o", name)
    assert Path("one.html").read_bytes() == Path("two.html").read_bytes()
    assert Path("one.html").stat().st_size < 1_500_000


def test_a_test_to_hand_in_does_not_depend_on_any_secret(question):
    def paper(secret, key, span):
        hidden = {"solution": f"{secret} ![{secret}](figure:1)", "hint": secret}
        hidden |= {"given": {"w": secret}, "figures": (Tree("shown"), Tree(secret))}
        questions = [
            question("MCQ", key, mistakes=["C" if key == "A" else "D"], **hidden),
            question("NAT", span, stem="![A tree](figure:0)", **hidden),
        ]
        return replace(record.new_set("Test", questions, f"--seed {secret}"), code="AAAA-AAAA")

    one, other = paper("first", "A", "1 to 2"), paper("second", "B", "3 to 4")
    assert html.document(one, with_keys=False) == html.document(other, with_keys=False)
    assert html.document(one, with_keys=True) != html.document(other, with_keys=True)


def test_a_version_is_named(quiz):
    assert "Quiz, version 3</h1>" in html.document(replace(quiz, version=3), with_keys=False)


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("is ______.", '<span class="blank"'),
        ("3. three\n4. four", '<ol start="3"><li>'),
        ("| a |\n|---|\n| **b** |", "<td><strong>b</strong></td>"),
        ("![cat](cat.png)", "![cat](cat.png)"),
        ("![lost](figure:4)", "![lost](figure:4)"),
        ("so $k$-means, then", "</math>-means,</span></span> then"),
        ("so ($x$)", 'so <span class="clause"><span class="term">(<math>'),
    ],
)
def test_markdown(markdown, expected):
    assert expected in content(markdown)


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        (r"z = (1 + 2)(3 - 4) + \frac{a + b}{c} = -5", ["z", "=(1+2)(3−4)+", "a+bc", "=−5"]),
        (r"\{(1, 2), (3, 4)\} \quad P(y = 1 \mid x)", ["{(1,2),", "(3,4)}", "P(y=1∣x)"]),
        (r"= \begin{bmatrix} a = 1 & b + 2 \end{bmatrix} +", ["=[a=1b+2]+"]),
    ],
)
def test_a_long_formula_is_cut_only_outside_brackets_and_loses_nothing(latex, pieces):
    cut = re.findall("<math>(.*?)</math>", content(f"${latex}$"))
    assert [re.sub("<.*?>", "", piece) for piece in cut] == pieces
    assert f"<math>{''.join(cut)}</math>" == mathml(latex)
