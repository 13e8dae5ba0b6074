"""The scientific calculator, typed into and by its keys."""

import pytest
from screen_actions import palette

pytestmark = pytest.mark.xdist_group("browser")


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
