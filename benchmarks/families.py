"""Milliseconds a question for every family, the slowest first: python benchmarks/families.py"""

import secrets
import time
from itertools import cycle, islice

from gatequiz import catalog
from gatequiz.generation.build import Builder

QUESTIONS = 100


def milliseconds(family):
    forms = catalog.forms(family)
    Builder().build(forms[0], "loads the module and its template")
    start = time.process_time()
    for form in islice(cycle(forms), QUESTIONS):
        Builder("mixed").build(form, secrets.token_hex())
    return (time.process_time() - start) * 1000 / QUESTIONS


if __name__ == "__main__":
    for taken, family in sorted(((milliseconds(f), f) for f in catalog.families()), reverse=True):
        print(f"{taken:5.1f}  {family}")
