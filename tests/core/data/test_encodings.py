import zipfile

import pytest

from zoo.data.archives import unpacked
from zoo.data.text_files import read_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Duë", "utf-8"),
        ("a.png\t合计", "gbk"),
        ("a.png\tCafé crème", "cp1252"),
        ("合计", "utf-16"),
        ("合", "utf-8-sig"),
    ],
)
def test_a_short_text_reads_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "labels.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "labels.txt") == text


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize("classes", ["一二三", "猫狗"])
def test_a_zip_that_does_not_mark_its_names_keeps_them(tmp_path, encoding, classes):
    names = {f"{mark}" * len(name.encode(encoding)): name for mark, name in zip("XYZ", classes, strict=False)}
    with zipfile.ZipFile(path := tmp_path / "data.zip", "w") as archive:
        for placeholder in names:
            archive.writestr(f"{placeholder}/1.png", "")
    for placeholder, name in names.items():
        path.write_bytes(path.read_bytes().replace(f"{placeholder}/".encode(), f"{name}/".encode(encoding)))
    assert {folder.name for folder in unpacked(path).iterdir()} == set(classes)
