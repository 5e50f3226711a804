import base64
import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy.io import savemat

import zoo
from zoo import ZooError
from zoo.data.label_file import label_row
from zoo.data.opening import open_data
from zoo.data.options import ReadOptions
from zoo.registry.catalog import catalog
from zoo.tasks.pages.readers.regions import make_region, upright

TEXTS = ["12,50", "合计金额"]
BOXES = [[[25, 28], [115, 28], [115, 66], [25, 66]], [[25, 86], [150, 86], [150, 126], [25, 126]]]
FLAT = [[value for point in box for value in point] for box in BOXES]
PAIRS = list(zip(TEXTS, BOXES, strict=True))


def read(task, path, split="train"):
    return open_data(path, catalog().task(task), ReadOptions(split))


def write(folder, files, image):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            image.save(path)
        elif path.suffix == ".mat":
            savemat(path, content)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def cells(value):
    wrapped = np.empty((1, 1), object)
    wrapped[0, 0] = value
    return wrapped


def coco(outline):
    words = [{"image_id": 7, outline: flat, "utf8_string": text} for text, flat in zip(TEXTS, FLAT, strict=True)]
    words.append({"image_id": 7, "bbox": [300, 30, 40, 20], "legibility": "illegible"})
    pictures = {"7": {"file_name": "a.png", "set": "train"}, "8": {"file_name": "absent.png", "set": "val"}}
    return json.dumps({"imgs": pictures, "anns": dict(enumerate(words))})


PADDLE = json.dumps([{"transcription": text, "points": box} for text, box in PAIRS], ensure_ascii=False)
ICDAR = "".join(",".join(map(str, [*flat, text])) + "\r\n" for text, flat in zip(TEXTS, FLAT, strict=True))
MLT = ICDAR.replace(TEXTS[0], f"Latin,{TEXTS[0]}").replace(TEXTS[1], f"Chinese,{TEXTS[1]}")
UNREAD = [{"transcription": text, "points": BOXES[0]} for text in ("###", "*", "NULL", "无法识别")]
SHAPES = [
    {"label": TEXTS[0], "shape_type": "rectangle", "points": [BOXES[0][2], BOXES[0][0]]},
    {"label": TEXTS[1], "shape_type": "polygon", "points": BOXES[1][::-1]},
    {"label": "corner", "shape_type": "point", "points": [[1, 1]]},
]
CLASSED = [shape | {"label": "field", "description": shape["label"], "difficult": "false"} for shape in SHAPES]
DIFFICULT = {"label": "smudge", "points": [[300, 30], [340, 30], [340, 50]], "flags": {"difficult": True}}
SYNTHTEXT = {"imnames": cells("8/a.png"), "wordBB": cells(np.array(BOXES).T), "txt": cells(["\n".join(TEXTS) + "  "])}
STRAYS = {
    "wordBB": cells(np.array([*BOXES, np.add(BOXES[0], 9000), np.subtract(BOXES[0], (90, 0))], np.float32).T),
    "txt": cells(["\n".join(TEXTS), "off\nhalf"]),
}
PAGE_FORMATS = {
    "paddle": {"det_gt.txt": f"imgs/a.png\t{PADDLE}\n", "imgs/a.png": None, "README.txt": "Our scans"},
    "ppocrlabel": {"x/Label.txt": f"x/a.png\t{PADDLE}\n", "x/fileState.txt": "D:\\x\\a.png\t1\n", "x/a.png": None},
    "icdar": {"gt_a.txt": "\ufeff" + ICDAR + "300,30,340,30,340,50,300,50,###", "a.png": None},
    "icdar in two folders": {"ch4_gt/gt_a.txt": ICDAR.encode("utf-16"), "ch4_images/a.png": None},
    "mlt": {"a.txt": MLT + "300,30,340,30,340,50,300,50,None,###", "a.png": None},
    "paddle with placeholders": {"Label.txt": f"a.png\t{json.dumps(json.loads(PADDLE) + UNREAD)}", "a.png": None},
    "sroie": {"box/a.csv": ICDAR, "img/a.png": None, "key/a.json": '{"total": "1"}', "key/a.txt": '{"total": "1"}'},
    "coco-text 1": {"COCO_Text.json": coco("polygon"), "train2014/a.png": None},
    "coco-text 2": {"cocotext.v2.json": coco("mask").replace('id": 7', 'id": 7.0'), "train2014/a.png": None},
    "textocr": {
        "TextOCR.json": coco("points").replace('"legibility": "illegible"', '"utf8_string": "."'),
        "a.png": None,
    },
    "synthtext": {"gt.mat": SYNTHTEXT, "8/a.png": None},
    "synthtext with stray boxes": {"gt.mat": SYNTHTEXT | STRAYS, "8/a.png": None},
    "labelme with classes": {"a.json": json.dumps({"shapes": CLASSED}), "a.png": None},
    "labelme with flags": {"a.json": json.dumps({"shapes": [*SHAPES, DIFFICULT]}), "a.png": None},
    "labelme": {"a.json": json.dumps({"shapes": SHAPES, "imagePath": "..\\old\\a.png"}), "a.png": None},
}
LINE_FORMATS = {
    "paddle": {"rec_train.txt": "a.png\tTwo words\nb.png\t合计\n", "a.png": None, "b.png": None},
    "trdg": {"labels.txt": "0.png Two words\n1 b.png 合计\n", "0.png": None, "1 b.png": None},
    "pairs": {"a.gt.txt": "Two words\n", "a.png": None, "b.gt.txt": "合计", "b.bin.png": None},
    "trdg names": {"Two words_0.png": None, "合计_1.png": None},
    "trdg names, number first": {"0_Two words.png": None, "1_合计.png": None},
    "mjsynth names": {"1/1/5_Two words_81.png": None, "1/2/6_合计_9.png": None, "lexicon.txt": "two\n"},
    "mjsynth list": {
        "annotation_train.txt": "./1/5_Two words_81.png 81\n./1/6_合计_9.png 9\n",
        "annotation_test.txt": "./1/7_other_3.png 3\n",
        "annotation.txt": "./1/7_other_3.png 3\n",
        **dict.fromkeys(["1/5_Two words_81.png", "1/6_合计_9.png", "1/7_other_3.png"]),
    },
}
DOT = Image.new("L", (64, 32), "white")


