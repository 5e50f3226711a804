import zipfile

import pytest

from zoo import ZooError
from zoo.data.archives import unpacked
from zoo.data.text_files import read_text

BIG5 = """我們今天在這家餐廳吃飯，服務人員的態度非常好，下次還會再來。
這個產品的品質有問題，使用不到一個月就無法開機，客服也沒有回應。
房間很乾淨，交通方便，但是早餐的選擇太少，希望可以改進。
系統更新之後一直出現錯誤訊息，無法開啟檔案，也不能儲存設定資料。
"""


def reviews(*labels):
    return "".join(f"The food on day {day} was as good as the service,{labels[day % 2]}\n" for day in range(100))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Duë", "utf-8"),
        ("a.png\t合计", "gbk"),
        ("a.png\tCafé crème", "cp1252"),
        ("a.png\t25°C\nb.png\tTotal\n", "cp1252"),
        (reviews("正面", "负面"), "gbk"),
        (reviews("très bon", "déçu"), "cp1252"),
        ("".join(f"正面_{number}.png\tx\n" for number in range(50)), "gbk"),
        ("a.png\t𠮷野家的合计", "gb18030"),
        ("a.png\tTotal 合计\n" * 3, "utf-16-le"),
        (BIG5, "big5"),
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
    text = "a.png\t25°C\nb.png\t77°F\n"  # Also valid as GBK and as Big5.
    (path := tmp_path / "labels.txt").write_bytes(text.encode("cp1252"))
    with pytest.raises(ZooError, match=r"labels.txt.*--encoding"):
        read_text(path)
    assert read_text(path, "cp1252") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (reviews("好", "差"), "gbk"),
        (reviews("猫", "狗"), "gbk"),
        (reviews("да", "нет"), "cp1251"),
        ("這家餐廳很好吃,正面\n服務態度很差,負面\n", "big5"),
        ("a.png\t25°C\nb.png\t30°C\n", "cp1252"),
        (reviews("好评", "差评"), "gbk"),
        (reviews("正面", "負面"), "big5"),
        (reviews("dobry", "zły"), "cp1250"),
        (reviews("kő", "fa"), "cp1250"),
        (reviews("dobrý", "špatně"), "cp1250"),
        ("a.png\tZażółć gęślą jaźń\nb.png\tŁódź\n", "cp1250"),
        ("a.png\tİstanbul çok güzel değil\n", "cp1254"),
        ("a.png\t£12.50\nb.png\t€3\n", "cp1252"),  # Windows-1250 has Ł where this has £.
    ],
    ids=lambda value: value[-12:],
)
def test_a_few_telling_words_are_never_misread(tmp_path, text, encoding):
    (path := tmp_path / "labels.txt").write_bytes(text.encode(encoding))
    try:
        assert read_text(path) == text
    except ZooError as error:
        assert "--encoding" in str(error)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize("classes", ["一二三", "猫狗"])
@pytest.mark.parametrize("count", [1, 30])
def test_a_zip_that_does_not_mark_its_names_keeps_them(tmp_path, encoding, classes, count):
    names = {f"{mark}" * len(name.encode(encoding)): name for mark, name in zip("XYZ", classes, strict=False)}
    with zipfile.ZipFile(path := tmp_path / "data.zip", "w") as archive:
        for placeholder in names:
            for number in range(count):
                archive.writestr(f"{placeholder}/{number}.png", "")
    for placeholder, name in names.items():
        path.write_bytes(path.read_bytes().replace(f"{placeholder}/".encode(), f"{name}/".encode(encoding)))
    assert {folder.name for folder in unpacked(path).iterdir()} == set(classes)
