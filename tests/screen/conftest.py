import shutil
from pathlib import Path

import pytest

from gatequiz import record
from gatequiz.formats import html

START = 1_800_000_000  # seconds; the page's clock moves only when a test moves it


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("the HTML page's tests need chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a set's page. An error in the console, or a request for anything, fails the test."""
    contexts, faults, addresses = {}, [], set()

    def watch_request(request):
        if request.url.partition("#")[0] not in addresses and not request.url.startswith("data:"):
            faults.append(request.url)

    def open_page(question_set, with_keys=True, before=None, **settings):
        path = Path(f"{question_set.code}-{with_keys}.html").resolve()
        path.write_text(html.document(question_set, with_keys), "utf-8")
        addresses.add(path.as_uri())
        if repr(settings) not in contexts:
            context = contexts[repr(settings)] = browser.new_context(**settings)
            context.clock.install(time=START - 3600)
            context.clock.pause_at(START)
        page = contexts[repr(settings)].new_page()
        page.on("request", watch_request)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        if before:
            page.add_init_script(before)
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts.values():
        context.close()
    assert faults == []


@pytest.fixture
def mock(run):
    run("mock", "--seed", "screen", "-o", "mock.json")
    return record.decode(Path("mock.json").read_bytes(), "mock.json")


@pytest.fixture
def question():
    def make(type="MCQ", key="B", marks=1, mistakes=(), **fields):
        options = () if type == "NAT" else tuple(record.Option(f"option {n}") for n in range(4))
        named = tuple(record.NamedMistake(f"tag{a}", a, f"Slip to {a}.") for a in mistakes)
        plain = {"family": "svm/margin", "difficulty": "easy", "given": {}, "asks": ()}
        plain |= {"stem": "Which?", "options": options, "solution": "Reasoning.", "hint": "Nudge."}
        return record.Question(type=type, key=key, marks=marks, mistakes=named, **plain | fields)

    return make


@pytest.fixture
def quiz(question):
    """Five marks, and so nine minutes."""
    questions = [
        question("MCQ", "B", 2, mistakes="ACD"),
        question("MSQ", "A;C", mistakes="ABCD"),
        question("NAT", "-0.3 to -0.25", mistakes=["4 to 4"], family="tree/gain"),
        question("MCQ", "D", family="tree/gain"),
    ]
    return record.new_set("Quiz", questions, "gatequiz generate --seed 1")
