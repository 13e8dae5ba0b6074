"""Ways to get questions and results out of a family."""

import shlex
from dataclasses import fields
from itertools import cycle, islice
from types import SimpleNamespace

import sympy

from gatequiz import catalog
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
