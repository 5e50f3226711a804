import datetime
import io

import lmdb
import numpy as np
import openpyxl
import pytest
from PIL import Image

from zoo import ZooError
from zoo.data.opening import open_data
from zoo.data.options import ReadOptions
from zoo.tasks.recognition import Recognition
from zoo.tasks.texts.classification import TextClassification

LINES = [("a.png", "12,50"), ("b 1.png", '5" 软盘; neu'), ("c.png", "007")]
CSV = 'a.png,"12,50"\nb 1.png,"5"" 软盘; neu"\nc.png,007\n'
SEMICOLONS = 'a.png;12,50\r\nb 1.png;"5"" 软盘; neu"\r\nc.png;007\r\n'
TABS = "".join(f"{image}\t{text}\n" for image, text in LINES)


def picture(kind="PNG"):
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (32, 64), np.uint8)).save(file := io.BytesIO(), kind)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def write(path, content):
    if isinstance(content, openpyxl.Workbook):
        content.save(path)
    else:
        path.write_bytes(content.encode())
    return path


def read(path, **options):
    return [(line.input.name, line.target) for line in open_data(path, Recognition(), ReadOptions(**options))]


@pytest.fixture
def folder(tmp_path):
    for name, _ in LINES:
        (tmp_path / name).write_bytes(picture())
    return tmp_path


SAME = {
    "plain.csv": CSV,
    "labels.csv": "filename,words\n" + CSV,
    "labels.txt": CSV,
    "semicolons.csv": "sep=;\r\nBild;Inhalt\r\n" + SEMICOLONS,
    "title.csv": "Lines of May,\nChecked by,Ann\n,\nimage,text\n" + CSV,
    "title.tsv": "Lines of May\n\nimage\ttext\n" + TABS,
    "joined.csv": "image,text\n" + CSV.replace("c.png", "image,text\nc.png"),
    "reordered.tsv": "n\t标签\t图片\n" + "".join(f"1\t{text}\t{image}\n" for image, text in LINES),
    "label-first.csv": '"12,50",a.png\n"5"" 软盘; neu",b 1.png\n007,c.png\n',
    "gt.txt": "".join(f"{image},Latin,{text}\n" for image, text in LINES),
    "sheet.xlsx": workbook(
        notes=[["Typed in May"]], lines=[["Lines"], [], [None, "file", "text"]] + [[None, *r] for r in LINES]
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_a_list_as_a_spreadsheet_saves_it_reads_as_the_plain_one(folder, name):
    assert read(write(folder / name, SAME[name])) == read(folder) == LINES


def test_a_table_beside_other_labels_is_not_taken_for_them(folder):
    write(folder / "results.csv", "source,text,confidence\na.png,wrong,0.4\n")
    write(folder / "a.gt.txt", "right")
    write(folder / "c.gt.txt", "###")
    assert read(folder) == [("a.png", "right")]


def test_an_unnamed_third_column_is_settled_by_an_option(folder):
    path = write(folder / "a.csv", "file,first,second\na.png,one,two\n")
    with pytest.raises(ZooError, match=r"'first', 'second'.*--text-column"):
        read(path)
    assert read(path, text_column="second") == read(path, text_column="3") == [("a.png", "two")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "image,text\na.png,12,50\n", "line 2: 3 cells, not 2"),
        ("a.csv", CSV + "c.png\n", "line 4: expected an image's path"),
        ("a.csv", CSV + "a.png,other\n", "line 4: its image has another label at .*line 1"),
        (
            "a.xlsx",
            workbook(a=[["a.png", datetime.date(2024, 1, 2)]]),
            "row 1: the label is stored as a number, a date",
        ),
        ("a.xlsx", workbook(a=[["a.png", 12345678901234567890]]), "row 1: the label is stored as a number"),
        ("a.xlsx", workbook(a=[["a.png", "#N/A"]]), "row 1: the label is stored as"),
        ("a.xlsx", workbook(old=LINES, new=LINES), r"several sheets \(old, new\)"),
    ],
)
def test_bad_tables_name_their_cause(folder, name, content, message):
    with pytest.raises(ZooError, match=message):
        read(write(folder / name, content))


