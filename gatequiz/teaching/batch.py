"""The folder of a batch: `students/` is handed out, and `teacher/` holds whatever has keys."""

from collections.abc import Sequence
from pathlib import Path

from gatequiz import export, record
from gatequiz.export import Files, Solutions
from gatequiz.formats import sheet
from gatequiz.record import QuestionSet
from gatequiz.teaching.spreadsheet import as_xlsx

RESPONSES = "responses.xlsx"


def files(versions: Sequence[QuestionSet], path: Path, solutions: Solutions) -> Files:
    students, teacher = path.with_suffix("") / "students", path.with_suffix("") / "teacher"
    ending = path.suffix.lower()
    handed_out: sheet.Parts = "both" if solutions == "append" else "worksheet"
    digits = max(2, len(str(len(versions))))
    made: Files = {}
    for version in versions:
        name = f"{path.stem}-{version.version:0{digits}}"
        made |= export.document(version, teacher / f"{name}.json", "both")
        if ending != ".json":
            made |= export.document(version, students / f"{name}{ending}", handed_out)
        if ending != ".json" and solutions == "separate":
            made |= export.document(version, teacher / f"{name}-solutions{ending}", "solutions")
    if ending == ".pdf":
        from gatequiz.formats import pdf

        made[teacher / f"{path.stem}-print.pdf"] = pdf.document(versions, handed_out)
    keys = [[str(v.version), v.code, *row] for v in versions for row in sheet.key_rows(v)]
    made[teacher / "keys.xlsx"] = as_xlsx([["Version", "Set", *sheet.KEY_COLUMNS], *keys])
    # The code rides in the header, where it survives being saved as CSV.
    columns = [f"Q{number}" for number in range(1, len(versions[0].questions) + 1)]
    header = ["Roll number", "Name", "Version", *columns]
    made[teacher / RESPONSES] = as_xlsx(
        [[*header, f"Batch {record.batch_code(versions)}"]], text_columns=True
    )
    return made
