"""Runs a computed family's module, which is imported only when it is first used."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from gatequiz import catalog
from gatequiz.generation.given import to_json
from gatequiz.generation.question import Posed


@cache
def module(family: str) -> ModuleType:
    return import_module("gatequiz.families." + family.replace("/", ".").replace("-", "_"))


def pose(family: str, given: Any) -> Posed:
    problem = module(family).pose(given)
    values = {**vars(given), "results": problem.results, "answer": problem.answer, **problem.values}
    sentences = catalog.card(family).mistakes
    return Posed(f"families/{family}.md.j2", to_json(vars(given)), problem, values, sentences)
