"""Times whole commands, in units of `python -c "import sympy"` timed beside each run.

    python benchmarks/commands.py [WORD]    only the jobs with WORD in their name

It needs Linux or macOS. Every run draws with a new seed.
"""

import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 7
GATEQUIZ = [sys.executable, "-m", "gatequiz"]
UPDATES = "generate perceptron/update --force"
# A job's name, its command, and the most units that it may take.
JOBS = [
    ("20 updates to PDF", f"{UPDATES} -n 20 -o a.pdf", 2.5),
    ("200 updates to PDF", f"{UPDATES} -n 200 -o a.pdf", None),
    ("20 updates to HTML", f"{UPDATES} -n 20 -o a.html", 1.6),
    ("200 updates to HTML", f"{UPDATES} -n 200 -o a.html", None),
    ("1,000 updates to Markdown", f"{UPDATES} -n 1000 -o a.md", 3),
    ("10,000 updates to Markdown", f"{UPDATES} -n 10000 -o a.md", None),
    ("30 versions of 20 updates to PDF", f"{UPDATES} -n 20 --versions 30 -o quiz.pdf", 10),
    ("65 perceptron questions to PDF", "generate -n 65 --force -o a.pdf", 4),
    ("65 mixed questions to PDF", "generate all -n 65 --force -o a.pdf", 4),
    ("1,000 mixed questions to Markdown", "generate all -n 1000 --force -o a.md", 10),
    ("`mock` to PDF", "mock --force -o a.pdf", 4),
    ("`mock` to HTML", "mock --force -o a.html", None),
    ("`render` of 65 to PDF", "render 65.json --force -o a.pdf", None),
    ("`check` of 65 answers", "check 65.json 65.txt", 0.6),
    ("`check` of 650 answers", "check 650.json 650.txt", None),
    ("`--help`", "--help", 0.5),
    ("`list`", "list", 0.5),
    ("`sets`", "sets", 0.5),
    ("`solve` an update", "solve perceptron/update w=1,0 b=-3 x=2,1 y=1 eta=1", 1.5),
    (
        "`solve` a training run",
        "solve perceptron/train points=0,0;0,1;1,0;1,1 labels=-1,-1,-1,1",
        1.5,
    ),
    ("`practice`, first question", "practice", 1.6),
    ("`stats` on 20,000 attempts", "stats", 1.5),
    ("`grade` 1,000 students", "grade 1000.csv --force -o marks.csv", 3),
    ("`grade` 10,000 students", "grade 10000.csv --force -o marks.csv", None),
    ("`grade` 1,000 students, XLSX", "grade 1000.xlsx --force -o marks.xlsx", 3),
]


def measure(line):
    """Seconds, and peak megabytes."""
    quiet = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
    with Path("messages.txt").open("w") as messages:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(line, stderr=messages, **quiet).pid, 0)
        seconds = time.perf_counter() - start
    assert status == 0, (line, status, Path("messages.txt").read_text())
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def unit():
    return measure([sys.executable, "-c", "import sympy"])[0]


def prepare():
    """Sets, answers, response sheets and a year's history, in the working folder."""
    from gatequiz import store
    from gatequiz.answers.response import read_response
    from gatequiz.study import history
    from gatequiz.teaching.spreadsheet import as_xlsx

    def answer(question):
        slips = [mistake.answer for mistake in question.mistakes]
        return random.choice([question.key, random.choice(slips)]).partition(" to ")[0]

    for size in (65, 650):
        measure([*GATEQUIZ, *f"generate all -n {size} -o {size}.json".split()])
        questions = store.load(f"{size}.json").questions
        lines = (f"{number}: {answer(each)}\n" for number, each in enumerate(questions, 1))
        Path(f"{size}.txt").write_text("".join(lines))
    for number in range(20_000):
        question = random.choice(questions)
        response = read_response(question.type, answer(question))
        attempt = history.attempt(question, response, seconds=60)
        history.add("year", number, response, attempt._replace(at=time.time() - number * 1500))
    measure([*GATEQUIZ, "mock", "--versions", "10", "-o", "class.json"])
    versions = store.load_all(store.saved()[-1].code)
    rows = [["Roll number", "Set", *(f"Q{number}" for number in range(1, 26))]]
    for roll, version in enumerate(versions * 1000):
        rows.append([f"{roll:05}", version.code, *map(answer, version.questions)])
    Path("1000.xlsx").write_bytes(as_xlsx(rows[:1001]))
    for size in (1000, 10_000):
        with Path(f"{size}.csv").open("w", newline="") as stream:
            csv.writer(stream).writerows(rows[: size + 1])


def next_questions(count=60):
    """The seconds from each answer to the next prompt, feedback and solution included."""
    line = [*GATEQUIZ, "practice", "--type", "mcq", "-n", str(count + 1)]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        waits = []
        for _ in range(count + 1):
            start, shown = time.perf_counter(), b""
            while not shown.endswith(b"(one letter): "):
                shown += child.stdout.read(2**16)
            waits.append(time.perf_counter() - start)
            child.stdin.write(b"A\n")
        child.stdout.read()
    return waits[1:]


def main(word=""):
    # In a process of its own, since a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, __file__, "--prepare"], check=True)
    print(f"One unit is {statistics.median(unit() for _ in range(RUNS)):.2f} s.\n")
    print("| job | units | at most | MB |\n|---|--:|--:|--:|")
    for name, words, target in (job for job in JOBS if word in job[0]):
        line = [*GATEQUIZ, *words.split()]
        measure(line)  # fills the caches of compiled Python and templates
        runs = [(unit(), *measure(line)) for _ in range(RUNS)]
        units = statistics.median(seconds / beside for beside, seconds, _ in runs)
        print(f"| {name} | {units:.2f} | {target or ''} | {max(run[2] for run in runs):.0f} |")
    if word in "`practice`":
        rounds = [(unit(), next_questions()) for _ in range(RUNS)]
        for name, pick in (("median", statistics.median), ("slowest", max)):
            units = statistics.median(pick(waits) / beside for beside, waits in rounds)
            print(f"| `practice`, {name} of the next 60 | {units:.2f} | 0.3 | |")


if __name__ == "__main__":
    if sys.argv[1:] == ["--prepare"]:
        prepare()
    else:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["GATEQUIZ_HOME"] = str(Path(folder, "home"))
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # pip compiles what it installs
            main(*sys.argv[1:])
