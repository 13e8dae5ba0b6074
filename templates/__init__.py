"""Wording, figures and page layouts, installed as `gatequiz.templates`."""
