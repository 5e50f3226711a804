"""Tables, text and CPU time of plugzoo beside pymupdf4llm and pdftotext, over PDFs with NAME.tables.json."""

import argparse
import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import lxml.html
from markdown_it import MarkdownIt

import zoo
from zoo.data.options import ReadOptions
from zoo.samples import TableCell
from zoo.tasks.pages.metrics import word_f1
from zoo.tasks.pages.readers.table_sets import read_tables
from zoo.tasks.pages.table_score import cell_scores

#: Each engine runs in a process of its own, and is timed once it has read one file.
TIMED = """
import json, os, sys
{}
convert(sys.argv[1])
start = sum(os.times()[:4])
texts = [convert(file) for file in sys.argv[1:]]
print(json.dumps([texts, sum(os.times()[:4]) - start]))
"""
ENGINES = {
    "plugzoo": "import zoo; model = zoo.load({model!r}, device='cpu'); convert = lambda f: model.predict(f).markdown",
    "pymupdf4llm": "from pymupdf4llm import to_markdown as convert",
    "pdftotext": "import subprocess; convert = lambda f: subprocess.check_output(['pdftotext', f, '-']).decode()",
}


def run(python: str, setup: str, files: list[str]) -> tuple[list[str], float]:
    done = subprocess.run([python, "-c", TIMED.format(setup), *files], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def tables_in(markdown: str) -> list[list[TableCell]]:
    tables = []
    for table in lxml.html.fromstring(f"<div>{MarkdownIt().enable('table').render(markdown)}</div>").iter("table"):
        cells, taken = [], set()
        for top, row in enumerate(table.iter("tr")):
            for cell in row.iter("th", "td"):
                left = next(column for column in range(len(taken) + 1) if (top, column) not in taken)
                bottom, right = top + int(cell.get("rowspan", 1)), left + int(cell.get("colspan", 1))
                taken.update(product(range(top, bottom), range(left, right)))
                cells.append((top, bottom - 1, left, right - 1, cell.text_content()))
        tables.append(cells)
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="ocr")
    parser.add_argument("--peer-python", help="an interpreter with pymupdf4llm, which is AGPL and no dependency")
    options = parser.parse_args()
    samples = read_tables(options.folder, ReadOptions("test"))
    files, truths = [str(sample.input) for sample in samples], [sample.target.tables for sample in samples]
    documents = zoo.load(options.model, device="cpu").predict(files)
    pages, results = sum(len(document.pages) for document in documents), {}

    print(f"| engine | table F1 | CPU ms a page | time ÷ plugzoo |\n{'|---' * 4}|")
    for engine, setup in ENGINES.items():
        if python := options.peer_python if engine == "pymupdf4llm" else sys.executable:
            texts, seconds = results[engine] = run(python, setup.format(model=options.model), files)
            f1 = "" if engine == "pdftotext" else f"{cell_scores(truths, [*map(tables_in, texts)])['table_f1']:.3f}"
            print(
                f"| {engine} | {f1} | {1000 * seconds / pages:.0f} | {seconds / results['plugzoo'][1]:.2f} |",
                flush=True,
            )

    # pdftotext reads no pictures, and it joins a word that a hyphen breaks unless it is asked to keep the layout.
    plain = [subprocess.check_output(["pdftotext", "-layout", file, "-"]).decode() for file in files]
    own = ["\n".join(line.text for line in document.lines if line.origin == "pdf") for document in documents]
    print(f"\nWord F1 of the PDFs' own lines against pdftotext -layout: {word_f1(plain, own):.4f}")
    whole = word_f1(results["pdftotext"][0], [document.text for document in documents])
    print(f"Word F1 of the whole text, with that in pictures, against pdftotext: {whole:.4f}")


if __name__ == "__main__":
    main()
