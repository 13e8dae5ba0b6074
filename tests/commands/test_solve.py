import json
import shlex
from pathlib import Path

import pytest
from support import pdf_pages

UPDATE = shlex.split("solve perceptron/update w=1,0 b=-3 x=2,1 y=1 eta=1")


@pytest.mark.parametrize(
    ("words", "results"),
    [
        ("perceptron/update w=1,0 b=-3 x=2,1 y=1 eta=1",
         {"w": ["5", "2"], "w1": "5", "b": "-1", "dot": "12", "score": "11"}),
        ("perceptron/update w=0.1,0 b=-1/3 x=1,1 y=1 eta=.1", {"w": ["3/10", "1/5"], "b": "-2/15"}),
        ("perceptron/train points=1;-1 labels=1,-1", {"w": ["2"], "b": "2", "updates": "1"}),
        ("perceptron/separable points=0,0;0,1;1,0;1,1 labels=-1,1,1,-1", {"separable": False}),
        ("network/parameters layers=5,10,3 bias=no", {"count": "80"}),
        ("svm/hard-margin points=2,0;0,2;2,2;0,0 labels=1,1,1,-1",
         {"w": ["1", "1"], "b": "-1", "margin": "sqrt(2)"}),
        ("regression/least-squares x=-1,2,3 y=1,-5,5 intercept=no", {"slope": "2/7"}),
        ("tree/information-gain counts=2,0;0,2", {"gain": "1"}),
        ("clustering/linkage points=0;1;5 linkage=complete", {"heights": ["1", "5"]}),
        ("evaluation/metrics confusion=3,1;2,4", {"accuracy": "7/10", "recall": ["3/4", "2/3"]}),
    ],
)  # fmt: skip
def test_documented_names_and_results(run, words, results):
    solved = json.loads(run("solve", *words.split(), "--json").stdout)
    assert {name: solved["results"][name] for name in results} == results


def test_every_output_begins_with_what_was_read(run):
    assert run(*UPDATE).stdout.startswith("Read: w=1,0 b=-3 x=2,1 y=1 eta=1")
    for ending in ("pdf", "md", "json"):
        run(*UPDATE, "-o", f"worked.{ending}")
    for text in (
        pdf_pages("worked.pdf")[0],
        *(Path(f"worked.{e}").read_text("utf-8") for e in ("md", "json")),
    ):
        assert "w=1,0 b=-3" in text


def test_no_values_shows_the_names_and_an_example_that_runs(run):
    usage = run("solve", "perceptron/train").stdout
    assert "[epochs]" in usage
    assert "Read: " in run(*shlex.split(usage.splitlines()[-1])[1:]).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("perceptron/update w=1,0 b=-3 x=2,1,3 y=1 eta=1", "x"),
        ("perceptron/update w=1,0 b=-3 x=2,1 y=0 eta=1", "y"),
        ("perceptron/update w=1,0 b=-3 x=2,1 y=1", "Missing: eta"),
        ("perceptron/update w=1,0 b=-3 x=2,1 y=1 etta=1", "Did you mean eta"),
        ("perceptron/update w=1,0 b=exit() x=2,1 y=1 eta=1", "b: 'exit()' is not a number"),
        (f"perceptron/train labels=1 points={'1;' * 201}", "points: there are 201"),
        (f"perceptron/train labels=1 points={'1,' * 21}", "points: a row has 21"),
        ("perceptron/xor x=1", "no numbers"),
    ],
)
def test_bad_values_are_named(run, words, message):
    assert message in run("solve", *words.split(), status=2).stderr
