"""The deadline and the answers outlast reloads, closed tabs and missing storage."""

import pytest
from msgspec.structs import replace
from screen_actions import answer_lines, go_to, submit

pytestmark = pytest.mark.xdist_group("browser")

NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})"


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
