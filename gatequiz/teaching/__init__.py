"""For a class: a teacher's own questions, batches of versions, and grading."""
