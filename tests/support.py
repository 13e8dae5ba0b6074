"""Ways to get questions, results and output out of gatequiz."""

import shlex
import subprocess
import sys
from dataclasses import fields
from itertools import cycle, islice
from types import SimpleNamespace

import pytest
import sympy
from pypdf import PdfReader

from gatequiz import catalog, record, store
from gatequiz.dice import Dice
from gatequiz.errors import BadInput
from gatequiz.generation import computed, given
from gatequiz.problem import Settings


def forms_of(family):
    return catalog.forms(family)


def floats(value):
    """Exact numbers as floats, and tuples as lists, for an oracle."""
    if isinstance(value, sympy.Expr) and value.is_number:
        return float(value)
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        return [floats(entry) for entry in value]
    return value


def drawn(family, count=200):
    """`(given, problem)` over all the family's forms and rules; `given` holds floats."""
    module, dice = computed.module(family), Dice(f"oracle/{family}")
    for form in islice(cycle(forms_of(family)), count):
        rule = dice.choice(("error", "label", "step"))
        right = dice.integer(1, 3) if form.type == "MSQ" else 1
        settings = Settings(form.ask, form.type, form.difficulty, rule, right)
        for _ in range(1000):
            try:
                exact = module.draw(dice, settings)
                if exact is not None:
                    problem = module.pose(exact)
                    break
            except BadInput:
                continue
        else:
            raise AssertionError(f"{form} draws nothing")
        values = {field.name: floats(getattr(exact, field.name)) for field in fields(exact)}
        yield SimpleNamespace(**values), problem


def posed(family, typed):
    """The problem for values as they are typed after `gatequiz solve FAMILY`."""
    module = computed.module(family)
    return module.pose(given.read(module.Given, shlex.split(typed)))


def question(kind="MCQ", key="B", marks=1, mistakes=(), **others):
    """A question made by hand, for tests that need a known key."""
    options = () if kind == "NAT" else tuple(record.Option(f"option {n}") for n in range(4))
    named = tuple(record.NamedMistake(tag, answer, f"Why {tag}.") for tag, answer in mistakes)
    values = {"family": "made/up", "difficulty": "easy", "given": {}, "asks": (), "hint": "Think."}
    values |= {"stem": "It is ____.", "options": options, "solution": "Because.", **others}
    return record.Question(type=kind, marks=marks, key=key, mistakes=named, **values)


def saved_set(*questions, title="Made up"):
    question_set = record.new_set(title, questions, "gatequiz")
    store.save([question_set])
    return question_set


def last_set():
    return store.load(store.saved()[-1].code)


def right_answer(question):
    return question.key.partition(" to ")[0]


def wrong_answer(question):
    """One of the question's named mistakes, as a student would type it."""
    named = question.mistakes[0].answer.partition(" to ")[0] if question.mistakes else "98765"
    if question.type == "NAT":
        return named
    if question.type == "MCQ" and question.mistakes:
        return named
    return next(letter for letter in record.LETTERS if letter not in question.key)


def numbered(answers):
    return "".join(f"{number}: {answer}\n" for number, answer in enumerate(answers, 1))


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def command(*words, **options):
    """Runs gatequiz as a process of its own."""
    line = [sys.executable, "-m", "gatequiz", *map(str, words)]
    return subprocess.run(line, capture_output=True, timeout=120, **options)


def at_terminal(*words):
    """Starts gatequiz on a pseudo-terminal of 80 columns."""
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    import pexpect

    line = ["-m", "gatequiz", *map(str, words)]
    child = pexpect.spawn(sys.executable, line, encoding="utf-8", timeout=60, dimensions=(40, 80))
    child.delaybeforesend = None
    return child