def test_a_number_is_a_label_only_as_it_is_shown(folder):
    book = workbook(a=[["a.png", 1200], ["c.png", 12.5]])
    assert read(write(folder / "a.xlsx", book)) == [("a.png", "1200"), ("c.png", "12.5")]
    book["a"]["B2"].number_format = "0.00"
    with pytest.raises(ZooError, match=r"row 2: .*Format the column as Text"):
        read(write(folder / "a.xlsx", book))


def test_texts_come_from_a_workbook_and_its_sheets_may_be_splits(tmp_path):
    header = [["Reviews"], ["Sentiment", "Review"]]
    book = workbook(Train=[*header, [1, "很好"], [0, "two\nlines"]], Test=[*header, [1, 2024]])
    book["Train"]["A3"].number_format = "0.00"
    write(tmp_path / "reviews.xlsx", book)
    write(tmp_path / "~$reviews.xlsx", "lock")
    for split, rows in (("train", [("很好", "1"), ("two\nlines", "0")]), ("test", [("2024", "1")])):
        assert [(s.input, s.target) for s in open_data(tmp_path, TextClassification(), ReadOptions(split))] == rows


def test_placeholders_are_left_out_and_counted(folder, caplog):
    marks = ["###", "*", "NULL", "无法识别", "TEMPORARY", "待识别"]
    write(folder / "rec_gt.txt", TABS + "".join(f"a.png\t{mark}\n" for mark in marks))
    assert read(folder) == LINES
    assert "line 4: '###'" in caplog.text
    assert "6 in all" in caplog.text


def test_the_same_words_are_text_where_no_tool_writes_them_as_placeholders(folder):
    (folder / "1_NULL_52.png").write_bytes(picture())
    assert read(write(folder / "annotation.txt", "./1_NULL_52.png 52\n")) == [("1_NULL_52.png", "NULL")]
    rows = "0,0,30,0,30,20,0,20,*\n0,0,30,0,30,20,0,20,Latin,Greek\n"
    assert [text for _, text in read(write(folder / "gt_a.txt", rows))] == ["*", "Latin,Greek"]


def pack(folder, labels, count=None):
    folder.mkdir(parents=True)
    with lmdb.open(str(folder), map_size=2**20) as database, database.begin(write=True) as records:
        records.put(b"num-samples", b"%d" % (count or len(labels)))
        for number, label in enumerate(labels, 1):
            records.put(b"image-%09d" % number, picture("JPEG"))
            records.put(b"label-%09d" % number, label.encode())
    return folder


def test_lmdb_folders_are_joined_within_their_split(tmp_path):
    pack(tmp_path / "training" / "MJ", ["one", "###", "合计"])
    pack(tmp_path / "training" / "ST", ["two"])
    pack(tmp_path / "validation", ["held"])
    assert [text for _, text in read(tmp_path)] == ["one", "合计", "two"]
    [line] = open_data(tmp_path, Recognition(), ReadOptions("test"))
    assert (line.input.read_bytes(), line.target) == (picture("JPEG"), "held")


@pytest.mark.parametrize(("kept", "message"), [(None, "lacks image-000000004"), (-4096, "cut short"), (99, "as LMDB")])
def test_a_damaged_lmdb_is_refused(tmp_path, kept, message):
    file = pack(tmp_path / "set", ["a", "b", "c"], count=4) / "data.mdb"
    file.write_bytes(file.read_bytes()[:kept][: kept and 3 * 4096])
    with pytest.raises(ZooError, match=message):
        read(file)


def test_a_few_broken_images_are_reported_and_skipped_and_many_are_an_error(tmp_path, caplog):
    files = [tmp_path / f"{number}_word{number}_7.jpg" for number in range(30)]
    for file, content in zip(files, [b"", picture("JPEG")[:700], b"junk"] + [picture("JPEG")] * 27, strict=True):
        file.write_bytes(content)
    assert [name for name, _ in read(tmp_path)] == [file.name for file in files[3:]]
    assert [file.name in caplog.text for file in files[:4]] == [True, True, True, False]
    for file in files[:11]:
        file.write_bytes(b"")
    with pytest.raises(ZooError, match=r"0_word0_7.jpg is empty.*too many"):
        read(tmp_path)
