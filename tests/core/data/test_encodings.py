import zipfile

import pytest

from zoo import ZooError
from zoo.data.archives import unpacked
from zoo.data.text_files import read_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Duë", "utf-8"),
        ("a.png\t合计", "gbk"),
        ("a.png\tCafé crème", "cp1252"),
        ("a.png\t25°C\nb.png\tTotal\n", "cp1252"),
        ("a.png\t£12.50\nb.png\t€3\n", "cp1252"),
        ("這家餐廳很好吃,正面\n服務態度很差,負面\n", "big5"),
        ("請求書の合計\nありがとう\n", "cp932"),
        ("a.png\tx\n" * 40_000 + "b.png\tCafé", "utf-8"),
        ("", "utf-8"),
        ("合计", "utf-16"),
        ("合", "utf-8-sig"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_short_text_reads_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "labels.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "labels.txt") == text


def test_a_doubtful_encoding_is_asked_for(tmp_path):
    text = "a.png\t25°C\nb.png\t30°C\n"  # Also valid as GBK and as Big5.
    (path := tmp_path / "labels.txt").write_bytes(text.encode("cp1252"))
    with pytest.raises(ZooError, match=r"labels.txt.*--encoding"):
        read_text(path)
    assert read_text(path, "cp1252") == text


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize("classes", ["一二三", "猫狗"])
def test_a_zip_that_does_not_mark_its_names_keeps_them(tmp_path, encoding, classes):
    names = {f"{mark}" * len(name.encode(encoding)): name for mark, name in zip("XYZ", classes, strict=False)}
    with zipfile.ZipFile(path := tmp_path / "data.zip", "w") as archive:
        for placeholder in names:
            for number in range(30):
                archive.writestr(f"{placeholder}/{number}.png", "")
    for placeholder, name in names.items():
        path.write_bytes(path.read_bytes().replace(f"{placeholder}/".encode(), f"{name}/".encode(encoding)))
    assert {folder.name for folder in unpacked(path).iterdir()} == set(classes)
