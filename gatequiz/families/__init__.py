"""A module for each question family, at `<topic>/<name>.py`, with `Given`, `draw` and `pose`."""
