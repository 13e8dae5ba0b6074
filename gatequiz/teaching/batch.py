"""The folder of a batch: `students/` is handed out, and `teacher/` holds whatever has keys."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from gatequiz import export, record
from gatequiz.export import Files, Job, Solutions
from gatequiz.formats import sheet
from gatequiz.record import QuestionSet
from gatequiz.teaching.spreadsheet import as_xlsx

RESPONSES = "responses.xlsx"


def files(versions: Sequence[QuestionSet], path: Path, solutions: Solutions) -> Files:
    students, teacher = path.with_suffix("") / "students", path.with_suffix("") / "teacher"
    ending = path.suffix.lower()
    handed_out: sheet.Parts = "both" if solutions == "append" else "worksheet"
    digits = max(2, len(str(len(versions))))
    named = {f"{path.stem}-{version.version:0{digits}}": version for version in versions}

    def jobs(folder: Path, name_ending: str, parts: sheet.Parts) -> list[Job]:
        return [Job(each, folder / (name + name_ending), parts) for name, each in named.items()]

    made = dict(export.documents(jobs(teacher, ".json", "both")))
    tests = jobs(students, ending, handed_out)
    worked = jobs(teacher, f"-solutions{ending}", "solutions") * (solutions == "separate")
    coming = export.documents(tests + worked)
    if ending == ".pdf":
        from gatequiz.formats import pdf

        printed = dict(islice(coming, len(tests)))
        made |= {**printed, teacher / f"{path.stem}-print.pdf": pdf.joined(printed.values())}
    if ending != ".json":
        made.update(coming)
    keys = [[str(v.version), v.code, *row] for v in versions for row in sheet.key_rows(v)]
    made[teacher / "keys.xlsx"] = as_xlsx([["Version", "Set", *sheet.KEY_COLUMNS], *keys])
    # The code rides in the header, where it survives being saved as CSV.
    columns = [f"Q{number}" for number in range(1, len(versions[0].questions) + 1)]
    header = ["Roll number", "Name", "Version", *columns]
    made[teacher / RESPONSES] = as_xlsx(
        [[*header, f"Batch {record.batch_code(versions)}"]], text_columns=True
    )
    return made
