"""Documents with their tables' cells in NAME.tables.json."""

from pathlib import Path

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from zoo import images
from zoo.data.folders import files_in
from zoo.data.options import ReadOptions
from zoo.data.text_files import read_text
from zoo.errors import ZooError
from zoo.samples import Sample, TablesLabel

TABLES = ".tables.json"


def read_tables(path: Path, options: ReadOptions) -> list[Sample]:
    """Nothing if there is no such file."""
    files = [
        file for file in (files_in(path, {".json"}) if path.is_dir() else [path]) if file.name.lower().endswith(TABLES)
    ]
    if not files:
        return []
    found = files_in(path if path.is_dir() else path.parent, images.SUFFIXES | {".pdf"})
    documents = {file.with_suffix(""): file for file in sorted(found, key=lambda file: file.suffix.lower() == ".pdf")}
    tables = TypeAdapter(list[list[tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt, NonNegativeInt, str]]])
    samples = []
    for file in files:
        if (stem := file.with_name(file.name[: -len(TABLES)])) not in documents:
            raise ZooError(f"{file} has no PDF or image named {stem.name} beside it.")
        try:
            label = TablesLabel(tables.validate_json(read_text(file, options.encoding)))
        except ValidationError as error:
            raise ZooError(
                f"{file} must list tables of cells as [first row, last row, first column, last column, text]: "
                f"{error.errors()[0]['msg']}."
            ) from None
        samples.append(Sample(documents[stem], label, str(file)))
    return samples
