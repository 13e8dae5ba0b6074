"""A module for each output format. They see only the finished question set."""
