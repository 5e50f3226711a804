"""Pulls the number, date and total out of English and Chinese invoices, as CSV.

python extract.py invoices/*.pdf > invoices.csv
"""

import argparse
import re
import sys
import unicodedata
from collections.abc import Iterator

import zoo
from zoo.formats.table import csv_row
from zoo.results import Document, Line

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
DATE = (
    r"(?<!\d)(?:\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?: ?日)?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)"
    rf"|\d\d?[ -]{MONTH}[ -]\d{{4}})|{MONTH} \d\d?, ?\d{{4}}"
)
#: For each field: what its value looks like, and its captions from the surest down.
FIELDS = {
    "number": (
        r"(?<![\w/-])[A-Z/-]*\d[A-Z\d/-]{2,}",
        [r"发票号码?|\binv(?:oice)?\.? ?(?:number|no\b|#|:)", r"\b(?:receipt|bill|doc\w*) ?(?:number|no\b|#)|单号"],
    ),
    "date": (DATE, [r"开票日期|invoice date|date of issue|issued", r"(?<!due )\bdate|(?<!到期)日期", r"^"]),
    "total": (
        r"(?<![\d.,])-?\d+(?:[,.]\d{3})*[.,]\d\d(?![\d%])",
        [r"价税合计|grand total|(?:total|amount|balance) (?:due|payable)", r"(?<!sub)(?<!sub[ -])total|合计|总计"],
    ),
}


def extract(document: Document) -> dict[str, str]:
    """Each field as it is printed, since 01/02/2026 and 1.234,50 mean different things in different places."""
    fields = dict.fromkeys(FIELDS, "")
    for name, (value, captions) in FIELDS.items():
        for caption in captions:
            if found := [text for page in document.pages for text in _values(page.lines, caption, value)]:
                fields[name] = found[-1 if name == "total" else 0]  # Totals of parts come before the whole's.
                break
    return fields


def _values(lines: list[Line], caption: str, value: str) -> Iterator[str]:
    """For each line with the caption, the value after it, to its right, or just below it."""
    for line in lines:
        if match := re.search(caption, text := _plain(line), re.IGNORECASE):
            for place in (text[match.end() :], *map(_plain, _neighbours(line, lines))):
                if found := re.search(value, place, re.IGNORECASE):
                    yield found[0]
                    break


def _neighbours(line: Line, lines: list[Line]) -> list[Line]:
    left, top, right, bottom = line.bounds
    beside, below = [], []
    for other in lines:
        start, upper, end, lower = other.bounds
        middle = (upper + lower) / 2
        if top < middle < bottom and start > left:
            beside.append(other)
        elif bottom < middle < bottom + 1.5 * (bottom - top) and start < right and end > left:
            below.append(other)
    return beside + below[:1]


def _plain(line: Line) -> str:
    return unicodedata.normalize("NFKC", line.text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("invoices", nargs="+", help="images or PDFs")
    parser.add_argument("--model", default="ocr", help="such as a tuned run's folder")
    arguments = parser.parse_args()
    errors: list[zoo.ZooError] = []
    sys.stdout.buffer.write(csv_row(["source", *FIELDS]).encode("utf-8-sig"))
    for document in zoo.load(arguments.model).stream(arguments.invoices, errors.append):
        sys.stdout.buffer.write(csv_row([document.source, *extract(document).values()]).encode())
    if errors:
        sys.exit("\n".join(f"error: {error}" for error in errors))


if __name__ == "__main__":
    main()
