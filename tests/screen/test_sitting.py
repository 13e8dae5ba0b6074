"""The page as a student uses it, in Chromium."""

from pathlib import Path

import pytest
from screen_actions import PHONE, go_to, palette, submit

from gatequiz import record
from gatequiz.figures import Tree

pytestmark = pytest.mark.xdist_group("browser")


def test_the_five_states_and_the_result(visit, quiz):
    page = visit(quiz)
    page.click("#start-test")
    page.check("[value=A]")
    page.clock.fast_forward("01:05")
    page.click("#review")
    page.click("#review")
    assert palette(page) == ["answered-marked", "marked", "not-answered", "not-visited"]
    go_to(page, 2)
    for letter in "CA":
        page.check(f"[value={letter}]")
    page.click("#next")
    go_to(page, 4)
    page.check("[value=D]")
    page.click("#clear")
    assert palette(page) == ["answered-marked", "answered", "not-answered", "not-answered"]
    page.click("#submit")
    page.click("#confirm-no")
    assert "Reasoning" not in page.inner_text("body")
    submit(page)
    assert (page.inner_text("#score"), page.inner_text("#lost")) == ("0.33", "0.67")
    assert page.locator("#topics tr").all_inner_texts() == [
        "svm\t1 of 2\t0.33 of 3\t1:05",
        "tree\t0 of 2\t0 of 2\t0:00",
    ]
    page.click("#open-all")
    assert page.locator(".review").first.locator(".mistake").inner_text() == "Slip to A."
    page.click("#result .start-again")
    page.click("#confirm-yes")
    page.click("#start-test")
    assert palette(page) == ["not-answered", *["not-visited"] * 3]
    assert page.inner_text("#clock") == "Time left 9:00"


def test_the_keypad_by_touch(visit, quiz):
    page = visit(quiz, **PHONE)
    page.tap("#start-test")
    page.tap("#open-palette")
    go_to(page, 3)

    def tap(keys):
        for key in keys.split():
            page.tap(f"#keypad [value='{key}']")
        return page.input_value("#entry"), palette(page)[2]

    assert tap("− .") == ("-.", "not-answered")
    assert tap("2 . 5") == ("-.25", "answered")
    assert tap("← ⌫ 7 −") == (".75", "answered")
    assert tap("Clear") == ("", "not-answered")
    page.keyboard.type("1/3e")
    assert page.input_value("#entry") == "13"
    assert "Write a fraction as a decimal" in page.inner_text("#entry-note")


def test_without_scripts_it_says_to_use_a_browser(browser, visit, quiz):
    page = visit(quiz)
    assert not page.is_visible("#no-script")
    with browser.new_context(java_script_enabled=False) as context:
        preview = context.new_page()
        preview.goto(page.url)
        assert preview.is_visible("#no-script")
        assert not preview.is_visible("#start-test")


def test_practice_shows_the_key_only_after_an_answer(visit, quiz):
    page = visit(quiz)
    page.click("#start-practice")
    assert page.is_disabled("#next")
    page.click("#hint")
    page.check("[value=C]")
    assert page.inner_text("#feedback").split() == ["Hint", "Nudge."]
    page.click("#next")
    page.reload()
    for words in ("Wrong", "Key: B", "−0.67", "Slip to C.", "Reasoning."):
        assert words in page.inner_text("#feedback")
    page.keyboard.press("b")
    assert page.is_checked("[value=C]")


def test_handing_in(visit, quiz):
    page = visit(quiz, with_keys=False)
    page.click("#start-test")
    assert page.is_hidden("#exam")
    page.fill("#name", " Roll\u2028 0042/<b> ")
    page.click("#start-test")
    page.keyboard.type("b\nca\n-.250\n")
    submit(page)
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.suggested_filename == f"answers-{quiz.code}-Roll-0042-b.txt"
    assert Path(saving.value.path()).read_text("utf-8") == (
        f"gatequiz answers\nSet: {quiz.code}\nName: Roll 0042/<b>\n1 B\n2 A;C\n3 -0.250\n4 -\n"
    )
    page.click("#copy")
    page.wait_for_selector("#copied:text('Copied.')")
    assert page.locator("#result button").all_inner_texts() == ["Save answers", "Copy answers"]


def test_a_teachers_text_stays_text(visit, question):
    text = '</script></template></title><img src=x> <!-- "q" <<7>>'
    fields = {"stem": f"{text} ![{text}](figure:0)", "figures": (Tree(text),), "solution": text}
    fields |= {"options": (record.Option(f"`{text}`"),) * 4, "family": f"{text.replace('/', '')}/x"}
    page = visit(record.new_set(text, [question(**fields)], ""))
    assert page.inner_text("h1") == text
    page.click("#start-test")
    assert page.get_attribute(".figure", "aria-label") == text
    submit(page)
    page.click("#open-all")
    assert page.inner_text(".solution") == text
    assert page.inner_text("#topics th") == text.replace("/", "")
    assert page.locator("img").count() == 0
