"""The page as a student uses it, in Chromium."""

import json
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace

from gatequiz import marking, record
from gatequiz.figures import Dendrogram, Network, Plot, Point, Tree

pytestmark = pytest.mark.xdist_group("browser")

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})"


def palette(page):
    return page.locator("#palette .badge").evaluate_all("all => all.map(b => b.dataset.state)")


def go_to(page, number):
    page.click(f"#palette button:nth-child({number})")


def submit(page):
    page.click("#submit")
    page.click("#confirm-yes")


def answer_lines(page):
    return page.input_value("#answers").splitlines()[2:]


def checked(run, code, answers):
    return json.loads(run("check", code, "-", "--json", "--no-record", input=answers).stdout)


def some_entry(question, dice):
    """Often right or only just wrong, and sometimes half typed."""
    if question.type != "NAT":
        ticks = sorted(dice.sample("ABCD", 1 if question.type == "MCQ" else dice.randint(1, 4)))
        return dice.choice(["", question.key, ";".join(ticks), ";".join(ticks)])
    span = dice.choice([question.key] * 4 + [mistake.answer for mistake in question.mistakes])
    end = Decimal(dice.choice(span.split(" to ")))
    step = Decimal(1).scaleb(len(str(int(end))) - 18)  # the finest that the field has room for
    near = [f"{end + nudge:f}" for nudge in (0, 0, step, -step, Decimal("0.01"))]
    odd = [f"{int(end)}.", f"{end:f}".replace("0.", ".", abs(end) < 1), "-0", "007"]
    return dice.choice(near * 2 + odd + ["", "-", ".", "-."])


def test_a_whole_mock_by_keyboard_with_a_reload_midway(visit, mock, run):
    page = visit(mock)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for number, question in enumerate(mock.questions, 1):
        assert page.inner_text("#number") == f"Question {number} of 25"
        right = question.key.partition(" to ")[0].replace(";", "")
        page.keyboard.type(right if number > 1 else "")
        if number == 12:
            page.clock.fast_forward("10:00")
            page.reload()
            assert page.inner_text("#clock") == "Time left 58:00"
        page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text("#score") == "37"
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.suggested_filename == f"answers-{mock.code}.txt"
    assert checked(run, mock.code, Path(saving.value.path()).read_bytes())["score"] == "37"


def test_the_page_and_check_agree_on_hundreds_of_sheets(visit, mock, run):
    dice = random.Random(1)
    sheets = [[some_entry(question, dice) for question in mock.questions] for _ in range(300)]
    results = visit(mock).evaluate(
        """sheets => sheets.map(entries => {
            state.entries = entries;
            drawResult();
            const marked = QUESTIONS.map((question, at) => mark(question, entries[at]));
            return [$("answers").value, $("score").textContent, marked];
        })""",
        sheets,
    )
    for answers, score, marked in results:
        expected = checked(run, mock.code, answers)
        assert score == marking.shown(Fraction(expected["score"]))
        for question, ours, theirs in zip(mock.questions, marked, expected["questions"]):
            named = question.mistakes[ours["mistake"]].sentence if ours["mistake"] >= 0 else None
            assert (ours["outcome"], named) == (theirs["outcome"], theirs["sentence"])
            assert Fraction(ours["thirds"], 3) == Fraction(theirs["marks"])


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


def test_the_end_of_time_submits_and_one_can_go_on_untimed(visit, quiz):
    page = visit(quiz)
    page.click("#start-test")
    page.check("[value=B]")
    page.click("#submit")
    page.clock.fast_forward("08:59")
    assert page.inner_text("#clock") == "Time left 0:01"
    page.clock.fast_forward("00:01")
    assert page.is_visible("#time-up")
    assert page.inner_text("#score") == "2"
    page.click("#go-on")
    assert page.inner_text("#number") == "Question 2 of 4"
    go_to(page, 1)
    assert page.is_disabled("[value=A]")


def test_an_answer_after_the_end_is_refused_though_no_timer_fired(visit, quiz):
    page = visit(quiz)
    page.click("#start-test")
    page.clock.set_system_time(page.evaluate("state.deadline") / 1000)
    page.keyboard.press("b")
    assert answer_lines(page)[0] == "1 -"


