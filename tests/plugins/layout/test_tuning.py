import json
import shutil

import pytest

import zoo
from zoo.data.options import ReadOptions


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    return zoo.load("synth-docs", families=["statement"]).generate(4, tmp_path_factory.mktemp("docs") / "pages")


def read(path):
    return zoo.load("layout").task.read(path, ReadOptions())


def edit(file, change):
    page = json.loads(file.read_text("utf-8"))
    change(page)
    file.write_text(json.dumps(page, indent=2), "utf-8")


def test_written_pages_are_read_back_with_their_labels(generated):
    drawn = zoo.load("synth-docs", families=["statement"]).samples(4)
    for sample, original in zip(read(generated), drawn, strict=True):
        assert sample.input.words == original.input.words
        assert [(block.kind, block.lines, block.cells) for block in sample.target] == [
            (block.kind, block.lines, block.cells) for block in original.target
        ]


def test_tuning_learns_a_users_corrections_to_scans(typeset, tmp_path):
    """This user wants a line of the page to be code, which the shipped model would never say."""
    shipped, pages = zoo.load("layout", device="cpu"), []
    for number in range(4):
        lines = ["Delivery note", f"Order number {4711 + 13 * number} is on its way", "Thank you for your order"]
        pages.append(tmp_path / f"{number}.png")
        typeset([(60 + 5 * number, 60 + 110 * row, text) for row, text in enumerate(lines)]).save(pages[-1])
    for page in pages[:3]:
        (row,) = shipped.predict(page).rows()
        assert row["blocks"][1]["kind"] != "code"
        row["blocks"][1]["kind"] = "code"
        page.with_suffix(".json").write_text(json.dumps(row), "utf-8")
    shipped.train(tmp_path, epochs=40, learning_rate=1e-3, graph=False)
    blocks = shipped.predict(pages[3]).pages[0].blocks
    assert [block.kind == "code" for block in blocks] == [False, True, False]


def table_of(page):
    return next(block for block in page["blocks"] if block["kind"] == "table")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda page: page["blocks"][-1].update(kind="paragraf"), "unknown kind 'paragraf'"),
        (lambda page: page["blocks"].remove(table_of(page)), "exactly one block"),
        (lambda page: table_of(page)["cells"][0].update(row_span=0), "spans at least 1"),
        (lambda page: table_of(page).update(kind="paragraph"), "must have cells"),
        (lambda page: page.update(source="gone.pdf"), "gone.pdf: that file is missing"),
        (lambda page: page.update(width=500), "not the page that was read"),
    ],
)
def test_a_faulty_correction_is_named_with_its_file(generated, tmp_path, change, message):
    folder = shutil.copytree(generated, tmp_path / "moved")
    edit(folder / "000001.json", change)
    with pytest.raises(zoo.ZooError, match=f"000001.json.*{message}"):
        read(folder)
