import csv
import gc
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zoo import ZooError
from zoo.data import text_files
from zoo.data.opening import open_data
from zoo.data.options import ReadOptions
from zoo.tasks.texts.classification import MAX_CHARACTERS, TextClassification
from zoo.tasks.texts.labelled_texts import read_labelled_texts

ROWS = [
    ("Good, really good; I said so", "pos"),
    ('"Never again" is my verdict', "neg"),
    ("很好吃，送餐也很快，下次还会再点", "pos"),
    ("太慢了，等了两个小时", "neg"),
    ("a gem", "pos"),
    ("=1+1 was duller", "neg"),
]


def table(rows, header=("text", "label"), **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows([header, *rows] if header else rows)
    return file.getvalue()


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(sample.input, sample.target) for sample in open_data(path, TextClassification(), ReadOptions(**options))]


CLEAN = table(ROWS)
NUMBERED = [(number, label, text) for number, (text, label) in enumerate(ROWS)]
SAME = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "gbk.csv": CLEAN.encode("gbk"),
    "utf16.txt": table(ROWS, delimiter="\t").encode("utf-16"),
    "zipped.csv.gz": gzip.compress(CLEAN.encode()),
    "semicolons.csv": table(ROWS, delimiter=";"),
    "excel-hint.csv": "sep=;\n" + table(ROWS, delimiter=";"),
    "title.csv": "Reviews,\nExported on,2024-05-01\n,\n" + CLEAN,
    "title-and-odd-names.csv": "Reviews for May\n\n" + table(ROWS, ("Kommentar", "Urteil")),
    "reordered.csv": table(NUMBERED, ("", "Sentiment", "Review")),
    "chinese-names.csv": table(NUMBERED, ("序号", "标签", "评论")).encode("gbk"),
    "odd-names.csv": table(NUMBERED, ("n", "verdict", "what they wrote")),
    "one-known-name.csv": table(NUMBERED, ("n", "label", "what they wrote")),
    "no-header.csv": table(ROWS, None),
    "label-first.tsv": "".join(f"{label}\t{text}\n" for text, label in ROWS),
    "joined.csv": table(ROWS[:3]) + "\n" + table(ROWS[3:]),
    "lines.jsonl": "\n".join(json.dumps({"id": n, "label": label, "text": text}) for n, label, text in NUMBERED),
    "list.json": json.dumps([{"sentence": text, "labels": [label]} for text, label in ROWS], indent=1),
    "fasttext.txt": "".join(f"__label__{label} {text}\r\n" for text, label in ROWS),
    "label-last.txt.gz": gzip.compress("".join(f"{text}\t__label__{label}\n" for text, label in ROWS).encode()),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, name):
    assert read(tmp_path / name, SAME[name]) == ROWS


@given(
    st.lists(st.text(st.sampled_from('ab 好,;|"\n'), min_size=1).map(lambda text: f"x{text}y"), min_size=4, max_size=9),
    st.sampled_from(",;\t"),
)
def test_whatever_a_spreadsheet_writes_comes_back(tmp_path_factory, texts, separator):
    rows = [(text, "ab"[number % 2]) for number, text in enumerate(texts)]
    path = tmp_path_factory.mktemp("table") / "a.csv"
    assert read(path, table(rows, delimiter=separator), encoding="utf-8") == rows


def test_a_quotation_mark_in_an_unquoted_tsv_swallows_no_rows(tmp_path):
    rows = [('"it opens', "a"), ("plain", "b"), ('a screen of 12"', "a"), ("last", "b")]
    assert read(tmp_path / "a.tsv", "text\tlabel\n" + "".join(f"{t}\t{label}\n" for t, label in rows)) == rows


def test_a_class_named_like_a_heading_is_data(tmp_path):
    rows = [("why is that", "question"), ("it is so", "comment"), ("who came", "question"), ("nice", "comment")]
    assert read(tmp_path / "a.csv", table(rows, None)) == rows


def test_json_labels_become_text(tmp_path):
    content = '{"text": "a", "label": 1.0}\n{"text": "b", "label": 0}\n{"text": "c", "label": true}'
    assert read(tmp_path / "a.jsonl", content) == [("a", "1"), ("b", "0"), ("c", "true")]


