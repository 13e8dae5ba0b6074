"""What every format prints around the questions, as plain text."""

from typing import Literal

from gatequiz.record import Question, QuestionSet

Parts = Literal["worksheet", "solutions", "both"]
KEY_COLUMNS = ["Q.", "Type", "Family", "Key", "Marks"]
_RULES = {
    "MCQ": "MCQ: one option is right; a wrong answer loses one third of the question's marks.",
    "MSQ": "MSQ: one or more options are right; only the exact set earns marks, with no penalty.",
    "NAT": "NAT: the answer is a number, with no penalty.",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def title(question_set: QuestionSet) -> str:
    version = f", version {question_set.version}" if question_set.version else ""
    return question_set.title + version


def size(question_set: QuestionSet) -> list[str]:
    return [
        counted(len(question_set.questions), "question"),
        counted(question_set.marks, "mark"),
        counted(question_set.minutes, "minute"),
    ]


def summary(question_set: QuestionSet) -> str:
    return " · ".join([f"Set {question_set.code}", *size(question_set)])


def marking_rule(question_set: QuestionSet) -> str:
    types = {question.type for question in question_set.questions}
    rules = [rule for question_type, rule in _RULES.items() if question_type in types]
    return " ".join([*rules, "A question left blank scores 0."])


def kind(question: Question) -> str:
    return f"{question.type}, {counted(question.marks, 'mark')}"


def spoken(key: str) -> str:
    """A key in a sentence: `A, C` for `A;C`, and `5` for `5 to 5`."""
    low, _, high = key.partition(" to ")
    return (low if low == high else key.replace(";", ", ")).replace("-", "−")


def answer(question: Question) -> str:
    return spoken(question.key)


def key_rows(question_set: QuestionSet) -> list[list[str]]:
    return [
        [str(number), question.type, question.family, question.key, str(question.marks)]
        for number, question in enumerate(question_set.questions, 1)
    ]


def origin(question_set: QuestionSet) -> str:
    """Goes before the set's command, which only a file with keys may show."""
    return f"Drawn by gatequiz {question_set.release} with this command:"
