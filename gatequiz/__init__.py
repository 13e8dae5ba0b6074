"""Fresh GATE DA machine learning questions, with exact keys and worked solutions."""

from pathlib import Path

RELEASE = "0.1.0"

# Installing moves `templates/` and `question_banks/` into the package. In a checkout they stand
# beside it, and `python -m gatequiz` finds the checkout first.
if not Path(__file__).with_name("templates").is_dir():
    __path__.append(str(Path(__file__).parents[1]))
