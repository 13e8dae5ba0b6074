"""How questions and solutions look, on a phone and on a desktop."""

import json
import unicodedata
from itertools import pairwise
from pathlib import Path

import pytest
from screen_actions import PHONE, submit

from gatequiz import record
from gatequiz.figures import Dendrogram, Network, Plot, Point, Tree

pytestmark = pytest.mark.xdist_group("browser")


def test_wide_things_scroll_inside_their_boxes_on_a_phone(visit, question):
    figures = (
        Plot((Point((1, 2)), Point((-9, 4)))),
        Network((("a",), ("b",)), ((("1",),),)),
        Tree("root", tuple((f"branch {n}", Tree("a leaf")) for n in range(9))),
        Dendrogram(("P", "Q"), ((0, 1, 2),)),
    )
    wide = f"({', '.join(['1000'] * 20)})"
    stem = f"${wide}$\n\n$${wide}$$\n\n{'| cell ' * 20}|\n{'|---' * 20}|\n\n{'w' * 90}\n\n"
    stem += "\n\n".join(f"![figure](figure:{n})" for n in range(4))
    options = (record.Option(f"${wide}$"),) * 4
    paper = record.new_set("Wide", [question(stem=stem, figures=figures, options=options)], "")
    page = visit(paper, **PHONE)
    page.clock.resume()
    page.click("#start-test")
    page.wait_for_selector(".term.wide")
    assert page.locator(".term.wide").count() == 6
    assert page.evaluate("[$('page').scrollWidth, document.body.scrollWidth]") == [360, 360]


@pytest.fixture
def every_family(run):
    families = [f"{family['id']}:2" for family in json.loads(run("list", "--json").stdout)]
    run("generate", *families, "--rule", "mixed", "--seed", "layout", "-o", "all.json")
    return record.decode(Path("all.json").read_bytes(), "all.json")


def reviewed(page):
    """The result, with every question and solution open."""
    page.clock.resume()
    page.evaluate("change(() => (state.screen = 'result'))")
    page.click("#open-all")
    page.wait_for_selector(".review:last-child .verdict")
    page.evaluate("document.fonts.ready")
    return page


def boxes(page, selector):
    return [found.bounding_box() for found in page.locator(selector).all()]


def test_every_family_fits_a_phone_and_the_maths_font(visit, every_family):
    page = reviewed(visit(every_family, **PHONE))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    cut_off = "all('.figure').filter(b => b.scrollWidth > b.clientWidth).map(b => b.ariaLabel)"
    assert page.evaluate(cut_off) == []
    used = set("".join(page.locator("math").all_text_contents()))
    assert not_in_font(page, used | {"ж"}) == {"ж"}


def not_in_font(page, characters):
    """Asks Chromium which font it draws each with. A lone letter in <mi> becomes its italic."""
    drawn = sorted(each for each in characters if unicodedata.category(each)[0] not in "CZ")
    page.evaluate(
        """drawn => {
            document.body.innerHTML = "<math><mi></mi></math>".repeat(drawn.length);
            all("mi").forEach((mi, at) => (mi.textContent = drawn[at]));
            return document.body.offsetWidth;
        }""",
        drawn,
    )
    send = page.context.new_cdp_session(page).send
    root = send("DOM.getDocument")["root"]["nodeId"]
    send("CSS.enable")
    nodes = send("DOM.querySelectorAll", {"nodeId": root, "selector": "mi"})["nodeIds"]
    fonts = [send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"] for node in nodes]
    return {each for each, (font,) in zip(drawn, fonts) if not font["isCustomFont"]}


def test_a_network_of_four_layers_shows_its_output_on_a_phone(visit, question):
    layers = (("a", "b", "c"), ("d", "e", "f"), ("g", "h"), ("y",))
    weights = tuple(
        tuple(("−2",) * len(before) for _ in after) for before, after in pairwise(layers)
    )
    asked = question(stem="![A network](figure:0)", figures=(Network(layers, weights),))
    page = visit(record.new_set("Deep", [asked], ""), **PHONE)
    page.click("#start-test")
    assert page.eval_on_selector(".figure", "box => box.scrollWidth - box.clientWidth") == 0


def test_table_cells_keep_their_alignment(visit, question):
    stem = "| a | b | c |\n|:--|---|--:|\n| d | e | f |"
    page = visit(record.new_set("Table", [question(stem=stem)], ""))
    page.click("#start-test")
    aligned = page.evaluate("all('.stem :is(th, td)').map(c => getComputedStyle(c).textAlign)")
    assert aligned == ["left", "center", "right"] * 2


@pytest.mark.parametrize(
    ("text", "selector"),
    [("| a |\n|---|\n| 1 |", "table"), (r"$$\begin{bmatrix} 1 \\ 2 \end{bmatrix}$$", "math")],
)
def test_tables_and_matrices_as_options_line_up_two_to_a_row(visit, question, text, selector):
    paper = record.new_set("Options", [question(options=(record.Option(text),) * 4)], "")
    a, b, c, d = boxes(reviewed(visit(paper)), f".option {selector}")
    assert (a["y"], c["y"], a["x"], b["x"]) == (b["y"], d["y"], c["x"], d["x"])


def test_a_short_left_side_is_not_alone_on_its_line(visit, question):
    stem = f"$$z_2 = {' + '.join(['(-1)(-2)'] * 6)} = 12$$"
    page = visit(record.new_set("Sum", [question(stem=stem)], ""), **PHONE)
    page.click("#start-test")
    left, first, *_, last = boxes(page, ".term")
    assert first["y"] < left["y"] + left["height"] / 2 < last["y"]


def test_an_answer_in_the_result_is_not_parted_from_its_label(visit, quiz):
    page = visit(quiz)
    page.click("#start-test")
    page.keyboard.type("b\nac")
    submit(page)
    facts = page.locator(".facts").nth(1).text_content()
    assert facts.endswith("you\xa0A,\xa0C · key\xa0A,\xa0C")
