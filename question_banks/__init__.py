"""Family cards and statement pools, installed as `gatequiz.question_banks`."""