@pytest.mark.parametrize("name", PAGE_FORMATS)
def test_page_formats_need_no_flag_and_give_a_recogniser_their_lines(name, printed, ocr, tmp_path):
    folder = write(tmp_path / "张三" / "发票 1", PAGE_FORMATS[name], printed(*TEXTS))
    for task in ("ocr", "detection"):
        [page] = read(task, folder)
        assert page.target.text == "\n".join(TEXTS)
        assert [region.polygon.tolist() for region in page.target.regions if not region.ignore] == BOXES
    lines = read("recognition", folder)
    assert [line.target for line in lines] == TEXTS
    assert ocr.parts["recognizer"].predict(lines[1].input).text == TEXTS[1]


@pytest.mark.parametrize("name", LINE_FORMATS)
def test_line_formats_need_no_flag(name, tmp_path):
    write(tmp_path, LINE_FORMATS[name], DOT)
    assert [line.target for line in read("recognition", tmp_path)] == ["Two words", "合计"]
    assert [page.target.text.strip() for page in read("ocr", tmp_path)] == ["Two words", "合计"]


def test_labelme_with_the_image_inside_and_a_zip(printed, tmp_path):
    printed(*TEXTS).save(tmp_path / "a.png")
    content = {"shapes": SHAPES, "imageData": base64.b64encode((tmp_path / "a.png").read_bytes()).decode()}
    write(tmp_path / "data", {"b.json": json.dumps(content)}, None)
    archive = shutil.make_archive(str(tmp_path / "data"), "zip", tmp_path / "data")
    assert [line.target for line in read("recognition", archive)] == TEXTS


