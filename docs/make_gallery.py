"""Writes `gallery.md` and its figures: python docs/make_gallery.py"""

import shutil
from pathlib import Path

from gatequiz import catalog
from gatequiz.dice import Dice
from gatequiz.formats import sheet
from gatequiz.formats.markdown import Page
from gatequiz.generation.build import Builder

TOP = """# Gallery

One question from each family, written by `python docs/make_gallery.py`. A family asks in several
ways; `gatequiz generate FAMILY --solutions append` shows more, with their worked solutions."""


def gallery():
    """Each file's text, by its path in `docs/`."""
    page, blocks = Page("gallery"), [TOP]
    for family in catalog.families():
        forms = [form for form in catalog.forms(family) if form.difficulty == "medium"]
        question = Builder().build(Dice(family).choice(forms), f"gallery/{family}")
        blocks += [
            f"## {family}",
            f"*{catalog.card(family).title}. {sheet.kind(question)}.*",
            page.question(question),
            f"Answer: {sheet.answer(question)}",
        ]
    return {"gallery.md": "\n\n".join(blocks) + "\n", **page.files}


if __name__ == "__main__":
    docs = Path(__file__).parent
    shutil.rmtree(docs / "gallery", ignore_errors=True)
    (docs / "gallery").mkdir()
    for name, text in gallery().items():
        (docs / name).write_text(text, "utf-8", newline="\n")
