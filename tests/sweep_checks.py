"""What every question, and every large sample of one family, must satisfy."""

import re
from collections import Counter
from fractions import Fraction

from markdown_it import MarkdownIt

from gatequiz import marking
from gatequiz.formats import markup
from gatequiz.formats.markdown import Page
from gatequiz.record import FIGURE_LINK, LETTERS

GUESS_LIMIT = 0.40
UNCLEAN_MATHS = {
    "two signs": r"[-+] *[-+]",
    "a negative factor without brackets": r"\\(cdot|times) *-",
    "a coefficient of 1": r"(?<![\w.^{/])1 ?[a-zA-Z](?![a-zA-Z])",
    "a negative zero": r"(^|[=(,&] *)-0(\.0+)?(?![\d.])",
    "a negative base without brackets": r"(^|[=(,] *)-\d+\^",
    "a float": r"\d\.\d{7}|\de[-+]\d",
    "a bare bar": r"(?<!\\)\|",
    "an equality with itself": r"= (-?[\d.]+) = \1(?![\d.])( *$|,)",
}
UNCLEAN_PROSE = {
    "unread maths": r"\$|\\[a-zA-Z]",
    "unread Markdown": r"\*\*|\|",
    "a Python value": r"\bNone\b(?! of)|\bnan\b|[<>]{2}|<%|%>|\['",
    "a space before punctuation": r" [,.;:?](\s|$)|\.\.|  ",
    "a wrong plural": r"(?<![\d.,])\b1 (points|updates|mistakes|passes|times|units|rows|folds)\b",
    "a hyphen for a minus": r"(^|[\s(])-\d",
}
ABSOLUTE = re.compile(r"\b(always|never|every|only|must|cannot|all|any)\b", re.IGNORECASE)
NUMBER = re.compile(r"(-? ?)(?:\\frac\{(\d+)\}\{(\d+)\}|(\d+(?:\.\d+)?))")
COMMONMARK = MarkdownIt("commonmark")


def texts(question):
    mistakes = [mistake.sentence for mistake in question.mistakes]
    options = [option.text for option in question.options]
    return [question.stem, question.solution, question.hint, *options, *mistakes]


def split(text):
    """The formulas of some Markdown, and its paragraphs with each formula as the letter M."""
    formulas, prose = [], []
    for token in markup.parse(text):
        if token.type == "math_block":
            formulas.append(token.content)
        words = []
        for child in token.children or ():
            assert child.type != "math_inline_double", f"$$ needs its own paragraph: {text}"
            if child.type == "math_inline":
                formulas.append(child.content)
            words.append({"math_inline": "M", "softbreak": " "}.get(child.type, child.content))
        prose.append("".join(words))
    return formulas, prose


def check_notation(text):
    formulas, prose = split(text)
    for faults, pieces in ((UNCLEAN_MATHS, formulas), (UNCLEAN_PROSE, prose)):
        for fault, pattern in faults.items():
            for piece in pieces:
                assert not re.search(pattern, piece), f"{fault}: {piece}"


def check_github(text):
    """GitHub finds formulas in what is left after plain Markdown, and only between spaces."""
    portable = FIGURE_LINK.sub("", Page(None).text(text))
    tokens = [child for token in COMMONMARK.parse(portable) for child in token.children or ()]
    left = "\n".join(token.content for token in tokens)
    for found in re.finditer(r"(\$\$?)[^$]+\1", portable):
        assert found[0] in left, f"GitHub would damage {found[0]}"
        around = portable[max(0, found.start() - 1) : found.start()] + "M" + portable[found.end() :]
        assert re.match(r"[\s(“]?M(?!\w)", around), f"GitHub would not see {found[0]} in: {text}"


def check_marking(question):
    def typed(answer):
        return [Fraction(end) for end in answer.split(" to ")] if " to " in answer else [answer]

    for response in typed(question.key):
        assert marking.mark(question, response).marks == question.marks
    assert question.mistakes, "no named mistake"
    for mistake in question.mistakes:
        responses = typed(mistake.answer)
        if question.type == "MSQ":
            responses = [";".join(sorted(set(question.key.split(";")) ^ {mistake.answer}))]
        for response in filter(lambda response: response != "", responses):
            marked = marking.mark(question, response)
            assert marked.outcome == "wrong", f"{mistake.tag} earns marks"
            assert marked.mistake == mistake


def check_shape(question):
    assert question.stem and question.solution and question.hint
    if question.type == "NAT":
        assert "____" in question.stem, "a NAT needs its blank"
    else:
        assert len({option.text for option in question.options}) == 4, "equal options"
        assert len(question.key.split(";")) <= (1 if question.type == "MCQ" else 3)


def numbers(text):
    found = NUMBER.findall(re.sub(r"_\{?\d+\}?", "", text.replace("−", "-")))
    return [
        (Fraction(plain) if plain else Fraction(int(top), int(bottom))) * (-1 if "-" in sign else 1)
        for sign, top, bottom, plain in found
    ]


def guesses(question):
    """For each guessing rule, the options among which it would pick at random."""
    options = [option.text for option in question.options]

    def best(scores):
        return [i for i in range(4) if scores[i] == max(scores)]

    rules = {f"always {letter}": [i] for i, letter in enumerate(LETTERS)}
    rules["longest"] = best([len(text) for text in options])
    rules["shortest"] = best([-len(text) for text in options])
    values = [numbers(text) for text in options]
    parts = [set(enumerate(found or text.split())) for found, text in zip(values, options)]
    shared = [sum(len(mine & other) for other in parts) - len(mine) for mine in parts]
    rules["most in common"] = best(shared)
    rules["no absolute word"] = best([not ABSOLUTE.search(text) for text in options])
    rules["an absolute word"] = best([bool(ABSOLUTE.search(text)) for text in options])
    for rank, name in enumerate(("least", "second least", "second greatest", "greatest")):
        rules[name] = list(range(4))
        if all(values):
            first = [found[0] for found in values]
            rules[name] = [i for i in range(4) if first[i] == sorted(first)[rank]]
    return rules


def check_guessing(questions):
    scores = Counter()
    for question in questions:
        key = LETTERS.index(question.key)
        for rule, picks in guesses(question).items():
            scores[rule] += (key in picks) / len(picks) / len(questions)
    winners = {rule: round(score, 2) for rule, score in scores.items() if score > GUESS_LIMIT}
    assert not winners, f"guessing works: {winners}"
