"""Fresh GATE DA machine learning questions, with exact keys and worked solutions."""

RELEASE = "0.1.0"
