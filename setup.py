"""Finds the packages by path, so that a new topic is new files only."""

from setuptools import find_namespace_packages, setup

packages = ["gatequiz", *(f"gatequiz.{name}" for name in find_namespace_packages("gatequiz"))]
for folder in ("templates", "question_banks"):
    inner = (f"gatequiz.{folder}.{name}" for name in find_namespace_packages(folder))
    packages += [f"gatequiz.{folder}", *inner]

setup(packages=packages)