def test_the_clock_runs_while_the_tab_is_closed_unless_it_was_stopped(visit, quiz):
    page = visit(quiz)
    page.click("#start-test")
    page.check("[value=B]")
    later = visit(replace(quiz, code="2222-2222"))
    page.close()
    later.clock.fast_forward("04:00")
    page = visit(quiz)
    assert page.inner_text("#clock") == "Time left 5:00"
    assert page.is_checked("[value=B]")
    assert later.is_visible("#start-test")
    assert visit(quiz, with_keys=False).is_visible("#start-test")
    page.click("#stop-clock")
    page.click("#confirm-yes")
    page.clock.fast_forward("30:00")
    assert page.inner_text("#clock") == "Untimed"


def test_a_page_opened_after_the_end_is_already_submitted(visit, quiz):
    page = visit(quiz)
    page.click("#start-test")
    page.check("[value=B]")
    page.close()
    page.context.clock.fast_forward("20:00")
    page = visit(quiz)
    assert page.is_visible("#time-up")
    assert page.inner_text("#sitting") == "Timed · 1 of 4 answered · 0:00 spent"


def test_a_second_tab_does_not_undo_the_first(visit, quiz):
    first = visit(quiz)
    first.click("#start-test")
    second = visit(quiz)
    first.check("[value=B]")
    second.wait_for_selector("[value=B]:checked")
    submit(second)
    assert answer_lines(second)[0] == "1 B"


def test_without_storage_the_address_holds_the_sitting(visit, quiz):
    assert not visit(quiz).is_visible(".no-storage")
    page = visit(quiz, before=NO_STORAGE)
    assert page.is_visible(".no-storage")
    page.click("#start-test")
    page.check("[value=C]")
    page.clock.fast_forward("02:00")
    page.reload()
    assert page.is_checked("[value=C]")
    assert page.inner_text("#clock") == "Time left 7:00"


def test_damaged_state_is_ignored(visit, quiz):
    page = visit(quiz)
    page.evaluate(
        """localStorage[STORE] = JSON.stringify(
            {...state, revision: 9, screen: "result", entries: ["", "", "x1", ""]})"""
    )
    page.reload()
    assert page.is_visible("#start-test")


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


SUMS = {
    "2+3×4": "14",
    "−2^2": "−4",
    "2^3^2": "512",
    "2^-1": "0.5",
    "8/4/2": "1",
    "0.1+0.2-0.3": "0",
    "1/(1+exp(-2": "0.880797077978",
    "-.25log2(.25)": "0.5",
    "2(3+4)": "14",
    "sin(180)+cos(60)": "0.5",
    "atan(1)": "45",
    "5!+7 mod 4": "123",
    "1e-3": "0.001",
    "ln(e)+log(100)+√(9)": "6",
    "tan(90)": "Not defined, or too large",
    "1/(1/0)": "Not defined, or too large",
    "√(-1)": "Not defined",
    "2+": "Incomplete calculation",
    "2E": "Incomplete calculation",
    "1.2.3": "Incomplete calculation",
    "constructor": "Incomplete calculation",
}
KEYS = {"3 x² 1/x =": "0.111111111111", "2 e − 1 =": "4.43656365692", "2 10ˣ 2 =": "200"}
KEYS |= {"4 = × 2 =": "8", "4 = 5 =": "5", "6 M+ 7 × MR =": "42"}


def test_the_calculator(visit, quiz):
    page = visit(quiz)
    page.click("#start-test")
    page.click("#open-calculator")
    for typed, expected in SUMS.items():
        page.fill("#sum", typed)
        page.keyboard.press("Enter")
        assert (typed, page.inner_text("#value")) == (typed, expected)
    for keys, expected in KEYS.items():
        for key in ["C", *keys.split()]:
            page.dispatch_event(f"#calculator-keys [value='{key}']", "click")
        assert (keys, page.inner_text("#value")) == (keys, expected)
    page.keyboard.press("Escape")
    assert page.is_hidden("#calculator")
    assert palette(page)[0] == "not-answered"