def test_ambiguous_columns_are_settled_by_name_or_number(tmp_path):
    path = tmp_path / "a.csv"
    content = table([(f"title {text}", text, label) for text, label in ROWS], ("head", "rest", "label"))
    with pytest.raises(ZooError, match=r"'head', 'rest', 'label'.*--text-column"):
        read(path, content)
    assert read(path, text_column="Rest") == read(path, text_column="2") == ROWS
    with pytest.raises(ZooError, match="no column 'nope'"):
        read(path, text_column="nope")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", CLEAN + "good, but late,pos\n", "line 8: 3 cells, not 2"),
        ("a.csv", CLEAN + '"left open,pos\nfine,neg\n', "line 8: a quotation mark"),
        ("a.csv", CLEAN + "no label,\n", "line 8: the label is missing"),
        ("a.csv", CLEAN + "shouting,POS\n", "line 8: the label 'POS' looks like another spelling of 'pos'"),
        ("a.csv", CLEAN + "x" * (MAX_CHARACTERS + 1) + ",pos\n", "line 8: the text has 100,001 characters"),
        ("a.csv", "text,label\n,a\n,b\n", "every text is empty"),
        ("a.csv", "text,label\n", "No labelled samples"),
        ("a.csv", "", "No labelled samples"),
        ("a.txt", "just\nsome\nlines\n", "no row with both a text and a label"),
        ("a.txt", "__label__a fine\n__label__a __label__b both\n", "line 2: expected one __label__NAME, and found 2"),
        ("a.jsonl", '{"text": "a", "label": "x"}\n{"text": "b"', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": "a", "label": ["x", "y"]}', "line 1: expected one label"),
        ("a.jsonl", '{"text": "a", "label": "x"}\n7', "line 2: expected an object"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:40], "Cannot unzip"),
        ("a.xlsx", "PK", "is damaged"),
        ("a.ods", "PK", "Save it as .xlsx or CSV"),
    ],
    ids=lambda value: str(value)[-24:] if isinstance(value, str) else "bytes",
)
def test_bad_data_names_its_cause(tmp_path, name, content, message):
    with pytest.raises(ZooError, match=message):
        read(tmp_path / name, content)


def test_unzipping_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_UNZIPPED_BYTES", 50)
    with pytest.raises(ZooError, match="the limit"):
        read(tmp_path / "a.csv.gz", gzip.compress(CLEAN.encode()))


def test_a_folder_gives_the_split_asked_for(tmp_path):
    (tmp_path / "my-train.csv").write_text(table(ROWS[:4]), encoding="utf-8", newline="")
    (tmp_path / "my-test.csv").write_text(table(ROWS[4:]), encoding="utf-8", newline="")
    assert (read(tmp_path), read(tmp_path, split="test")) == (ROWS[:4], ROWS[4:])


def test_class_folders_of_text_files(tmp_path):
    write_documents(tmp_path, ROWS)
    (tmp_path / "pos" / ".DS_Store").write_bytes(b"\0")
    assert sorted(read(tmp_path)) == sorted(ROWS)


def write_documents(folder, rows):
    for number, (text, label) in enumerate(rows):
        (folder / label).mkdir(exist_ok=True, parents=True)
        (folder / label / f"{number}.txt").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(("train", "test"), [("train", "test"), ("train", "val"), ("Training", "Dev")])
def test_folders_of_splits_are_not_taken_for_classes(tmp_path, train, test):
    write_documents(tmp_path / train, ROWS[:4])
    write_documents(tmp_path / test, ROWS[4:])
    assert (set(read(tmp_path)), set(read(tmp_path, split="test"))) == (set(ROWS[:4]), set(ROWS[4:]))


def test_classes_may_be_named_like_splits(tmp_path):
    rows = [(text, {"pos": "training", "neg": "dev"}[label]) for text, label in ROWS]
    write_documents(tmp_path, rows)
    assert sorted(read(tmp_path)) == sorted(rows)


def test_an_accent_encoded_two_ways_is_one_class_and_reading_leaves_the_collector_on(tmp_path):
    (tmp_path / "a.csv").write_text("text,label\none,caf\u00e9\ntwo,cafe\u0301\n", "utf-8")
    assert [sample.target for sample in read_labelled_texts(tmp_path / "a.csv", ReadOptions())] == ["caf\u00e9"] * 2
    assert gc.isenabled()