def test_a_vertical_box_is_turned_to_read_downwards(printed, ocr, tmp_path):
    page = printed("Total due", size=(200, 90)).rotate(-90, expand=True)
    write(tmp_path, {"a.txt": "24,22,64,22,64,160,24,160,Total due", "a.png": None}, page)
    assert ocr.parts["recognizer"].eval(tmp_path).metrics["accuracy"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_label_file_as_windows_saves_it(tmp_path, encoding):
    rows = 'imgs\\a.png\t发票号码和日期\r\n\r\nD:\\old\\imgs\\b.png\t合计金额\r\n/home/old/c.png\t"5"" 软盘"\r\n\r\n'
    write(tmp_path, {"list.txt": rows.encode(encoding), "imgs/a.png": None, "imgs/b.png": None, "c.png": None}, DOT)
    found = [(line.input.name, line.target) for line in read("recognition", tmp_path)]
    assert found == [("a.png", "发票号码和日期"), ("b.png", "合计金额"), ("c.png", '5" 软盘')]


def test_training_and_test_folders_are_kept_apart(tmp_path):
    files = {f"{split}_gt/gt_1.txt": f"0,0,9,0,9,9,0,9,{split}" for split in ("training", "test")}
    write(tmp_path, files | {"training_images/1.png": None, "test_images/1.png": None}, DOT)
    for split, name in (("train", "training"), ("test", "test")):
        [page] = read("ocr", tmp_path, split)
        assert (page.target.text, page.input.parent.name) == (name, f"{name}_images")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"labels.txt": "a.png\tone\n\ngone.png\ttwo\n"}, r"labels.txt, line 3: there is no image 'gone.png'"),
        ({"labels.txt": "a.png\tone\na.png two\n"}, r"labels.txt, line 2: expected an image's path, a tab"),
        ({"labels.txt": "a.png\tone\t0.98\n"}, r"line 1: .* third column"),
        ({"Label.txt": 'a.png\t[{"transcription": "x", "points": [[1, 2]]}]'}, r"Label.txt, line 1: expected a JSON"),
        ({"gt_a.txt": "1,2,3,x\n0,0,9,0,9,9,0,9,one\n"}, r"gt_a.txt, line 1: expected x1"),
        ({"gt_b.txt": ICDAR}, r"gt_b.txt: there is no image named 'b'"),
        ({"gt_a.txt": "900,0,990,0,990,9,900,9,far"}, r"gt_a.txt, box 1 lies outside its 64×32 image"),
        ({"a.json": '{"shapes": [{"label": "x"}]}'}, r"a.json: expected labelme's"),
        (
            {"a.json": '{"shapes": [{"label": "x", "points": [[1, 2], [3, 4]]}]}'},
            r"a.json: the points of the shape 'x'",
        ),
        ({"a.json": coco("mask").replace("115", "null")}, r"a.json, annotation 0: expected the numbers"),
        ({"a.json": '{"shapes": ['}, r"a.json is not valid JSON"),
        ({"gt.mat": {"other": 1}}, r"gt.mat is not SynthText's"),
        ({"a.gt.txt": "one\ntwo"}, r"a.gt.txt has several lines and no boxes"),
        ({"new.txt": "a.png\tone", "old.txt": "a.png\t0ne"}, r"several label files \(new.txt, old.txt\)"),
    ],
)
def test_bad_labels_are_refused_by_file_and_line_before_training(tmp_path, files, message):
    write(tmp_path, files | {"a.png": None}, DOT)
    with pytest.raises(ZooError, match=message):
        zoo.load("crnn", pretrained=False).train(tmp_path, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("names", [("IMG_0001", "IMG_0002"), ("bill_1", "bill_2"), ("20240101_1200", "20240102_0915")])
def test_serial_file_names_are_not_taken_for_labels(tmp_path, names):
    with pytest.raises(ZooError, match="No labelled samples"):
        read("recognition", write(tmp_path, {f"{name}.png": None for name in names}, DOT))


LABELS = st.text("ab 合,;'\\#=[", min_size=1).map(str.strip).filter(lambda text: text not in ("", "###"))


@given(st.lists(LABELS, min_size=1, max_size=4))
def test_written_labels_read_back(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("labels")
    write(folder, {"labels.txt": "".join(label_row("a.png", text) for text in texts), "a.png": None}, DOT)
    assert [line.target for line in read("recognition", folder)] == texts


@given(st.permutations(BOXES[0]))
def test_corners_in_any_order_start_at_the_top_left(corners):
    assert upright(make_region(corners, "a")).polygon.tolist() == BOXES[0]
