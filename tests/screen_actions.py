"""What a student does and sees on the exam's screen."""

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def palette(page):
    return page.locator("#palette .badge").evaluate_all("all => all.map(b => b.dataset.state)")


def go_to(page, number):
    page.click(f"#palette button:nth-child({number})")


def submit(page):
    page.click("#submit")
    page.click("#confirm-yes")


def answer_lines(page):
    return page.input_value("#answers").splitlines()[2:]
