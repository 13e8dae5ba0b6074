"""A student's history, and what it says to practise next."""
